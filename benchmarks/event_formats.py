"""How well each format of event, and each formula for its points, orders simulated players.

    python -m benchmarks.event_formats [deals] [draw]

Every player plays the same medium deals once, and events are drawn from those games. Own deals are
the ones among them that the bot would keep: those that the coach wins. It is all seeded, and takes
3.5 CPU-minutes. Exits with 1 if the coach leads the first-useful-move player too seldom.
"""

import random
import sys
import time
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from benchmarks.sizes import finish, size
from bot.play.events.deals import LOWEST_PAR
from bot.play.events.policy import points_for
from engine import Game
from engine.coach import speed
from engine.coach.playing import play_out
from engine.hints import visible_hints
from engine.moves import DRAW
from engine.rules import Difficulty, Rules
from engine.solver.dealing import fresh_deal
from tests.engine.solver.samples import first_useful_game, tapped

LENGTHS, JUDGED_LENGTH, TARGET = (1, 5, 10, 20), 10, 0.9
_EVENTS, _RESAMPLES = size((20_000, 40), (20, 2))
_OVERLOOKED, _MOST_TAPS = 0.3, 200

Figures: TypeAlias = NDArray[np.float64]
Formula: TypeAlias = Callable[[Game, int], float]  # of a game and its deal's par


def coached(game: Game, work: int | None = None) -> Game:
    moves = play_out(game.position, work).moves
    return game.tap(moves, auto_play=False) if moves else game


def careless_game(game: Game) -> Game:
    """Play any useful move, but now and then overlook them all and draw."""
    luck = random.Random(bytes(game.deck))
    while game.taps < _MOST_TAPS:
        hints = [hint for hint in visible_hints(game.position) if hint.button != "look"]
        if not hints:
            break
        overlooks = game.position.stock and luck.random() < _OVERLOOKED
        game = game.tap([DRAW]) if overlooks else tapped(game, luck.choice(hints))
    return game


RIVALS: dict[str, Callable[[Game], Game]] = {  # of the coach, the strongest first
    "coach with no play-outs": lambda game: coached(game, 0),
    "first useful move": first_useful_game,
    "careless": careless_game,
}
PLAYERS = ["coach", *RIVALS]
FORMULAS: dict[str, Formula] = {  # the bot's first
    "count": lambda game, _: game.best.score,
    "count / par": lambda game, par: points_for(game.best.score, par),
    "count - par": lambda game, par: game.best.score - par,
    "count - par / 2": lambda game, par: game.best.score - par / 2,
    "last score": lambda game, _: game.position.score,
    "last score / par": lambda game, par: points_for(game.position.score, par),
}


class PlayedDeal(NamedTuple):
    games: list[Game]  # by player
    seconds: float  # of CPU, to deal it and for the coach to play it

    @property
    def par(self) -> int:
        return max(self.games[0].position.score, LOWEST_PAR)

    @property
    def fit_for_own(self) -> bool:
        end = self.games[0].position
        return end.won and end.score >= LOWEST_PAR


def play(rules: Rules, seed: int) -> PlayedDeal:
    began = time.process_time()
    start = Game.start(fresh_deal(rules, Difficulty.MEDIUM, seed).deck, rules)
    coachs = coached(start)
    seconds = time.process_time() - began
    return PlayedDeal([coachs, *(rival(start) for rival in RIVALS.values())], seconds)


def merits(deals: Sequence[PlayedDeal], formula: Formula) -> Figures:
    """Give each game's points, by deal and player, with the tie-breaks as small fractions."""

    def merit(game: Game, par: int) -> float:
        return formula(game, par) + game.position.won / 100 - game.best.moves / 1e7

    return np.array([[merit(game, deal.par) for game in deal.games] for deal in deals])


def shares(table: Figures, own: bool, length: int, events: int, seed: int) -> Figures:
    """Say how often the stronger player is ahead: in all pairs, in those without the coach, and
    where the coach meets the first-useful-move player. A seed draws the same deals for any table.
    """
    players = len(PLAYERS)
    shape = (events, length, players if own else 1)
    drawn = np.random.default_rng(seed).integers(len(table), size=shape)
    totals = table[drawn, np.arange(players)].sum(axis=1)
    ahead = {
        (a, b): (np.sign(totals[:, a] - totals[:, b]).mean() + 1) / 2
        for a, b in combinations(range(players), 2)
    }
    rivals = [share for (a, _), share in ahead.items() if a]
    judged = ahead[0, PLAYERS.index("first useful move")]
    return np.array([np.mean([*ahead.values()]), np.mean(rivals), judged])


def resampled(table: Figures, own: bool) -> Figures:
    """Work out the shares again for other samples of the deals, whose spread is the error."""
    samples = np.random.default_rng(0).integers(len(table), size=(_RESAMPLES, len(table)))
    return np.array(
        [shares(table[one], own, JUDGED_LENGTH, _EVENTS // 2, n) for n, one in enumerate(samples)]
    )


def report(deals: Sequence[PlayedDeal], own: bool) -> bool:
    """Print one format's figures, and say whether it meets the target."""
    print(f"\n{'Own' if own else 'Shared'} deals: {len(deals)}")
    for name, games in zip(PLAYERS, zip(*(one.games for one in deals), strict=True), strict=True):
        count, won = np.mean([(game.best.score, game.position.won) for game in games], axis=0)
        print(f"  {name:24} counts {count:3.0f} a deal, and wins {won:.0%}")
    tables = {name: merits(deals, formula) for name, formula in FORMULAS.items()}
    counts = tables["count"]
    by_length = {length: shares(counts, own, length, _EVENTS, 0) for length in LENGTHS}
    print("  Pairs in order, by count:", *(f"{n} deals {s[0]:.1%};" for n, s in by_length.items()))
    print(f"  Over {JUDGED_LENGTH} deals, in %, with the standard error of the gain on the count:")
    print(f"  {'':18}{'all pairs':>24}{'without the coach':>24}{'coach over first useful':>24}")
    base, base_again = by_length[JUDGED_LENGTH], resampled(counts, own)
    for name, table in tables.items():
        found = shares(table, own, JUDGED_LENGTH, _EVENTS, 0)
        if table is counts:
            notes = [f"± {100 * error:.1f}" for error in base_again.std(axis=0)]
        else:
            errors = (resampled(table, own) - base_again).std(axis=0)
            gains = zip(found - base, errors, strict=True)
            notes = [f"({100 * gain:+.1f} ± {100 * error:.1f})" for gain, error in gains]
        cells = (f"{100 * one:10.1f} {note:13}" for one, note in zip(found, notes, strict=True))
        print(f"  {name:18}{''.join(cells)}")
    return bool(base[-1] >= TARGET)


def main(deals: int = 200, draw: int = 1) -> bool:
    speed.load()
    played = [play(Rules(draw), seed) for seed in range(deals)]
    met = [report(played, own=False)]
    if own := [deal for deal in played if deal.fit_for_own]:
        met.append(report(own, own=True))
        seconds = sum(deal.seconds for deal in played) / len(own)
        print(f"\nA deal with a par takes {seconds:.2f} s of CPU.")
    return met == [True, True]


if __name__ == "__main__":
    finish(not main(*map(int, sys.argv[1:])))
