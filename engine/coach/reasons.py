"""What a tap is for, as a code. Each reason is read off the real position, so it is true of it."""

from enum import StrEnum, auto
from typing import NamedTuple

from engine.automatic import is_safe
from engine.cards import Card
from engine.choices import Offer, offers, stock_offers
from engine.coach.lines import after
from engine.moves import DRAW, HOME
from engine.position import Position, takers
from engine.stock import presses_to

_LONGEST_CHAIN = 4


class Aim(StrEnum):
    WINS = auto()
    LOOKS = auto()  # through the whole stock
    DRAWS = auto()
    SEARCHES = auto()  # the stock, for a card to play
    NOT_NEEDED = auto()
    TURNS_UP = auto()
    TURNS_UP_LONGEST = auto()
    # After each of these five, `card` has a move that it did not have before.
    MAKES_PLACE = auto()
    EMPTIES_FOR = auto()
    FREES = auto()  # to go home
    REACHES = auto()  # drawing did not reach it
    UNCOVERS = auto()  # it lay beneath the waste card that is played
    VIA_COLUMN = auto()  # the card could go home, and scores more this way
    IN_PASSING = auto()  # plays a stock card before drawing would bury it
    FROM_STOCK = auto()
    BUILDS_HOME = auto()
    EMPTIES = auto()
    PREPARES = auto()


class Reason(NamedTuple):
    """Every card in it has been seen."""

    aim: Aim
    card: Card | None = None
    goal: Card | None = None  # the moves that this opens lead to turning up the card beneath it


def reason_for(position: Position, tap: Offer, then: Offer | None = None) -> Reason:
    """Say what a tap is for. `then` is the tap that is to follow, if that is decided."""
    move = tap.move
    if move == DRAW:
        return Reason(Aim.LOOKS if tap.draws else Aim.DRAWS)
    if position.turns_up(move):
        *others, most = sorted(position.hidden)
        source = position.source(move.card)
        longest = source is not None and position.hidden[source] == most > others[-1]
        return Reason(Aim.TURNS_UP_LONGEST if longest else Aim.TURNS_UP)
    from_stock = move.card in position.stock + position.waste
    if from_stock and move.to != HOME and _scores_by_column(position, move.card):
        return Reason(Aim.VIA_COLUMN)
    opened = _opened(position, tap)
    opened = [one for one in opened if one == then] or opened
    for depth in range(_LONGEST_CHAIN):
        for one in opened:
            if (goal := _goal(after(position, tap), one, depth)) is not None:
                return Reason(_opening(position, tap, one), one.move.card, goal)
    if move.to == HOME and is_safe(position, move.card):
        return Reason(Aim.NOT_NEEDED)
    if opened:
        return Reason(_opening(position, tap, opened[0]), opened[0].move.card)
    if from_stock:
        costly = position.rules.passes or position.rules.points.recycle
        last = move.card == (position.waste + position.stock)[-1]
        return Reason(Aim.IN_PASSING if costly and not (tap.recycles or last) else Aim.FROM_STOCK)
    if move.to == HOME:
        return Reason(Aim.BUILDS_HOME)
    emptied = after(position, tap).columns.count(b"") > position.columns.count(b"")
    return Reason(Aim.EMPTIES if emptied else Aim.PREPARES)


def useful_taps(position: Position) -> list[Offer]:
    """List the card moves that a board offers, less take-backs and moves of part of a run."""

    def is_useful(tap: Offer) -> bool:
        source = position.source(tap.move.card)
        if source is None or source >= HOME or tap.move.to == HOME:
            return source != HOME
        return position.columns[source][position.hidden[source]] == tap.move.card

    return [*filter(is_useful, offers(position)), *stock_offers(position)]


def _scores_by_column(position: Position, card: Card) -> bool:
    return position.goes_home(card) and bool(position.rules.points.waste_to_column)


def _opened(position: Position, tap: Offer) -> list[Offer]:
    """List the useful taps of other cards that a tap makes possible. It must show no card."""
    before = {(one.move.card, one.move.to == HOME) for one in useful_taps(position)}
    # A card that can safely go home is in no need of a place.
    before |= {(card, False) for card, home in before if home and is_safe(position, card)}
    return [
        one
        for one in useful_taps(after(position, tap))
        if one.move.card != tap.move.card and (one.move.card, one.move.to == HOME) not in before
    ]


def _goal(position: Position, tap: Offer, depth: int) -> Card | None:
    """Find a card that this tap, or `depth` more that it opens, moves off a face-down one."""
    if position.turns_up(tap.move):
        return tap.move.card
    following = [one for one in _opened(position, tap) if not one.recycles] if depth else []
    goals = (_goal(after(position, tap), one, depth - 1) for one in following)
    return next((goal for goal in goals if goal is not None), None)


def _opening(position: Position, tap: Offer, opened: Offer) -> Aim:
    """Tell what the card of an opened tap lacked before `tap` was made."""
    card, home = opened.move.card, opened.move.to == HOME
    fitted = position.goes_home(card) if home else card in takers(position.columns)
    if fitted and card in after(position, tap).waste[-1:]:
        return Aim.UNCOVERS
    if card in position.stock + position.waste and card not in presses_to(position):
        return Aim.REACHES
    if home:
        return Aim.FREES
    return Aim.EMPTIES_FOR if opened.onto is None else Aim.MAKES_PLACE
