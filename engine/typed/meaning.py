"""The moves that a request stands for in a position.

`unseen` is the cards that whoever typed it may not use. No answer here depends on where they lie.
"""

from engine.cards import RANK_LABELS, Card, card_of, rank
from engine.choices import look_through, move_name, offer_of, offered_moves
from engine.errors import AmbiguousMove, IllegalMove, MoveError, UnreadableMove
from engine.faults import Name, TypingFault
from engine.moves import DRAW, HOME, Move
from engine.phrases import Either, Field, named
from engine.position import WASTE, Position, not_in_view
from engine.stock import has_unseen_stock, presses_to
from engine.typed.grammar import Column, Draws, Look, Pile, Place, Rank, Request

_RANK_NAMES = {1: Name.ACE, 11: Name.JACK, 12: Name.QUEEN, 13: Name.KING}


def moves_for(requests: list[Request], position: Position, unseen: frozenset[Card]) -> list[Move]:
    """The moves of the one reading that can be played.

    Raises a MoveError, except for draws that the rules refuse: playing them tells that.
    """
    found: list[list[Move]] = []
    refusal: MoveError | None = None
    for request in requests:
        try:
            found.append(_moves(request, position, unseen))
        except MoveError as error:
            refusal = refusal or error
    if not found:
        raise refusal or UnreadableMove(TypingFault.UNREADABLE.of())
    if found[0] != found[-1]:
        raise _ambiguous(position, [moves[-1] for moves in found])
    return found[0]


def _moves(request: Request, position: Position, unseen: frozenset[Card]) -> list[Move]:
    if isinstance(request, Look):
        return _look(position)
    if isinstance(request, Draws):
        return [DRAW] * _presses(request, position, unseen)
    draws = []
    if request.from_stock and isinstance(request.source, int):
        draws = [DRAW] * _presses_to(request.source, position, unseen)
        position = position.play_all(draws)
    if request.or_rank is not None:
        _check_no_such_card(request.or_rank, position, unseen)
    cards = _cards(request.source, position, unseen)
    if request.target is None:
        moves = _best_spots(cards, position, unseen, back=request.source is Pile.HOME)
    else:
        moves = _moves_to(_targets(request.target, position, unseen), cards, position)
    if len(moves) > 1:
        raise _ambiguous(position, moves)
    return draws + moves


def _ambiguous(position: Position, moves: list[Move]) -> AmbiguousMove:
    names = tuple(move_name(offer_of(position, move)) for move in moves)
    return AmbiguousMove(TypingFault.AMBIGUOUS.of(choices=Either(names)))


def _check_no_such_card(number: int, position: Position, unseen: frozenset[Card]) -> None:
    """Refuse a lone column number if it could also be a card that is in view."""
    face_up = position.columns[number - 1][position.hidden[number - 1] :]
    for card in filter(Rank(number).fits, range(52)):
        in_view = card not in unseen and position.source(card) not in (None, HOME)
        if in_view and [*face_up] != [card]:  # otherwise both readings are the same
            raise AmbiguousMove(TypingFault.COLUMN_OR_CARD.of(column=number))


def _look(position: Position) -> list[Move]:
    if look := look_through(position):
        return [*look.moves]
    fault = TypingFault.LAST_PASS if has_unseen_stock(position) else TypingFault.ALL_SEEN
    raise IllegalMove(fault.of())


def _presses(request: Draws, position: Position, unseen: frozenset[Card]) -> int:
    count, of_cards, card, recycles = request
    draw = position.rules.draw
    if recycles and position.stock:
        raise IllegalMove(TypingFault.STOCK_NOT_EMPTY.of())
    if card is not None and card not in unseen | position.unseen():
        raise AmbiguousMove(TypingFault.CARD_OR_DRAWS.of(card=named(card), n=count))
    if of_cards is None and count == draw == 3:
        raise AmbiguousMove(TypingFault.CARDS_OR_DRAWS.of())
    if of_cards and count % draw:
        raise IllegalMove(TypingFault.ODD_COUNT.of())
    return count // draw if of_cards else count


def _presses_to(card: Card, position: Position, unseen: frozenset[Card]) -> int:
    if card in unseen or card in position.unseen():
        raise not_in_view(card)
    presses = presses_to(position).get(card)
    if card not in position.waste + position.stock:
        fault = TypingFault.NOT_IN_STOCK
    elif presses is None:
        gone = position.recycles_left == 0 and card in position.waste
        fault = TypingFault.NO_PASS_FOR_IT if gone else TypingFault.OUT_OF_REACH
    elif presses and has_unseen_stock(position):
        fault = TypingFault.PASSES_UNSEEN
    else:
        return presses
    raise IllegalMove(fault.of(card=named(card)))


def _cards(source: Place, position: Position, unseen: frozenset[Card]) -> list[Card]:
    """The cards that the first half of a move may mean."""
    if isinstance(source, int):
        if source in unseen:
            raise not_in_view(source)
        seen_before = source not in position.unseen() and source not in position.fan
        if seen_before and source in position.stock + position.waste:
            raise IllegalMove(TypingFault.NEEDS_DRAWING.of(card=named(source)))
        return [source]
    if isinstance(source, Rank):
        fitting = filter(source.fits, range(52))
        cards = [c for c in fitting if c not in unseen and position.source(c) is not None]
        empty = TypingFault.NO_SUCH_RANK.of(rank=_rank_name(source.rank))
    elif isinstance(source, Column):
        n = _index(source)
        cards = list(position.columns[n][position.hidden[n] :])
        empty = TypingFault.COLUMN_EMPTY.of(column=n + 1)
    elif source is Pile.WASTE:
        cards, empty = list(position.waste[-1:]), TypingFault.WASTE_EMPTY.of()
    else:
        cards = [card_of(height, s) for s, height in enumerate(position.foundations) if height]
        empty = TypingFault.HOME_EMPTY.of()
    if not cards:
        raise IllegalMove(empty)
    if not unseen.isdisjoint(cards):
        raise IllegalMove(TypingFault.TOO_SOON.of())
    return cards


def _targets(target: Place, position: Position, unseen: frozenset[Card]) -> list[int]:
    """The piles that the second half may mean: one, unless it is only a rank."""
    columns = position.columns
    if isinstance(target, int):
        return [_pile_under(target, position, unseen)]
    if isinstance(target, Rank):
        ends = {n: pile[-1] for n, pile in enumerate(columns) if pile and pile[-1] not in unseen}
        if fitting := [n for n, card in ends.items() if target.fits(card)]:
            return fitting
        raise IllegalMove(TypingFault.NO_SUCH_END.of())
    if isinstance(target, Column):
        n = _index(target)
        if not unseen.isdisjoint(columns[n][-1:]):
            raise IllegalMove(TypingFault.TOO_SOON.of())
        return [n]
    if target is Pile.HOME:
        return [HOME]
    if b"" not in columns:
        raise IllegalMove(TypingFault.NO_EMPTY_COLUMN.of())
    return [columns.index(b"")]


def _pile_under(card: Card, position: Position, unseen: frozenset[Card]) -> int:
    pile = None if card in unseen else position.source(card)
    if pile is None:
        raise not_in_view(card)
    if pile == WASTE:
        raise IllegalMove(TypingFault.ONTO_WASTE.of(card=named(card)))
    if pile != HOME and position.columns[pile][-1] != card:
        raise IllegalMove(TypingFault.ONTO_COVERED.of(card=named(card)))
    return pile


def _index(column: Column) -> int:
    if 11 <= column.number <= 13:
        raise UnreadableMove(TypingFault.COLUMN_OR_COURT.of(column=column.number))
    if not 1 <= column.number <= 7:
        raise UnreadableMove(TypingFault.NO_COLUMN.of(column=column.number))
    return column.number - 1


def _moves_to(targets: list[int], cards: list[Card], position: Position) -> list[Move]:
    legal = position.legal_moves()
    moves = [Move(card, to) for card in cards for to in targets if Move(card, to) in legal]
    if moves:
        return moves
    to = targets[0]
    if len(cards) == 1:
        position.play(Move(cards[0], to))  # raises with the exact reason
    if to == HOME:
        raise IllegalMove(TypingFault.NONE_GO_HOME.of(cards=named(*cards)))
    raise IllegalMove(TypingFault.NONE_GO_THERE.of(cards=named(*cards), column=to + 1))


def _best_spots(
    cards: list[Card], position: Position, unseen: frozenset[Card], back: bool
) -> list[Move]:
    """For each card that can move: home if it may, or else the leftmost column that takes it."""
    best: dict[Card, Move] = {}
    for move in offered_moves(position):
        if (
            move.card in cards
            and (back or position.source(move.card) != HOME)
            and (move.to == HOME or unseen.isdisjoint(position.columns[move.to][-1:]))
        ):
            best.setdefault(move.card, move)
    if best:
        return list(best.values())
    if len(cards) > 1:
        raise IllegalMove(TypingFault.NONE_CAN_MOVE.of(cards=named(*cards)))
    card = cards[0]
    if position.source(card) is None:
        position.play(Move(card, HOME))  # raises with the exact reason
    if position.source(card) == HOME and not back:
        raise IllegalMove(TypingFault.IS_HOME.of(card=named(card), rank=_rank_name(rank(card))))
    raise IllegalMove(TypingFault.CANNOT_MOVE.of(card=named(card)))


def _rank_name(number: int) -> Field:
    return _RANK_NAMES[number].of() if number in _RANK_NAMES else RANK_LABELS[number - 1]
