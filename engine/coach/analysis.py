"""A whole game, judged by what the player had seen at each point."""

from enum import StrEnum, auto
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from engine.choices import Offer, offer_of
from engine.coach import speed
from engine.coach.advice import Suggestion, suggestions
from engine.coach.chances import chance_of
from engine.coach.sight import sight_of
from engine.coach.thinking import Thinker, Thought
from engine.game import Game
from engine.moves import DRAW
from engine.stock import has_unseen_stock

_SHOWN = 3
_ANSWERS = 6  # a whole analysis takes as much work as this many answers
_EXTRA_THOUGHTS = 20  # to find the very move within the worst turns
_NOISE = 0.02  # a smaller loss of chance is within the coach's own error
_MISTAKE = 0.04
_WORTHLESS = 0.2  # a decision that gives up this share of the chance scores nothing
_ACCURACY_WORK = 3000  # for each turn, on every machine, so that accuracies can be compared


class Point(NamedTuple):
    moves: int  # made so far, counted as in `Game.all_moves`
    chance: float  # from 0 to 1: how often the coach wins if it takes over here


class Decision(NamedTuple):
    moves: int  # made before it, so `game.up_to(moves)` is the board to show
    played: Offer
    better: Suggestion
    before: float  # the coach's chance with the better tap
    after: float  # and with the one played, before any card that it showed


class Blame(StrEnum):
    MISTAKE = auto()  # the cards shown spoke against the move
    BAD_LUCK = auto()  # nothing was clearly better on the cards shown


class LosingMove(NamedTuple):
    moves: int  # made before its tap
    played: Offer
    blame: Blame
    mistake: Decision | None  # unless it was bad luck


class Analysis(NamedTuple):
    chances: tuple[Point, ...]  # at the deal, after each card that showed, and at the end
    decisions: tuple[Decision, ...]  # the costliest, in the order of play; none in a clean game
    accuracy: float | None  # from 0 to 1; None if the player never had a real choice
    losing_move: LosingMove | None
    thought_less: bool


def analyse(
    game: Game,
    losing_move: int | None = None,
    work: int | None = None,
    loops: speed.Loops | None = None,
) -> Analysis:
    """`losing_move` is an index into `game.all_moves()`: the solver's `Review.last_win`, when its
    `first_loss` is the next. `work` is as for one answer. Raises ValueError for no such move.
    """
    if losing_move is not None and not 0 <= losing_move < game.moves:
        raise ValueError(f"This game has {game.moves} moves, so none has the index {losing_move}.")
    loops = loops or speed.fastest()
    work = work or loops.work
    judge = _Judge(game, loops)
    turns = quick = judge.weigh_all()
    share = work * _ANSWERS // (len(judge.turns) + _EXTRA_THOUGHTS)
    if share > 4 * judge.work:
        judge.work = share
        turns = judge.weigh_all()
    chances = [Point(turn.start, turn.before) for turn in turns]
    chances.append(Point(game.moves, judge.chance(game.moves)))
    worst = sorted((turn for turn in turns if turn.is_mistake), key=lambda turn: -turn.loss)
    found = [judge.decision(judge.narrowed(turn)) for turn in worst[: _SHOWN + 1]]
    decisions = [decision for decision in found if decision]
    lost = None if losing_move is None else judge.losing_move(losing_move)
    if lost:
        others = [decision for decision in decisions if decision.moves != lost.moves]
        decisions = [lost.mistake, *others] if lost.mistake else others
    shown = sorted(decisions[:_SHOWN], key=lambda decision: decision.moves)
    return Analysis(tuple(chances), tuple(shown), _accuracy(quick), lost, work < speed.FULL_WORK)


def accuracy(game: Game, loops: speed.Loops | None = None) -> float | None:
    """The accuracy alone, which is quick. It equals that of `analyse`, compiled or plain."""
    return _accuracy(_Judge(game, loops or speed.fastest()).weigh_all())


class _Turn(NamedTuple):
    """The moves from `start` up to `end`, of which only the last may show a card."""

    start: int
    end: int
    before: float
    after: float
    worst: float  # what the worst choice would have left

    @property
    def loss(self) -> float:
        return self.before - self.after

    @property
    def is_mistake(self) -> bool:
        return self.loss >= _MISTAKE


def _accuracy(turns: list[_Turn]) -> float | None:
    """The mean mark of the turns in which something was at stake."""
    marks = [
        max(0.0, 1 - max(0.0, turn.loss - _NOISE) / (_WORTHLESS * max(turn.before, 0.25)))
        for turn in turns
        if turn.before - min(turn.worst, turn.after) > _NOISE
    ]
    return fmean(marks) if marks else None


class _Judge:
    """It knows the whole game, but thinks only about sights."""

    def __init__(self, game: Game, loops: speed.Loops) -> None:
        self.work, self._loops = _ACCURACY_WORK, loops
        self._moves, self._positions = game.all_moves(), list(game.positions())
        self._shows = [
            before.hidden != after.hidden or (move == DRAW and has_unseen_stock(before))
            for move, (before, after) in zip(self._moves, pairwise(self._positions), strict=True)
        ]
        ends = {0, game.moves, *(at + 1 for at, shows in enumerate(self._shows) if shows)}
        self.turns = list(pairwise(sorted(ends)))
        self._starts = self._tap_starts(game)

    def _tap_starts(self, game: Game) -> list[int]:
        """Where each move starts, taking a stock move and its draws as one."""
        starts, at = [], 0
        for tap in game.all_taps():
            draws: list[int] = []
            for move in tap:
                if move == DRAW and not self._shows[at]:
                    draws.append(at)
                else:
                    from_waste = move != DRAW and move.card in self._positions[at].waste
                    starts += draws[:1] if draws and from_waste else [*draws, at]
                    draws = []
                at += 1
            starts += draws
        return [*starts, at]

    def _think(self, start: int, end: int) -> tuple[Thinker, Thought]:
        thinker = Thinker(sight_of(self._positions[start]), self.work, self._loops)
        shows = end > start and self._shows[end - 1]
        played = (sight_of(self._positions[end - 1]), self._moves[end - 1]) if shows else None
        return thinker, thinker.think(played)

    def chance(self, moves: int) -> float:
        position = self._positions[moves]
        return (
            1.0 if position.won else chance_of(self._think(moves, moves)[1].chance, position.rules)
        )

    def weigh_all(self) -> list[_Turn]:
        return [self.weigh(start, end) for start, end in self.turns]

    def weigh(self, start: int, end: int) -> _Turn:
        thinker, thought = self._think(start, end)
        rules = thinker.sight.rules
        before, worst = chance_of(thought.chance, rules), chance_of(thought.worst, rules)
        after = chance_of(thought.played, rules) if self._shows[end - 1] else self.chance(end)
        if thinker.should_look and self._moves[start:end] == [DRAW]:
            worst = before  # looking through the stock is one decision, not one for each card
        return _Turn(start, end, before, after, worst)

    def narrowed(self, turn: _Turn) -> _Turn:
        """The one move of a turn that lost the most, found by halving."""
        starts = [at for at in self._starts if turn.start <= at <= turn.end]
        if len(starts) == 2:
            return turn
        before, after = turn.before, turn.after
        while len(starts) > 2:
            half = len(starts) // 2
            middle = self.chance(starts[half])
            if before - middle >= middle - after:
                starts, after = starts[: half + 1], middle
            else:
                starts, before = starts[half:], middle
        return self.weigh(*starts)

    def decision(self, turn: _Turn) -> Decision | None:
        """A single move as a mistake, if the coach has a clearly better tap."""
        if not turn.is_mistake:
            return None
        played = self._played(turn)
        better = next(iter(suggestions(*self._think(turn.start, turn.end))), None)
        if better is None or (better.tap and better.tap.move == played.move):
            return None
        return Decision(turn.start, played, better, turn.before, turn.after)

    def losing_move(self, index: int) -> LosingMove:
        start, end = next(pair for pair in pairwise(self._starts) if index < pair[1])
        turn = self.weigh(start, end)
        mistake = self.decision(turn)
        blame = Blame.MISTAKE if mistake else Blame.BAD_LUCK
        return LosingMove(start, self._played(turn), blame, mistake)

    def _played(self, turn: _Turn) -> Offer:
        draws = turn.end - turn.start - 1
        return offer_of(self._positions[turn.start], self._moves[turn.end - 1], draws)
