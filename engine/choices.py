"""The taps offered to a player, in order."""

from typing import NamedTuple

from engine.cards import Card
from engine.faults import Name
from engine.moves import DRAW, HOME, Move
from engine.phrases import Phrase, named
from engine.position import WASTE, Position, takers
from engine.stock import has_unseen_stock, presses_to, presses_to_end


class Offer(NamedTuple):
    """One tap that a board offers. It holds no unseen card.

    With `draws`, it is a stock move, or Look through if `move` is DRAW as well.
    """

    move: Move
    onto: Card | None = None  # the column's top card
    draws: int = 0  # presses of the stock that come first
    recycles: bool = False
    cost: int = 0  # what its recycle or take-back is listed at, 0 or less
    paid: int = 0  # what its recycle really takes, since most scores stop at 0
    spends: tuple[int, int] | None = None  # the pass that it starts, and the limit if there is one

    @property
    def presses(self) -> int:
        """How often it presses the stock in all."""
        return self.draws + (self.move == DRAW)

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*[DRAW] * self.draws, self.move)


def offer_of(position: Position, move: Move, draws: int = 0) -> Offer:
    """The tap that presses the stock `draws` times and then makes a legal move."""
    rules = position.rules
    onto = None
    if move != DRAW and move.to != HOME and position.columns[move.to]:
        onto = position.columns[move.to][-1]
    if position.can_draw and draws + (move == DRAW) > presses_to_end(position):
        cost = rules.points.recycle
        paid = position.scored(cost) - position.score
        spends = (position.recycles + 2, rules.passes) if rules.passes else None
        return Offer(move, onto, draws, True, cost, paid, spends)
    taken_back = move != DRAW and position.source(move.card) == HOME
    return Offer(move, onto, draws, cost=rules.points.take_back if taken_back else 0)


def offers(position: Position) -> list[Offer]:
    return [offer_of(position, move) for move in offered_moves(position)]


def stock_offers(position: Position) -> list[Offer]:
    """Each place for each card that drawing reaches past no unseen card, soonest first."""
    if has_unseen_stock(position):
        return []
    columns = position.columns
    places = takers(columns)
    found = []
    for card, draws in presses_to(position).items():
        if draws:
            fits = places.get(card, [])
            if fits and not columns[fits[0]]:
                fits = fits[:1]
            for to in [HOME, *fits] if position.goes_home(card) else fits:
                found.append(offer_of(position, Move(card, to), draws))
    return found


def look_through(position: Position) -> Offer | None:
    """Draw to the end and recycle, while that would show a new card."""
    if not has_unseen_stock(position) or position.recycles_left == 0:
        return None
    return offer_of(position, DRAW, presses_to_end(position))


def free_look(position: Position) -> Offer | None:
    """Look through, if it costs no point and no pass, and puts no card out of reach."""
    look = look_through(position)
    if look is None or look.paid or look.spends or len(position.waste) % position.rules.draw:
        return None
    return look


def offered_moves(position: Position) -> list[Move]:
    """One move for each button: those that turn up a card first, take-backs last.

    Several empty columns count as the leftmost, and a King at the bottom stays where it is.
    """
    columns = position.columns
    first_empty = columns.index(b"") if b"" in columns else None
    ordered = []
    for move in position.legal_moves():
        if move == DRAW:
            continue
        source = position.source(move.card)
        assert source is not None
        depth = columns[source].index(move.card) if source < HOME else None
        if move.to != HOME and not columns[move.to] and (move.to != first_empty or depth == 0):
            continue
        if depth and depth == position.hidden[source]:
            order = (0, -depth)
        elif move.to == HOME:
            order = (1, 0)
        elif source == WASTE:
            order = (2, 0)
        elif source == HOME:
            order = (4, 0)
        else:
            order = (3, bool(depth))
        ordered.append((order, move.card, move.to != HOME, move))
    return [entry[-1] for entry in sorted(ordered)]


def move_name(offer: Offer) -> Phrase:
    """A card and its place: `7♥ → 8♠`, `A♠ → home` or `K♦ → empty`."""
    card = named(offer.move.card)
    if offer.move.to == HOME:
        return Name.TO_HOME.of(card=card)
    if offer.onto is None:
        return Name.TO_EMPTY.of(card=card)
    return Name.ONTO_CARD.of(card=card, onto=named(offer.onto))
