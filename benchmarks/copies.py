"""How many copies are found and how many independent players are listed, on simulated players.

    python -m benchmarks.copies [FIRST_SEED]

The detector was tuned on seeds below 1,000. It takes a few CPU-minutes, and exits with 1 if a
target is missed.
"""

import random
import sys
import time
from collections import defaultdict
from math import sqrt
from statistics import median

from engine import Game, Rules
from engine.coach.advice import advise
from engine.coach.sight import sight_of
from engine.copies.field import Attempt, Field
from engine.rules import Difficulty
from engine.solver.dealing import fresh_deal
from engine.solver.hints import visible_hints
from tests.engine.copies import players
from tests.engine.copies.players import copy_of

GRADES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD, Difficulty.EASY)
DEALS, CROWD, SMALL, SMALL_FIELDS, EXPERTS = 16, 300, 5, 12, 10
LARGE, RING = 10_000, 15
FOUND, LISTED = 0.95, 0.01
HINTS, WINNER = "copy of hints", "copy of a player's win"


def expert(game, rng):
    """The coach in a hurry, who now and then takes its second choice or any other."""
    slips = rng.uniform(0.03, 0.15)
    while any(game.position.hidden) and game.taps < players.MOST_TAPS:
        best, second, _ = advise(sight_of(game.position), 300)
        if best is None or best.tap is None:
            break
        taps = best.line
        if rng.random() < slips:
            useful = [hint.offer for hint in visible_hints(game.position) if hint.offer]
            taps = [second.tap] if second else [rng.choice(useful or taps[:1])]
        game = game.tap([move for tap in taps for move in tap.moves])
    return players.finished(game)


def field_of(games, assisted=()):
    return [Attempt(n, n, game.log, n in assisted, n, n) for n, game in enumerate(games)]


def margins(start, games, ids, assisted=(0,)):
    """The evidence beyond what lists a result."""
    field = Field(start.position, field_of(games, assisted))
    matches = [field.closest(n) for n in ids]
    return [m.likeness.evidence - m.needed if m else -99 for m in matches]


def trial(start, hinted, crowd, rng, tally, size):
    """The hints' line, the crowd, and then copies: of the hints, and of wins picked at random."""
    wins = [one for one in crowd if one[1].position.won]
    copies = [(HINTS, HINTS, copy_of(hinted, rng, rng.choice((0, 3, 5))))]
    for kind, game in rng.sample(wins, min(len(wins), 1 + len(crowd) // 30)):
        copies.append((WINNER, f"copy of: {kind}", copy_of(game, rng, rng.choice((0, 3, 5)))))
    games = [hinted, *(one[-1] for one in crowd + copies)]
    found = margins(start, games, range(1, len(games)))
    where = "easy" if size[1] is Difficulty.EASY else "medium and hard"
    for (kind, _), margin in zip(crowd, found, strict=False):
        for name in (f"independent, {size[0]}, {where}", f"independent: {kind}", "independent"):
            tally[name].append(margin)
    for (kind, detail, _), margin in zip(copies, found[len(crowd) :], strict=True):
        for name in {f"{kind}, {size[0]}", kind, detail}:
            tally[name].append(margin)


def disguises(start, hinted, crowd, rng, tally):
    games = [hinted, *(game for _, game in crowd[:60])]
    for name, copies in (
        ("hard case: only the first half of the hints", [copy_of(hinted, rng, 3, 0.5)]),
        ("hard case: 15 swaps in the hints", [copy_of(hinted, rng, 15)]),
        (f"hard case: {RING} of 75 copy the hints", [copy_of(hinted, rng, 3) for _ in range(RING)]),
    ):
        tally[name] += margins(start, games + copies, range(len(games), len(games + copies)))


def at_scale(start, hinted, rng):
    """One daily with LARGE attempts. The cost is set against replaying a game."""
    kinds = list(players.INDEPENDENT.values())
    games = [hinted, *(kinds[n % len(kinds)](start, rng) for n in range(LARGE))]
    wins = rng.sample([game for game in games[1:] if game.position.won], 50)
    games += [copy_of(game, rng, 3) for game in [*[hinted] * 20, *wins]]
    began = time.process_time()
    field = Field(start.position, field_of(games, (0,)))
    built = time.process_time()
    matches = [field.closest(n) for n in range(len(games) - 1070, len(games))]
    each = (time.process_time() - built) / len(matches)
    listed = [bool(match and match.looks_copied) for match in matches]
    replaying = time.process_time()
    for game in games[:200]:
        Game.load(game.deck, game.rules, game.log)
    replay = (time.process_time() - replaying) / 200
    print(
        f"\n{LARGE:,} attempts on an easy deal: {built - began:.1f} s of CPU to begin a job, then "
        f"{each * 1000:.1f} ms a result, which is {each / replay:.1f} replays.\n"
        f"Listed: {sum(listed[:1000])} of the last 1,000 independent players, "
        f"{sum(listed[1000:1020])} of 20 copies of hints, {sum(listed[1020:])} of 50 of wins."
    )


def wilson(hits, n, z=1.96):
    centre, spread = hits + z * z / 2, z * sqrt(hits * (n - hits) / n + z * z / 4)
    return max(centre - spread, 0) / (n + z * z), (centre + spread) / (n + z * z)


def deal(seed):
    rules, grade = Rules((1, 3)[seed // len(GRADES) % 2]), GRADES[seed % len(GRADES)]
    deck, plan = fresh_deal(rules, grade, seed)
    start = Game.start(deck, rules)
    return start, grade, players.with_hints(start, plan)


def main(first_seed=1000):
    tally = defaultdict(list)
    for seed in range(first_seed, first_seed + DEALS):
        rng, (start, grade, hinted) = random.Random(seed), deal(seed)
        kinds = [*players.INDEPENDENT.items()] * ((CROWD - EXPERTS) // len(players.INDEPENDENT))
        crowd = [(kind, play(start, rng)) for kind, play in kinds + [("expert", expert)] * EXPERTS]
        rng.shuffle(crowd)
        trial(start, hinted, crowd, rng, tally, (f"{CROWD} players", grade))
        for at in range(0, SMALL * SMALL_FIELDS, SMALL):
            trial(start, hinted, crowd[at : at + SMALL], rng, tally, (f"{SMALL} players", grade))
        disguises(start, hinted, crowd, rng, tally)
    print(f"{'':50} {'listed':>13}  share  95% interval  median margin")
    missed = []
    for name, found in sorted(tally.items()):
        hits, n = sum(margin >= 0 for margin in found), len(found)
        low, high = wilson(hits, n)
        figures = f"{hits:5} of {n:4} {hits / n:6.1%} {low:6.1%}-{high:6.1%}"
        print(f"{name:50} {figures} {median(found):+6.1f}")
        if name in (HINTS, WINNER) and hits / n < FOUND:
            missed.append(name)
        if name.startswith("independent,") and hits / n >= LISTED:
            missed.append(name)
    start, _, hinted = deal(first_seed - first_seed % 8 + 800)
    at_scale(start, hinted, random.Random(first_seed))
    print("Missed:", "; ".join(missed) or "nothing")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
