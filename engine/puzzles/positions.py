"""Plays new deals by chance, to come upon positions in which a tap can lose the game."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.automatic import automatic_moves
from engine.choices import Offer, look_through
from engine.coach.lines import after
from engine.coach.reasons import useful_taps
from engine.deals import Deck, shuffled_deck
from engine.moves import HOME, Move
from engine.position import Position
from engine.puzzles.judging import Judge
from engine.rules import Rules
from engine.solver.search import Verdict

_FEWEST_FACE_DOWN = 3
_MOST_FACE_DOWN = 13  # with more, searches are slow and one tap seldom decides a game
_TAP_WORK = 170  # what making a tap is counted as
_TRIES, _MOST_POINTS = 3, 30  # for another turning point, and how many one deal may give


class Moment(NamedTuple):
    """A position, and the deal and the moves that lead to it."""

    deck: Deck
    moves: tuple[Move, ...]
    position: Position

    def after(self, tap: Offer) -> "Moment":
        """Make a tap, and then the moves that auto-play would."""
        position = after(self.position, tap)
        safe = automatic_moves(position)
        return Moment(self.deck, (*self.moves, *tap.moves, *safe), position.play_all(safe))


def plausible_taps(position: Position, first: Offer | None = None) -> list[Offer]:
    """List the taps that make progress, starting with `first`.

    If two columns take a card, one of the taps stands for both.
    """
    taps: dict[tuple[int, bool], Offer] = {}
    for tap in filter(None, [first, *useful_taps(position)]):
        taps.setdefault((tap.move.card, tap.move.to == HOME), tap)
    return list(taps.values())


def turning_points(judge: Judge, draw: int) -> Iterator[Moment]:
    """Yield positions of one new deal that can be won, but not after two of their taps.

    More usually lie near one, so it plays on from those found until no new one appears.
    """
    opening = _opening(judge, draw)
    if opening is None:
        return
    starts: dict[tuple[object, ...], Moment] = {(): opening}
    tries = 1
    while tries and len(starts) < _MOST_POINTS:
        tries -= 1
        for moment in _played_on(judge, judge.rng.choice(list(starts.values()))):
            position = moment.position
            if (cards := (position.columns, position.stock, position.waste)) not in starts:
                starts[cards], tries = moment, _TRIES
                yield moment


def _opening(judge: Judge, draw: int) -> Moment | None:
    """Look through a new deal's stock, and turn cards up. None unless it can then be won."""
    deck = shuffled_deck(judge.rng)
    moment = Moment(deck, (), Position.deal(deck, Rules(draw)))
    tap = look_through(moment.position)
    while tap:
        moment = moment.after(tap)
        position = moment.position
        judge.work += _TAP_WORK
        if sum(position.hidden) <= _MOST_FACE_DOWN:
            return moment if judge.verdict(position) is Verdict.WIN else None
        taps = plausible_taps(position)
        taps = [one for one in taps if position.turns_up(one.move)] or taps
        tap = judge.rng.choice(taps) if taps else None
    return None


def _played_on(judge: Judge, moment: Moment) -> Iterator[Moment]:
    """Make taps by chance, but none that loses. Yield the positions in which two were seen to."""
    while sum(moment.position.hidden) >= _FEWEST_FACE_DOWN:
        taps = plausible_taps(moment.position)
        judge.rng.shuffle(taps)
        following, losses = None, 0
        for tap in taps:
            tried = moment.after(tap)
            judge.work += _TAP_WORK
            verdict = judge.verdict(tried.position)
            losses += verdict is Verdict.LOSS
            following = following or (tried if verdict is Verdict.WIN else None)
            # Most positions have no losing tap, so the rest are tried only once one has lost.
            if following and losses != 1:
                break
        if following is None:
            return
        if losses > 1:
            yield moment
        moment = following
