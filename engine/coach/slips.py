"""How one tap differs from a better one, as a code. Each is read off the real position."""

from enum import StrEnum, auto
from typing import NamedTuple

from engine.automatic import is_safe
from engine.cards import Card, is_red, rank, stacks_on
from engine.choices import Offer, free_look
from engine.coach.lines import after
from engine.coach.reasons import useful_taps
from engine.moves import DRAW, HOME
from engine.position import Position
from engine.stock import has_unseen_stock, presses_to, presses_to_end


class Habit(StrEnum):
    """The kinds of slip. These names are stored."""

    NO_LOOK = auto()  # scores, so that Look through is no longer free
    IDLE_PASS = auto()  # draws through the whole stock with no card played
    SKIPS_COLUMN = auto()  # sends the stock card `card` straight home
    DRAWS_PAST = auto()  # `card`, which can be played
    EARLY_RECYCLE = auto()
    TAKES_BACK = auto()
    BLOCKS = auto()  # the better move of `card`
    EARLY_HOME = auto()  # `card` may still be needed in the columns
    NO_TURN_UP = auto()
    SHORT_COLUMN = auto()  # turns up a card where fewer are face down
    REGROUPS = auto()  # Draw 3: drawing no longer reaches `card`
    COVERS = auto()  # `card`, which another card might need
    FILLS_COLUMN = auto()  # that another King might need


class Slip(NamedTuple):
    habit: Habit
    card: Card | None = None


def slip_of(position: Position, played: Offer, better: Offer) -> Slip | None:
    """Find the plainest thing that `played` gives up and `better` does not, if there is one."""
    end = after(position, played)
    if _is_idle(position, played) and not _is_idle(position, better):
        return Slip(Habit.IDLE_PASS)
    if better == free_look(position):
        return Slip(Habit.NO_LOOK) if end.score and not end.recycles else None
    found = _in_drawing(position, played, better)
    if found or played.move == DRAW:
        return found or (Slip(Habit.NO_TURN_UP) if position.turns_up(better.move) else None)
    card, to = played.move
    if position.source(card) == HOME:
        return Slip(Habit.TAKES_BACK, card)
    if card == better.move.card and to == HOME and card in position.stock + position.waste:
        if position.rules.points.waste_to_column:
            return Slip(Habit.SKIPS_COLUMN, card)
    elif card != better.move.card and _blocks(position, played, better):
        return Slip(Habit.BLOCKS, better.move.card)
    if to == HOME and not is_safe(position, card) and _has_waiting_child(position, card):
        return Slip(Habit.EARLY_HOME, card)
    return _in_turning_up(position, played, better) or _in_building(position, played, better)


def _is_idle(position: Position, played: Offer) -> bool:
    """Whether a tap recycles, and draws as often as a whole pass takes, through cards all seen."""
    talon = position._replace(stock=position.waste + position.stock)
    whole_pass = played.presses > presses_to_end(talon)
    return not has_unseen_stock(position) and whole_pass and played.recycles


def _in_drawing(position: Position, played: Offer, better: Offer) -> Slip | None:
    card = better.move.card
    from_stock = better.move != DRAW and card in position.stock + position.waste
    if from_stock and played.presses > better.draws and card != played.move.card:
        return Slip(Habit.DRAWS_PAST, card)
    return Slip(Habit.EARLY_RECYCLE) if played.recycles and not better.recycles else None


def _blocks(position: Position, played: Offer, better: Offer) -> bool:
    """Whether `played` takes the place that the better move needs, or covers its card."""
    if played.move.to == HOME or better.move == DRAW:
        return False
    card, goes_home = better.move.card, better.move.to == HOME
    if not (played.onto == card if goes_home else played.move.to == better.move.to):
        return False
    if position.turns_up(played.move):  # the card that it shows must stay out of this
        return goes_home or sum(one.move.card == card for one in useful_taps(position)) == 1
    left = useful_taps(after(position, played))
    return not any(one.move.card == card and (one.move.to == HOME) == goes_home for one in left)


def _has_waiting_child(position: Position, card: Card) -> bool:
    """Whether a card that could be built on this one is neither home nor built on another."""
    piles = zip(position.columns, position.hidden, strict=True)
    waiting = b"".join(pile[: down + 1] for pile, down in piles) + position.stock + position.waste
    return any(stacks_on(one, card) for one in waiting)


def _in_turning_up(position: Position, played: Offer, better: Offer) -> Slip | None:
    if not position.turns_up(better.move):
        return None
    if not position.turns_up(played.move):
        return Slip(Habit.NO_TURN_UP)
    ours, theirs = (position.source(tap.move.card) or 0 for tap in (played, better))
    return Slip(Habit.SHORT_COLUMN) if position.hidden[ours] < position.hidden[theirs] else None


def _in_building(position: Position, played: Offer, better: Offer) -> Slip | None:
    card, to = played.move
    if card in position.stock + position.waste and position.rules.draw == 3:
        end = after(position, played)
        lost = [one for one in presses_to(position) if one != card and one not in presses_to(end)]
        if lost and not has_unseen_stock(position):
            return Slip(Habit.REGROUPS, min(lost))
    if to == HOME or to == better.move.to:
        return None
    settled = {
        one
        for pile, down in zip(position.columns, position.hidden, strict=True)
        for one in pile[down + 1 if down or played.onto is not None else 0 :]
    }
    rivals = [
        one
        for one in range(4 * rank(card) - 4, 4 * rank(card))
        if one != card and one not in settled and position.foundations[one % 4] < rank(one)
    ]
    if played.onto is None:
        return Slip(Habit.FILLS_COLUMN) if rivals and position.columns.count(b"") == 1 else None
    twins = [one for one in rivals if is_red(one) == is_red(card)]
    return Slip(Habit.COVERS, played.onto) if twins and card not in settled else None
