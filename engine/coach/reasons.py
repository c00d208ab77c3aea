"""Why a line is advised, as codes: what its first tap is for, and how it beats the runner-up."""

from enum import StrEnum, auto
from typing import NamedTuple

from engine.cards import Card
from engine.coach import kernel
from engine.coach.lines import Line
from engine.coach.thinking import Choice
from engine.moves import DRAW
from engine.solver.kernel import ALL, KINGS, bare, reach, safe
from engine.solver.state import BIT, CARD_AT, Problem, State, Step, Way


class Aim(StrEnum):
    WINS = auto()
    LOOKS = auto()  # at the stock, before committing to anything
    DRAWS = auto()  # since nothing in view is better
    NOT_NEEDED = auto()
    TURNS_UP = auto()
    TURNS_UP_LONGEST = auto()
    MAKES_PLACE = auto()  # for `card`
    EMPTIES = auto()  # a column for `card`
    FREES = auto()  # `card`, to go home
    REACHES = auto()  # `card`, which drawing did not reach
    IN_PASSING = auto()  # plays a stock card while it is in reach
    PREPARES = auto()
    COLLECTS = auto()  # points, as no way to an unseen card or a win was found


class Merit(StrEnum):
    SCORES_MORE = auto()
    SAVES_PASS = auto()
    KEEPS_COLUMN = auto()
    KEEPS_DOWN = auto()  # `kept` stays in its column
    KEEPS_FREE = auto()  # a card like `kept` stays uncovered
    KEEPS_STOCK = auto()
    MORE_IN_REACH = auto()


class Reason(NamedTuple):
    """Every card in it has been seen."""

    aim: Aim
    card: Card | None = None
    goal: Card | None = None  # the line goes on to turn up the card beneath this one
    merit: Merit | None = None
    kept: Card | None = None


def reason_for(problem: Problem, line: Line) -> Reason:
    """What the first tap of a line to an unseen card is for."""
    position, first = problem.position, line.taps[0].move
    if first == DRAW:
        return Reason(Aim.DRAWS if position.rules.passes else Aim.LOOKS)
    step, last = line.steps[0], line.taps[-1].move
    spare = safe(problem.start.home) & (ALL if problem.draw == 1 else problem.start.up)
    if step.way is Way.HOME and step.card == BIT[first.card] & spare:
        return Reason(Aim.NOT_NEEDED)
    if position.turns_up(first):
        depths = sorted(position.hidden)
        source = position.source(first.card)
        longest = source is not None and position.hidden[source] == depths[-1] > depths[-2]
        return Reason(Aim.TURNS_UP_LONGEST if longest else Aim.TURNS_UP)
    goal = None if last == DRAW else last.card
    if step.card != BIT[first.card]:  # a run hops off the card that goes home
        return Reason(Aim.FREES, CARD_AT[step.card], goal)
    state = problem.start
    for later in line.steps[1:]:
        after = problem.after(state, later)
        if after is None:
            return Reason(_unblocks(problem, state, later), CARD_AT[later.card], goal)
        state = after
    return Reason(Aim.IN_PASSING if step.card & problem.start.stock else Aim.PREPARES, None, goal)


def _unblocks(problem: Problem, state: State, step: Step) -> Aim:
    """What `step` lacks in this state."""
    now, later = reach(problem.facts, state.stock, state.waste, problem.draw)
    if step.card & state.stock & ~(now if state.recycles == problem.limit else now | later):
        return Aim.REACHES
    if step.way is Way.HOME:
        return Aim.FREES
    return Aim.EMPTIES if step.card & KINGS else Aim.MAKES_PLACE


def merit_of(problem: Problem, best: Choice, other: Choice) -> tuple[Merit | None, Card | None]:
    """The plainest thing that `best` keeps and `other` gives up, and the card that it is about."""
    home, up, anchors, stock, waste, left, filled, *_ = ours = best.state
    theirs = other.state
    if left > theirs[kernel.LEFT]:
        return Merit.SAVES_PASS, None
    if filled < 7 == theirs[kernel.FILLED] and problem.start.filled < 7:
        return Merit.KEEPS_COLUMN, None
    if sent := up & problem.start.up & theirs[kernel.HOME] & ~safe(theirs[kernel.HOME]):
        return Merit.KEEPS_DOWN, CARD_AT[sent & -sent]
    unseen = ALL & ~(home | up | stock)
    awaited = unseen | (unseen & ALL // 3) << 1 | unseen >> 1 & ALL // 3
    covered = bare(up, anchors) & ~bare(theirs[kernel.UP], theirs[kernel.ANCHORS])
    if kept := covered & up & problem.start.up & awaited << 4:
        return Merit.KEEPS_FREE, CARD_AT[kept & -kept]
    if ours[kernel.UNDRAWN]:
        return None, None
    if problem.draw == 1:
        saved = stock != theirs[kernel.STOCK] and not theirs[kernel.STOCK] & ~stock
        return Merit.KEEPS_STOCK if saved and not problem.position.rules.passes else None, None
    more = _out_of_reach(problem, stock, waste, left) < _out_of_reach(
        problem, theirs[kernel.STOCK], theirs[kernel.WASTE], theirs[kernel.LEFT]
    )
    return Merit.MORE_IN_REACH if more else None, None


def _out_of_reach(problem: Problem, stock: int, waste: int, left: int) -> int:
    now, later = reach(problem.facts, stock, waste, problem.draw)
    return (stock & ~(now | later if left else now)).bit_count()
