"""The solver's figures in docs/solver.md. KLONDIKE_FAST=0 measures the plain search."""

import argparse
import math
import random
import statistics
import time
from collections import Counter

from benchmarks import solver_play, solver_rival
from benchmarks.sizes import size
from engine import Position, Rules, shuffled_deck
from engine.solver import Verdict, solve, speed
from engine.solver.search import Budget, decide
from engine.solver.state import Problem
from tests.engine.solver import samples

DEALS = samples.DEALS[: size(None, 5)]
PUBLISHED = {1: 90.480, 3: 81.945}  # Blake and Gent, arXiv 1906.12314


def timed_verdict(deck, draw, seconds):
    """The verdict and its CPU seconds. The wall limit is wider, as the core may be shared."""
    position = Position.deal(deck, Rules(draw))
    start = time.process_time()
    verdict = decide(Problem(position), Budget.of_seconds(seconds * 1.5)).verdict
    taken = time.process_time() - start
    return verdict if taken <= seconds else Verdict.UNKNOWN, taken


def summary(results, draw):
    decided = [(v, truth[draw]) for (v, _), (_, truth) in zip(results, DEALS, strict=False)]
    decided = [pair for pair in decided if pair[0] != "unknown"]
    median = statistics.median(taken for _, taken in results) * 1000
    wrong = sum(verdict != truth for verdict, truth in decided)
    return (
        median,
        f"median {median:.3f} ms, {len(decided) / len(results):.1%} in 1 s, {wrong} wrong",
    )


def verdicts(options):
    for draw in (1, 3):
        results = [timed_verdict(deck, draw, 1) for deck, _ in DEALS]
        print(f"Draw {draw}, {len(DEALS)} known deals: {summary(results, draw)[1]}")


def lines(options):
    for draw in (1, 3):
        rows = []
        for deck, truth in DEALS:
            position, start = Position.deal(deck, Rules(draw)), time.process_time()
            if truth[draw] == "win" and (moves := solve(position, seconds=1).moves):
                taken, end = (time.process_time() - start) * 1000, position.play_all(moves)
                rows.append((len(moves), end.score, end.recycles, taken))
        moves, score, recycles, taken = map(statistics.median, zip(*rows, strict=True))
        print(
            f"Draw {draw}, {len(rows)} lines, medians: {moves:g} moves, score {score:g}, "
            f"{recycles:g} recycles, {taken:.1f} ms"
        )


def share(options):
    for draw in (1, 3):
        rng, found, quick = random.Random(draw), Counter(), 0
        for _ in range(options.deals):
            verdict, taken = timed_verdict(shuffled_deck(rng), draw, options.seconds)
            found[verdict] += 1
            quick += verdict != "unknown" and taken <= 1
        low, high = found["win"] / options.deals, 1 - found["loss"] / options.deals
        margin = 1.96 * math.sqrt(low * (1 - low) / options.deals)
        agrees = low - margin <= PUBLISHED[draw] / 100 <= high + margin
        print(
            f"Draw {draw}, {options.deals} random deals: {found['win']} won, {found['loss']} lost, "
            f"{found['unknown']} unknown; winnable {low:.2%} to {high:.2%} ± {margin:.2%}, "
            f"{'consistent' if agrees else 'NOT consistent'} with {PUBLISHED[draw]}%; "
            f"{quick / options.deals:.2%} decided in 1 s"
        )


def rival(options):
    decks = [deck for deck, _ in DEALS[: options.rival_deals]]
    for draw in (1, 3):
        theirs = [solver_rival.timed_verdict(options.pyksolve, deck, draw) for deck in decks]
        ours = [timed_verdict(deck, draw, 1) for deck in decks]
        (their_ms, their_text), (our_ms, our_text) = summary(theirs, draw), summary(ours, draw)
        print(f"Draw {draw}, {len(decks)} known deals, pyksolve: {their_text}")
        print(f"  this solver: {our_text}; {our_ms / their_ms:.5f} of pyksolve's median")


PARTS = {
    "verdicts": verdicts,
    "lines": lines,
    "share": share,
    "hints": solver_play.hints,
    "grades": solver_play.grades,
    "reviews": solver_play.reviews,
    "rival": rival,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--deals", type=int, default=5000, help="random deals a mode, for share")
    parser.add_argument("--seconds", type=float, default=2, help="for each of those deals")
    parser.add_argument("--games", type=int, default=200, help="games a mode, for hints")
    parser.add_argument("--graded", type=int, default=30, help="deals a grade, for grades")
    parser.add_argument("--pyksolve", metavar="PYTHON", help="a Python that has it, for rival")
    parser.add_argument("--rival-deals", type=int, default=100)
    options = parser.parse_args()
    parts = options.parts or [part for part in PARTS if part != "rival" or options.pyksolve]
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if "rival" in parts and not options.pyksolve:
        parser.error("rival needs --pyksolve")
    print("Search:", "plain" if speed.load() is speed.PLAIN else "compiled")
    timed_verdict(DEALS[0][0], 1, 1)
    for part in parts:
        PARTS[part](options)


if __name__ == "__main__":
    main()
