"""How many copies are found and how many independent players are listed, on simulated players.

    python -m benchmarks.copies [FIRST_SEED]

The detector was tuned on seeds below 2,000. It takes about three CPU-minutes, and exits with 1 if a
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
DEALS, CROWD, SMALL, SMALL_FIELDS, EXPERTS = 12, 200, 5, 12, 10
LARGE, RING = 10_000, 10
FOUND, LISTED = 0.95, 0.01
HINTS, WINNER = "copy of hints", "copy of a player's win"


def expert(game, rng, finds=(0.5, 0.85)):
    """Finds the coach's line in that share of turns, and otherwise makes some other useful tap."""
    share = rng.uniform(*finds)
    while any(game.position.hidden) and game.taps < players.MOST_TAPS:
        best, second, _ = advise(sight_of(game.position), 300)
        if best is None or best.tap is None:
            break
        taps = best.line
        if rng.random() > share:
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


def is_honest_too(copy, source, everyone):
    """Whether an independent player other than its source made the very same moves."""
    moves = copy.log.replace(";", ",")
    return any(game is not source and game.log.replace(";", ",") == moves for _, game in everyone)


def trial(start, hinted, crowd, everyone, rng, tally, size):
    """The hints' line, the crowd, and then copies: of the hints, and of wins picked at random."""
    wins = [one for one in crowd if one[1].position.won]
    copies = [(HINTS, [], copy_of(hinted, rng, rng.choice((0, 3, 5))))]
    for kind, game in rng.sample(wins, min(len(wins), 1 + len(crowd) // 30)):
        copy = copy_of(game, rng, rng.choice((0, 3, 5)))
        twin = "an honest player's game too" if is_honest_too(copy, game, everyone) else "the rest"
        copies.append((WINNER, [f"copy of: {kind}", f"{WINNER}: {twin}"], copy))
    games = [hinted, *(one[-1] for one in crowd + copies)]
    found = margins(start, games, range(1, len(games)))
    where = "easy" if size[1] is Difficulty.EASY else "medium and hard"
    for (kind, _), margin in zip(crowd, found, strict=False):
        for name in (f"independent, {size[0]}, {where}", f"independent: {kind}", "independent"):
            tally[name].append(margin)
    for (kind, details, _), margin in zip(copies, found[len(crowd) :], strict=True):
        for name in (f"{kind}, {size[0]}", kind, *details):
            tally[name].append(margin)


def hard_cases(start, hinted, crowd, rng, tally):
    games = [hinted, *(game for _, game in crowd[:30])]
    for name, more in (
        ("only the first half of the hints", [copy_of(hinted, rng, 3, 0.5)]),
        ("15 swaps in the hints", [copy_of(hinted, rng, 15)]),
        (
            f"{RING} copy the hints, beside 30 others",
            [copy_of(hinted, rng, 3) for _ in range(RING)],
        ),
        ("honest, but all but the coach", [expert(start, rng, (0.85, 0.97)) for _ in range(4)]),
    ):
        ids = range(len(games), len(games + more))
        tally[f"hard case: {name}"] += margins(start, games + more, ids)
    for source in [game for game in games[1:] if game.position.won][:3]:
        for name, more in (
            ("nine tenths of a player's win", [copy_of(source, rng, 3, 0.9)]),
            ("4 copy one player's win", [copy_of(source, rng, 3) for _ in range(4)]),
        ):
            ids = range(len(games), len(games + more))
            tally[f"hard case: {name}"] += margins(start, games + more, ids)


def cost(start, crowd):
    """Of a daily with LARGE attempts, which repeat the crowd's games, against replaying a game."""
    games = [game for _, game in crowd]
    began = time.process_time()
    field = Field(start.position, field_of((games * LARGE)[:LARGE]))
    built = time.process_time()
    for n in range(len(games)):
        field.closest(LARGE - 1 - n)
    checked = time.process_time()
    for game in games:
        Game.load(game.deck, game.rules, game.log)
    print(
        f"{LARGE:,} attempts: {built - began:.1f} s of CPU to begin a job, then "
        f"{(checked - built) / len(games) * 1000:.1f} ms a result, which is "
        f"{(checked - built) / (time.process_time() - checked):.1f} replays."
    )


def wilson(hits, n, z=1.96):
    centre, spread = hits + z * z / 2, z * sqrt(hits * (n - hits) / n + z * z / 4)
    return max(centre - spread, 0) / (n + z * z), (centre + spread) / (n + z * z)


def deal(seed):
    rules, grade = Rules((1, 3)[seed // len(GRADES) % 2]), GRADES[seed % len(GRADES)]
    deck, plan = fresh_deal(rules, grade, seed)
    start = Game.start(deck, rules)
    return start, grade, players.with_hints(start, plan)


def main(first_seed=2000):
    tally = defaultdict(list)
    for seed in range(first_seed, first_seed + DEALS):
        rng, (start, grade, hinted) = random.Random(seed), deal(seed)
        kinds = [*players.INDEPENDENT.items()] * ((CROWD - EXPERTS) // len(players.INDEPENDENT))
        crowd = [(kind, play(start, rng)) for kind, play in kinds + [("expert", expert)] * EXPERTS]
        rng.shuffle(crowd)
        trial(start, hinted, crowd, crowd, rng, tally, (f"{CROWD} players", grade))
        for at in range(0, SMALL * SMALL_FIELDS, SMALL):
            few = crowd[at : at + SMALL]
            trial(start, hinted, few, crowd, rng, tally, (f"{SMALL} players", grade))
        hard_cases(start, hinted, crowd, rng, tally)
        if seed == first_seed:
            cost(start, crowd)
        print(f"Deal {seed} is done.", file=sys.stderr)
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
    print("Missed:", "; ".join(missed) or "nothing")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
