"""How well each format of event orders simulated players of known strength.

    python -m benchmarks.event_formats [deals of each format] [draw]

A player is the coach on a small budget, who now and then makes a random move that costs no
points. Each plays every deal once, and events are drawn from those games. It is all seeded.
"""

import random
import statistics
import sys
import time
from collections.abc import Sequence
from itertools import combinations, count, islice
from typing import NamedTuple

from bot.play.events.deals import LOWEST_PAR
from bot.play.events.policy import points_for
from engine.choices import offers, stock_offers
from engine.coach import speed
from engine.coach.advice import advise
from engine.coach.playing import par_deal
from engine.coach.sight import sight_of
from engine.deals import Deck
from engine.moves import DRAW
from engine.position import Position
from engine.rules import Difficulty, Rules
from engine.solver.dealing import fresh_deal

SLIPS = (0.0, 0.15, 0.35, 0.7)  # the share of decisions made at random, the strongest first
LENGTHS = (1, 5, 10, 20)
# Par deals are sifted with this budget too, so the strongest wins all of those.
_WORK, _MOST_DECISIONS, _EVENTS, _RESAMPLES = 1500, 300, 4000, 20


class Outcome(NamedTuple):
    points: int
    won: bool
    moves: int


Games = Sequence[Sequence[Outcome]]  # by deal, then by player


def play(deck: Deck, rules: Rules, par: int | None, slips: float, luck: random.Random) -> Outcome:
    position, moves = Position.deal(deck, rules), 0
    for _ in range(_MOST_DECISIONS):
        best = advise(sight_of(position), _WORK, speed.fastest()).best
        if best is None:
            break
        line = [move for tap in best.line for move in tap.moves]
        others = [one.moves for one in (*offers(position), *stock_offers(position)) if not one.cost]
        others += [(DRAW,)] if position.stock else []
        if best.tap is not None and others and luck.random() < slips:
            line = list(luck.choice(others))
        position, moves = position.play_all(line), moves + len(line)
    return Outcome(points_for(position.score, par), position.won, moves)


def ordered(games: Games, own: bool, length: int, events: int) -> tuple[float, float]:
    """The share of pairs of players in the right order, and of events that the strongest wins."""
    luck, right, top = random.Random(length), 0.0, 0
    pairs = list(combinations(range(len(SLIPS)), 2))
    for _ in range(events):
        shared, totals = luck.choices(games, k=length), []
        for player in range(len(SLIPS)):
            played = [deal[player] for deal in (luck.choices(games, k=length) if own else shared)]
            points, wins, moves = map(sum, zip(*played, strict=True))
            totals.append((points, wins, -moves))
        right += sum((totals[a] > totals[b]) + (totals[a] == totals[b]) / 2 for a, b in pairs)
        top += totals[0] > max(totals[1:])
    return right / len(pairs) / events, top / events


def report(name: str, games: Games, own: bool) -> None:
    print(name)
    for slips, played in zip(SLIPS, zip(*games, strict=True), strict=True):
        points = statistics.mean(one.points for one in played)
        won = statistics.mean(one.won for one in played)
        print(f"  {slips:4.0%} at random: {points:4.0f} points a deal, won {won:.0%}")
    luck = random.Random(0)
    for length in LENGTHS:
        right, top = ordered(games, own, length, _EVENTS)
        again = (luck.choices(games, k=len(games)) for _ in range(_RESAMPLES))
        error = statistics.stdev(ordered(other, own, length, _EVENTS // 10)[0] for other in again)
        print(f"  {length:2} deals: {right:.0%} ± {error:.0%} in order, strongest first {top:.0%}")


def main(deals: int = 150, draw: int = 1) -> None:
    rules, grade, luck = Rules(draw), Difficulty.MEDIUM, random.Random(1)
    speed.fastest()
    decks = [fresh_deal(rules, grade, seed).deck for seed in range(deals)]
    report("Shared", [[play(one, rules, None, s, luck) for s in SLIPS] for one in decks], False)
    began = time.process_time()
    made = (par_deal(rules, grade, seed) for seed in count())
    own = list(islice((one for one in made if one and one.par.score >= LOWEST_PAR), deals))
    print(f"A deal with a par takes {(time.process_time() - began) / deals:.1f} s of CPU")
    games = [[play(one.deck, rules, one.par.score, s, luck) for s in SLIPS] for one in own]
    report("Own deals", games, True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
