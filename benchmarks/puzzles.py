"""How long puzzles take to find, how hard and varied they are, and whether their answers hold.

    python -m benchmarks.puzzles --sets 30 --hard 30 --checked 10

A set is three puzzles, one of each level, with three different ideas. KLONDIKE_FAST=0 finds them
with the plain loops. The check is of the puzzles that claim the narrowest leads, and uses the
compiled loops wherever numba is installed.
"""

import argparse
import os
import random
import statistics
import time
from collections import Counter, defaultdict
from itertools import count, islice

from benchmarks.sizes import finish, size
from engine.coach import speed
from engine.coach.lines import after
from engine.coach.playing import play_out
from engine.puzzles.finding import find_puzzle
from engine.puzzles.judging import LEAD
from engine.puzzles.levels import picks_by_rule
from engine.puzzles.puzzle import Level
from tests.engine.tables import with_unseen_cards_shuffled


def found_sets(sets, seeds):
    """Find the sets, and print what they cost."""
    puzzles, seconds, jobs = [], defaultdict(list), []
    for _ in range(sets):
        ideas = []
        for level in size(Level, [Level.EASY]):
            puzzle, before = None, len(jobs)
            while puzzle is None:
                began = time.process_time()
                puzzle = find_puzzle(level, ideas, next(seeds))
                jobs.append(time.process_time() - began)
            seconds[level].append(sum(jobs[before:]))
            ideas.append(puzzle.idea)
            puzzles.append(puzzle)
    totals = [sum(times) for times in zip(*seconds.values(), strict=True)]
    for name, times in {**seconds, "a set": totals, "one job": jobs}.items():
        most = sorted(times)[len(times) * 9 // 10]
        print(f"CPU, {name}: mean {statistics.mean(times):.1f} s,", end=" ")
        print(f"90% within {most:.1f} s, longest {max(times):.1f} s")
    return puzzles


def rule_shares(puzzles):
    """Give each simple rule's share of right answers. Where it ties, it guesses."""
    shares = Counter()
    for puzzle in puzzles:
        choices = puzzle.choices
        picks = picks_by_rule(puzzle.position, choices) | {
            "the first button": choices[:1],
            "the last button": choices[-1:],
            "never recycle": [tap for tap in choices if not tap.recycles] or choices,
        }
        for name, taps in picks.items():
            shares[name] += (choices[puzzle.answer] in taps) / len(taps) / len(puzzles)
    return shares


def checked_lead(puzzle, fillings, work, rng):
    """Let the whole coach play each choice out by the real rules, and give the answer's lead."""
    position, wins = puzzle.position, [0] * len(puzzle.choices)
    for _ in range(fillings):
        filling = with_unseen_cards_shuffled(position, rng)
        for index, tap in enumerate(puzzle.choices):
            wins[index] += play_out(after(filling, tap), work).won
    return lead(puzzle, wins) / fillings


def lead(puzzle, figures):
    others = list(figures)
    return others.pop(puzzle.answer) - max(others)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sets", type=int, default=size(30, 1))
    parser.add_argument("--checked", type=int, default=size(10, 1), help="puzzles to check")
    parser.add_argument("--hard", type=int, default=size(30, 0), help="more, for the rules' shares")
    parser.add_argument("--fillings", type=int, default=size(60, 2), help="for each check")
    parser.add_argument("--work", type=int, default=size(5000, 300), help="of the checking coach")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    options = parser.parse_args()
    print("Plain" if speed.load() is speed.PLAIN else "Compiled", "loops")
    seeds = count(options.first)
    puzzles = found_sets(options.sets, seeds)
    print("Draws:", dict(Counter(puzzle.draw for puzzle in puzzles)))
    print("Ideas:", dict(Counter(str(puzzle.idea) for puzzle in puzzles).most_common()))
    more = filter(None, (find_puzzle(Level.HARD, seed=seed) for seed in seeds))
    puzzles += islice(more, options.hard)
    shares = rule_shares([puzzle for puzzle in puzzles if puzzle.level is Level.HARD])
    for name, share in shares.most_common():
        print(f"  {share:.0%} of the hard ones: {name}")

    os.environ.pop("KLONDIKE_FAST", None)
    rng, leads = random.Random(options.first), []
    for puzzle in sorted(puzzles, key=lambda one: lead(one, one.chances))[: options.checked]:
        leads.append(checked_lead(puzzle, options.fillings, options.work, rng))
        print(
            f"Draw {puzzle.draw}: said {lead(puzzle, puzzle.chances):.0%}, checked {leads[-1]:.0%}"
        )
    finish(min(leads, default=1) < LEAD or max(shares.values(), default=0) > 0.5)


if __name__ == "__main__":
    main()
