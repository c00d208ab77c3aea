"""A game as its decisions: which card was moved next, and what could have been instead.

Draws, safe moves home and whatever follows the last card turned up are left out, and a place is
named by its card. So auto-play, the buttons used and the choice of empty column change nothing.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple, TypeAlias

from engine.automatic import is_safe
from engine.choices import offered_moves
from engine.moves import DRAW, HOME, Move, parse_move
from engine.position import WASTE, Position, takers
from engine.stock import presses_to

Step: TypeAlias = int
"""A card and what it is put on."""

MOST_MOVES = 600  # of a game; a longer one is compared by its beginning
_ON_HOME, _ON_EMPTY, _PLACES = 52, 53, 54


class Sort(IntEnum):
    """Sorts of move, between which a player may have a habit."""

    TURNS_UP = auto()
    TURNS_UP_HOME = auto()
    COLUMN_HOME = auto()
    WASTE_HOME = auto()
    WASTE_COLUMN = auto()
    NEXT_HOME = auto()  # the first card that plays, on drawing
    NEXT_COLUMN = auto()
    LATER_HOME = auto()
    LATER_COLUMN = auto()
    EMPTIES = auto()
    SPLITS = auto()
    TAKES_BACK = auto()


class Option(NamedTuple):
    step: Step
    sort: Sort
    card: int
    order: int  # among the buttons, and then in the stock
    source: int
    to: int


class Decision(NamedTuple):
    chosen: Option
    others: tuple[Option, ...]
    position: Position  # as the move was made, after any draws


class Line(NamedTuple):
    steps: list[Step]
    detours: set[tuple[Step, int]]  # the steps that came after needless draws, and how many
    safe: dict[Step, int]  # the safe moves home, and how many steps came before each
    won: bool  # every card was turned up


class _Taken(NamedTuple):
    step: Step
    before: Position  # and before the draws that led to it
    draws: int
    drawn: Position


def line_of(start: Position, log: str) -> Line:
    """Raises a KlondikeError if the log doesn't replay."""
    taken, safe, end = _walk(start, log)
    detours = {
        (step, needless)
        for step, before, draws, _ in taken
        if draws and (needless := draws - presses_to(before).get(step // _PLACES, 0))
    }
    return Line([one.step for one in taken], detours, safe, not any(end.hidden))


def decisions_of(start: Position, log: str) -> list[Decision]:
    """Raises a KlondikeError if the log doesn't replay."""
    found = []
    left: set[Step] = set()  # moving a card back is aimless, and would count one habit many times
    taken, _, _ = _walk(start, log)
    for step, position, _, drawn in taken:
        options = {option.step: option for option in _options(position) if option.step not in left}
        if chosen := options.pop(step, None):
            found.append(Decision(chosen, tuple(options.values()), drawn))
            if chosen.source < HOME:
                pile = position.columns[chosen.source]
                if depth := pile.index(chosen.card):
                    left.add(chosen.card * _PLACES + pile[depth - 1])
            elif chosen.source == HOME:
                left.add(chosen.card * _PLACES + _ON_HOME)
            left.add(step)
    return found


def _walk(position: Position, log: str) -> tuple[list[_Taken], dict[Step, int], Position]:
    """The steps, the safe moves home between them, and where they end."""
    taken: list[_Taken] = []
    safe, before, draws = {}, position, 0
    for text in log.replace(";", ",").split(",", MOST_MOVES)[:-1]:
        if not any(position.hidden):
            break
        move = parse_move(text)
        after = position.play(move)
        if move == DRAW:
            draws += 1
        else:
            if _is_automatic(position, move):
                safe[_step(position, move)] = len(taken)
            else:
                taken.append(_Taken(_step(position, move), before, draws, position))
            before, draws = after, 0
        position = after
    return taken, safe, position


def _is_automatic(position: Position, move: Move) -> bool:
    return move.to == HOME and move.card not in position.waste and is_safe(position, move.card)


def _step(position: Position, move: Move) -> Step:
    if move.to == HOME:
        return move.card * _PLACES + _ON_HOME
    pile = position.columns[move.to]
    return move.card * _PLACES + (pile[-1] if pile else _ON_EMPTY)


def _options(position: Position) -> Iterator[Option]:
    order = 0
    for order, move in enumerate(offered_moves(position)):
        if not _is_automatic(position, move):
            source, step = position.source(move.card), _step(position, move)
            assert source is not None
            yield Option(step, _sort(position, move, source), move.card, order, source, move.to)
    places = takers(position.columns)
    home, column = Sort.NEXT_HOME, Sort.NEXT_COLUMN
    for card, presses in presses_to(position).items():
        fits = [HOME] if position.goes_home(card) else []
        fits += places.get(card, ())
        if presses and fits:
            for to in fits:
                order += 1
                sort = home if to == HOME else column
                yield Option(_step(position, Move(card, to)), sort, card, order, WASTE, to)
            home, column = Sort.LATER_HOME, Sort.LATER_COLUMN


def _sort(position: Position, move: Move, source: int) -> Sort:
    home = move.to == HOME
    if source == WASTE:
        return Sort.WASTE_HOME if home else Sort.WASTE_COLUMN
    if source == HOME:
        return Sort.TAKES_BACK
    if position.turns_up(move):
        return Sort.TURNS_UP_HOME if home else Sort.TURNS_UP
    if home:
        return Sort.COLUMN_HOME
    return Sort.EMPTIES if position.columns[source][0] == move.card else Sort.SPLITS
