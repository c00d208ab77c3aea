"""Moves as people type them."""

import re
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from engine.cards import RANK_NAMES, Card, card_of, label, rank
from engine.choices import Offer, move_label, offer_of, offered_moves, offers
from engine.errors import AmbiguousMove, IllegalMove, MoveError, UnreadableMove
from engine.moves import DRAW, HOME, Move
from engine.position import WASTE, Position, not_in_view
from engine.spelling import CARD, RANK, RANK_BY_WORD, read_card, simplify

MAX_TYPED = 4000

_DRAW_WORDS = {"d", "draw", "deal", "stock", "recycle", "redeal"}
_ARROW = re.compile(r"[-–—=]*>|[→➡⇒⟶➔➜]|:arrow_right:")
_COLUMN = r"(?:(?:column|col) ?)?[0-9]{1,2}"
_HOME = r"foundations?|home|f"
_MOVE = re.compile(
    rf"(?:(?:move|play) )?(?:the )?(?P<source>{CARD}|{_COLUMN}(?![0-9])|waste|w|{_HOME}|{RANK})"
    rf"(?: ?(?:(?:onto|to|on|>) ?)?(?:the |an? )?"
    rf"(?P<target>{CARD}|{_COLUMN}|{_HOME}|empty(?: column)?))?[.!]?"
)
_EXAMPLES = "Try 7h 8s, 7h 3, as home, w 3, 2 5 or draw."
_TOO_SOON = "It needs a card that an earlier move would turn up. Send those moves first."


def read_moves(text: str, position: Position, *, peek: bool = False) -> list[Move]:
    """The legal moves that `text` names, in order. Raises a MoveError for the first bad one.

    A refused list changes nothing, so it could be used to probe for hidden cards. No move may
    therefore use a card that is unseen in `position`, unless `peek` says that the deck is no
    secret from whoever typed it. Even then a refusal names no such card.
    """
    if len(text) > MAX_TYPED:
        raise UnreadableMove(f"Typed moves take at most {MAX_TYPED:,} characters at a time.")
    parts = [part.strip() for part in re.split(r"[,;\r\n，；]", text) if simplify(part)]
    if not parts:
        raise UnreadableMove(f"No move was given. {_EXAMPLES}")
    unseen = position.unseen()
    moves = []
    for number, part in enumerate(parts, 1):
        try:
            moves.append(_read_move(part, position, unseen, peek))
        except MoveError as error:
            raise type(error)(error.reason, number, part) from None
        position = position.play(moves[-1])
    return moves


def _read_move(text: str, position: Position, unseen: frozenset[Card], peek: bool) -> Move:
    if not peek:
        return _resolve(text, position, unseen)
    try:
        return _resolve(text, position, frozenset())
    except MoveError as error:
        if any(label(card) in error.reason and label(card) not in text for card in unseen):
            _resolve(text, position, unseen)
        raise


def _resolve(text: str, position: Position, unseen: frozenset[Card]) -> Move:
    simple = " ".join(_ARROW.sub(" > ", simplify(text)).split())
    if simple.rstrip(".!") in _DRAW_WORDS:
        position.play(DRAW)
        return DRAW
    found = _MOVE.fullmatch(simple)
    if found is None:
        raise UnreadableMove(f"I can't read that as a move. {_EXAMPLES}")
    source, target = found["source"], found["target"]
    cards = _cards(source, position, unseen)
    if target is None:
        moves = _best_spots(cards, position, unseen, back=bool(re.fullmatch(_HOME, source)))
    else:
        to = _target(target, position, unseen)
        legal = position.legal_moves()
        moves = [Move(card, to) for card in cards if Move(card, to) in legal]
        if not moves:
            if len(cards) == 1:
                position.play(Move(cards[0], to))  # raises with the exact reason
            where = "home" if to == HOME else f"to column {to + 1}"
            raise IllegalMove(f"None of {', '.join(map(label, cards))} can go {where}.")
    if len(moves) > 1:
        choices = " or ".join(move_label(position, move) for move in moves)
        raise AmbiguousMove(f"That is ambiguous: it could be {choices}.")
    return moves[0]


def _cards(source: str, position: Position, unseen: frozenset[Card]) -> list[Card]:
    """The cards that the first half of a move may mean."""
    if (card := read_card(source)) is not None:
        if card in unseen:
            raise not_in_view(card)
        return [card]
    if source in ("w", "waste"):
        cards, empty = list(position.waste[-1:]), "The waste is empty."
    elif re.fullmatch(_HOME, source):
        cards = [card_of(height, s) for s, height in enumerate(position.foundations) if height]
        empty = "The foundations are empty."
    elif source in RANK_BY_WORD and source not in ("2", "3", "4", "5", "6", "7"):
        wanted = RANK_BY_WORD[source]
        suited = (card_of(wanted, s) for s in range(4))
        cards = [c for c in suited if c not in unseen and position.source(c) is not None]
        empty = f"No {RANK_NAMES[wanted - 1]} can be picked up."
    else:
        n = _column(source)
        cards, empty = list(position.columns[n][position.hidden[n] :]), f"Column {n + 1} is empty."
    if not cards:
        raise IllegalMove(empty)
    if not unseen.isdisjoint(cards):
        raise IllegalMove(_TOO_SOON)
    return cards


def _target(target: str, position: Position, unseen: frozenset[Card]) -> int:
    if re.fullmatch(_HOME, target):
        return HOME
    if target.startswith("empty"):
        if b"" not in position.columns:
            raise IllegalMove("No column is empty.")
        return position.columns.index(b"")
    card = read_card(target)
    if card is None:
        n = _column(target)
        if not unseen.isdisjoint(position.columns[n][-1:]):
            raise IllegalMove(_TOO_SOON)
        return n
    pile = None if card in unseen else position.source(card)
    if pile is None:
        raise not_in_view(card)
    if pile == WASTE:
        raise IllegalMove(f"{label(card)} is on the waste, and nothing goes there.")
    if pile != HOME and position.columns[pile][-1] != card:
        raise IllegalMove(f"{label(card)} is covered by other cards.")
    return pile


def _column(text: str) -> int:
    number = int(re.sub(r"[^0-9]", "", text))
    if not 1 <= number <= 7:
        raise UnreadableMove(f"There is no column {number}: they are 1 to 7.")
    return number - 1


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
        raise IllegalMove(f"None of {', '.join(map(label, cards))} has anywhere to go.")
    card = cards[0]
    if position.source(card) is None:
        position.play(Move(card, HOME))  # raises with the exact reason
    if position.source(card) == HOME and not back:
        name = RANK_NAMES[rank(card) - 1]
        raise IllegalMove(f"{label(card)} is home. To take that {name} back, name a column.")
    raise IllegalMove(f"{label(card)} has nowhere to go.")


class Command(StrEnum):
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    NEXT = auto()
    FINISH = auto()


def read_command(text: str) -> Command | None:
    """The button that the whole text names, if it names one."""
    word = simplify(text).rstrip(".!")
    return next((command for command in Command if command == word), None)


class Completion(NamedTuple):
    before: str  # the moves typed so far, ending in a comma and a space
    offer: Offer
    value: str  # those moves and this one, as `read_moves` takes them


def completions(typed: str, position: Position) -> list[Completion]:
    """The legal moves that fit what is being typed, after any moves typed before it."""
    start, unseen = position, position.unseen()
    *done, begun = re.split(r"[,;]", typed)
    before = "".join(f"{part.strip()}, " for part in done if part.strip())
    if before:
        try:
            position = position.play_all(read_moves(before, position))
        except MoveError:
            return []
    # The earlier moves are not made yet, so whatever they would turn up stays unnamed.
    shown = [
        offer for offer in offers(position) if unseen.isdisjoint((offer.move.card, offer.onto))
    ]
    if position.can_draw:
        shown.append(offer_of(position, DRAW))
    meant = []
    with suppress(MoveError):
        meant = read_moves(before + begun, start)[-1:] if begun.strip() else []
    wanted = simplify(begun).replace(" ", "")
    found = []
    for offer in shown:
        move = offer.move
        spellings = (simplify(move_label(position, move)).replace("→", ""), simplify(str(move)))
        if move in meant or any(s.replace(" ", "").startswith(wanted) for s in spellings):
            found.append(Completion(before, offer, before + str(move)))
    return found
