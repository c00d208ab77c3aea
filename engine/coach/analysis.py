"""A whole game, judged by what the player had seen at each point."""

from enum import StrEnum, auto
from statistics import fmean
from typing import NamedTuple

from engine.choices import Offer
from engine.coach import speed
from engine.coach.advice import Suggestion
from engine.coach.judging import CAREFUL, GLANCE, Judge, Turn
from engine.game import Game

_SHOWN = 3
_ANSWERS = 6  # the graph takes as much work as this many answers, where that is more than a glance
_NOISE = 0.02  # a smaller loss of chance is within the coach's own error
_WORTHLESS = 0.2  # a decision that gives up this share of the chance scores nothing
_SLIM = 0.25  # a slimmer chance is marked as if it were this one, since the error is no smaller
_SECOND_LOOKS = 4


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
    judge = Judge(game, loops)
    turns = marked = _marked_turns(judge)
    share = work * _ANSWERS // (len(turns) + 20)
    if share > CAREFUL:
        turns = [judge.weigh(start, end, share) for start, end in judge.turns]
    else:
        share = GLANCE
    chances = [Point(turn.start, turn.before) for turn in turns]
    chances.append(Point(game.moves, judge.chance(game.moves, share)))

    careful = max(share, CAREFUL)
    worst = sorted((turn for turn in turns if turn.is_mistake), key=lambda turn: -turn.loss)
    moves = [judge.costliest_move(turn, share) for turn in worst[:_SHOWN]]
    decisions = [found for move in moves if (found := _decision(judge, *move, careful))]
    lost = None
    if losing_move is not None:
        start, end = judge.move_around(losing_move)
        mistake = _decision(judge, start, end, careful)
        blame = Blame.MISTAKE if mistake else Blame.BAD_LUCK
        lost = LosingMove(start, judge.played(start, end), blame, mistake)
        others = [decision for decision in decisions if decision.moves != start]
        decisions = [mistake, *others] if mistake else others
    shown = tuple(sorted(decisions[:_SHOWN], key=lambda decision: decision.moves))
    return Analysis(tuple(chances), shown, _accuracy(judge, marked), lost, work < speed.FULL_WORK)


def accuracy(game: Game, loops: speed.Loops | None = None) -> float | None:
    """The accuracy alone, which is quick. It equals that of `analyse`, compiled or plain."""
    judge = Judge(game, loops or speed.fastest())
    return _accuracy(judge, _marked_turns(judge))


def _marked_turns(judge: Judge) -> list[Turn]:
    """A glance at every turn, and a second look at those that seem worst."""
    turns = [judge.weigh(start, end, GLANCE) for start, end in judge.turns]
    worst = sorted(turns, key=lambda turn: -turn.loss)[:_SECOND_LOOKS]
    again = {turn for turn in worst if turn.loss > _NOISE}
    return [judge.weigh(t.start, t.end, CAREFUL) if t in again else t for t in turns]


def _accuracy(judge: Judge, turns: list[Turn]) -> float | None:
    """The mean mark of the turns in which something was at stake, or moves were wasted."""
    marks = []
    for turn in turns:
        useful = judge.useful_share(turn)
        if useful < 1 or turn.before - min(turn.worst, turn.after) > _NOISE:
            lost = max(0.0, turn.loss - _NOISE) / (_WORTHLESS * max(turn.before, _SLIM))
            marks.append(useful * max(0.0, 1 - lost))
    return fmean(marks) if marks else None


def _decision(judge: Judge, start: int, end: int, work: int) -> Decision | None:
    """One move as a mistake, if the coach has a clearly better tap."""
    turn, played = judge.weigh(start, end, work), judge.played(start, end)
    better = judge.better(start, end, work) if turn.is_mistake else None
    if better is None or better.line[0].move == played.move:
        return None
    return Decision(start, played, better, turn.before, turn.after)
