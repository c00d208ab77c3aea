"""How many copies are found and how many independent players are listed, on simulated players.

    python -m benchmarks.copies [FIRST_SEED]

The same players play six deals, so that each has five other games. A copier has the other games of
a player picked at random. Every result is checked both with its player's other games and without.

The detector was tuned on seeds below 2,000. It takes about seven CPU-minutes, and exits with 1 if a
target is missed.
"""

import random
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from math import sqrt
from typing import NamedTuple

from benchmarks.sizes import finish, size
from engine import Game, Rules
from engine.coach.advice import advise
from engine.coach.sight import sight_of
from engine.copies.decisions import line_of
from engine.copies.field import Attempt, Field
from engine.hints import visible_taps
from engine.rules import Difficulty
from engine.solver.dealing import fresh_deal
from tests.engine.copies import players
from tests.engine.copies.players import as_earlier, copy_of

GRADES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD, Difficulty.EASY)
DEALS, EACH_PLAYS, CROWD, EXPERTS, MASTERS = size((12, 6, 200, 10, 4), (2, 2, 11, 1, 1))
SMALL, SMALL_FIELDS, LARGE, RING, BESIDE = size((5, 12, 10_000, 10, 30), (5, 1, 20, 2, 3))
FOUND, LISTED = 0.95, 0.01
ALL, HINTS, WINNER = "copies, all together", "copy of hints", "copy of a player's win"
EVIDENCE = ("with five other games", "with none")


class Entry(NamedTuple):
    kind: str
    game: Game
    earlier: list


def expert(game, rng, style, finds=(0.5, 0.85)):
    """Finds the coach's tap in that share of positions, and otherwise makes another useful one."""
    share = style.uniform(*finds)
    while any(game.position.hidden) and game.taps < players.MOST_TAPS:
        best, _, second, _ = advise(sight_of(game.position), 300)
        if best is None or best.tap is None:
            break
        tap = best.tap
        if rng.random() > share:
            useful = [one for one in visible_taps(game.position) if one]
            tap = second or rng.choice(useful or [tap])
        game = game.tap(tap.moves)
    return players.finished(game)


def field_of(games, assisted=()):
    return [Attempt(n, n, game.log, n in assisted, n, n) for n, game in enumerate(games)]


def verdicts(start, hinted, entries, first=0):
    """For each entry from `first` on, whether it is listed on each sort of EVIDENCE."""
    field = Field(start.position, field_of([hinted, *(one.game for one in entries)], (0,)))
    found = []
    for n, entry in enumerate(entries[first:], first + 1):
        match = field.closest(n)
        weighed = match and field.beside(n, match, entry.earlier)
        found.append([bool(one and one.looks_copied) for one in (weighed, match)])
    return found


def kind_of(source):
    return WINNER if source else HINTS


class Bound:
    """Copies whose whole record is an honest player's too, so that to list one is to list both.

    A record is a game's steps and needless draws, with or without its player's other games.
    """

    def __init__(self):
        self.hidden, self.cost = Counter(), Counter()

    def add(self, start, crowd, copies, where):
        def records(entry):
            steps, detours, *_ = line_of(start.position, entry.game.log)
            line = (*steps, frozenset(detours))
            return (line, *entry.earlier), (line,)

        honest = [records(one) for one in crowd]
        copied = [(source, records(copy)) for source, copy in copies]
        for at, evidence in enumerate(EVIDENCE):
            others = list(zip(crowd, (record[at] for record in honest), strict=True))
            hidden = set()
            for source, record in copied:
                if any(theirs == record[at] and one is not source for one, theirs in others):
                    hidden.add(record[at])
                    self.hidden.update((evidence, name) for name in (ALL, kind_of(source)))
            lines = set()  # the first to play a line has nobody to copy it from
            for _, record in others:
                self.cost[evidence, where] += record in hidden and record[0] in lines
                lines.add(record[0])


def trial(start, hinted, crowd, everyone, rng, tally, where):
    """The hints' line, the crowd, and then copies: of the hints, and of wins picked at random."""
    wins = [one for one in crowd if one.game.position.won]
    copies = []
    for source in [None, *rng.sample(wins, min(len(wins), 1 + len(crowd) // 30))]:
        copier = rng.choice([one for one in everyone if one is not source])
        game = copy_of(source.game if source else hinted, rng, rng.choice((0, 3, 5)))
        copies.append((source, copier._replace(game=game)))
    found = verdicts(start, hinted, crowd + [copy for _, copy in copies])
    size = f"{len(crowd)} players"
    for one, listed in zip(crowd, found, strict=False):
        for name in (f"independent, {size}, {where}", f"independent: {one.kind}", "independent"):
            tally[name].append(listed)
    for (source, copy), listed in zip(copies, found[len(crowd) :], strict=True):
        kind = kind_of(source)
        details = [f"win of: {source.kind}", f"win copied by: {copy.kind}"] if source else []
        for name in (ALL, kind, f"{kind}, {size}", *details):
            tally[name].append(listed)
    return copies


def hard_cases(start, hinted, crowd, masters, rng, tally):
    def add(name, entries):
        tally[f"hard case: {name}"] += verdicts(start, hinted, crowd[:BESIDE] + entries, BESIDE)

    def copiers(source, count, swaps, share=1.0):
        chosen = rng.sample(crowd[BESIDE:], count)
        return [one._replace(game=copy_of(source, rng, swaps, share)) for one in chosen]

    add("only the first half of the hints", copiers(hinted, 1, 3, 0.5))
    add("15 swaps in the hints", copiers(hinted, 1, 15))
    add(f"{RING} copy the hints", copiers(hinted, RING, 3))
    add("honest, but all but the coach", masters)
    changed = [one._replace(earlier=rng.choice(crowd).earlier) for one in crowd[-BESIDE:]]
    add("honest, in a new style today", changed)
    for source in [one.game for one in crowd[:BESIDE] if one.game.position.won][:3]:
        add("nine tenths of a player's win", copiers(source, 1, 3, 0.9))
        add("4 copy one player's win", copiers(source, 4, 3))


def cost(start, crowd):
    """Of a daily with LARGE attempts, which repeat the crowd's games, against replaying a game.

    So every win retraces another and has its player's other games read, which is the worst case.
    """
    games = [one.game for one in crowd]
    began = time.process_time()
    field = Field(start.position, field_of((games * LARGE)[:LARGE]))
    built = time.process_time()
    for n, one in enumerate(crowd, LARGE - len(crowd)):
        if match := field.closest(n):
            field.beside(n, match, one.earlier)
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


def simulated(first_seed):
    """For each of EACH_PLAYS deals: it, its grade, the hints' game and an Entry for each player."""
    rng = random.Random(first_seed)
    kinds = [*players.INDEPENDENT.items()] * ((CROWD - EXPERTS) // len(players.INDEPENDENT))
    kinds += [("expert", expert)] * EXPERTS
    kinds += [("master", partial(expert, finds=(0.85, 0.97)))] * MASTERS
    deals = [deal(seed) for seed in range(first_seed, first_seed + EACH_PLAYS)]
    played = []
    for kind, play in kinds:
        style = rng.random()
        played.append((kind, [play(start, rng, random.Random(style)) for start, *_ in deals]))
    for n, one in enumerate(deals):
        yield *one, [Entry(k, g[n], as_earlier(g[:n] + g[n + 1 :])) for k, g in played]


def measure(start, grade, hinted, entries, rng, tally, bound):
    crowd, where = entries[:CROWD], "easy" if grade is Difficulty.EASY else "medium and hard"
    rng.shuffle(crowd)
    fields = [crowd, *(crowd[at : at + SMALL] for at in range(0, SMALL * SMALL_FIELDS, SMALL))]
    copies = [one for few in fields for one in trial(start, hinted, few, crowd, rng, tally, where)]
    bound.add(start, crowd, copies, where)
    hard_cases(start, hinted, crowd, entries[CROWD:], rng, tally)


def figures(hits, n):
    low, high = wilson(hits, n)
    return f"{hits:5} of {n:4} {hits / n:6.1%} ({low:5.1%}-{high:6.1%})"


def report(tally, bound):
    print(f"{'Listed, with 95% intervals':44}", *(f"{evidence:>35}" for evidence in EVIDENCE))
    missed = []
    for name, found in sorted(tally.items()):
        counts, n = [sum(column) for column in zip(*found, strict=True)], len(found)
        print(f"{name:44}", *(figures(hits, n) for hits in counts))
        for evidence, hits in zip(EVIDENCE, counts, strict=True):
            too_few = name in (ALL, HINTS, WINNER) and hits / n < FOUND
            if too_few or (name.startswith("independent,") and hits / n >= LISTED):
                missed.append(f"{name} ({evidence})")
    print("The bound: copies whose record is an honest player's too")
    for name in (WINNER, ALL):
        shares = (figures(bound.hidden[evidence, name], len(tally[name])) for evidence in EVIDENCE)
        print(f"{f'  among: {name}':44}", *shares)
    for where in sorted({where for _, where in bound.cost}):
        n = len(tally[f"independent, {CROWD} players, {where}"])
        shares = (figures(bound.cost[evidence, where], n) for evidence in EVIDENCE)
        print(f"{f'  honest listed with them, {where}':44}", *shares)
    print("Missed:", "; ".join(missed) or "nothing")
    return bool(missed)


def main(first_seed=2000):
    tally, bound = defaultdict(list), Bound()
    for first in range(first_seed, first_seed + DEALS, EACH_PLAYS):
        for seed, (start, grade, hinted, entries) in enumerate(simulated(first), first):
            measure(start, grade, hinted, entries, random.Random(seed), tally, bound)
            if seed == first_seed:
                cost(start, entries[:CROWD])
            print(f"Deal {seed} is done.", file=sys.stderr)
    return report(tally, bound)


if __name__ == "__main__":
    finish(main(*map(int, sys.argv[1:])))
