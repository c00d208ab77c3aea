"""The visible position in words. It is worded at every tap, so card names are kept."""

from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.words.languages import Language
from bot.words.markup import PLAIN
from bot.words.saying import Reader, reader, say, say_as, say_count, speaking
from engine.cards import RANK_LABELS, Card, label
from engine.view import View

MAX_ALT_TEXT = 1024


class _Length(IntEnum):
    FULL = auto()  # 10 of hearts
    SHORT = auto()  # 10 hearts
    SIGNS = auto()  # 10♥


class _Names(NamedTuple):
    cards: tuple[str, ...]
    foundations: tuple[str, ...]  # by top card
    comma: str

    def listed(self, cards: Iterable[Card]) -> str:
        return self.comma.join([self.cards[card] for card in cards])


def card_name(card: Card) -> str:
    """As a screen reader should say it: "Ace of clubs"."""
    return _names(reader().language, _Length.FULL).cards[card]


def rank_names() -> tuple[str, ...]:
    """Name the ranks, from the Ace up."""
    return (
        say_as("rank", "Ace"),
        *RANK_LABELS[1:10],
        say_as("rank", "Jack"),
        say_as("rank", "Queen"),
        say_as("rank", "King"),
    )


def board_text(view: View, tray: bool) -> str:
    """A line for each pile, for screen readers."""
    return "\n".join(_lines(view, tray, _Length.FULL))


def alt_text(view: View, tray: bool, limit: int = MAX_ALT_TEXT) -> str:
    """The whole visible position in at most `limit` characters, with shorter names if it must."""
    with speaking(markup=PLAIN):
        for length in _Length:
            text = " ".join(_lines(view, tray, length))
            if len(text) <= limit:
                return text
    return text[: limit - 1] + "…"


def _lines(view: View, tray: bool, length: _Length) -> list[str]:
    if view.won:
        return [say("The game is won: all 52 cards are on the foundations.")]
    who = reader()
    names = _names(who.language, length)
    lines = [
        _stock(who, view.stock, view.recycles_left),
        _waste(view, names),
        _foundations(who, view.foundations),
    ]
    for number, (down, pile) in enumerate(zip(view.hidden, view.face_up, strict=True), 1):
        lines.append(_column(who, length, number, down, pile))
    return lines + _tray(view, names) if tray else lines


def _tray(view: View, names: _Names) -> list[str]:
    """It comes last, since the columns matter more to someone who listens."""
    lines = []
    if len(view.waste_cards) > len(view.fan):
        cards = names.listed(view.waste_cards)
        lines.append(say("The waste, from the bottom: {cards}.", cards=cards))
    if view.seen_stock:
        lines.append(
            say("The stock, in drawing order: {cards}.", cards=names.listed(view.seen_stock))
        )
    # The waste's top is in reach without drawing.
    others = view.seen_stock + view.waste_cards[:-1]
    if view.draw > 1 and (reached := [card for card in others if card in view.reachable]):
        lines.append(say("Cards you can get to by drawing: {cards}.", cards=names.listed(reached)))
    return lines


@lru_cache(maxsize=1024)
def _stock(_: Reader, size: int, left: int | None) -> str:
    cards = _size(size)
    if left is None:
        return say("Stock: {cards}.", cards=cards)
    if not left:
        return say("Stock: {cards}, no recycles left.", cards=cards)
    return say_count(
        "Stock: {cards}, {n} recycle left.", "Stock: {cards}, {n} recycles left.", left, cards=cards
    )


def _waste(view: View, names: _Names) -> str:
    cards = _size(view.waste)
    match [names.cards[card] for card in reversed(view.fan)]:
        case [top]:
            return say("Waste: {cards}, {top} on top.", cards=cards, top=top)
        case [top, second]:
            return say(
                "Waste: {cards}, {top} on top, over {second}.", cards=cards, top=top, second=second
            )
        case [top, second, third]:
            return say(
                "Waste: {cards}, {top} on top, over {second} and {third}.",
                cards=cards,
                top=top,
                second=second,
                third=third,
            )
    return say("Waste: empty.")


def _size(cards: int) -> str:
    return say_count("{n} card", "{n} cards", cards) if cards else say_as("the stock", "empty")


@lru_cache(maxsize=1024)
def _foundations(who: Reader, heights: tuple[int, ...]) -> str:
    names = _names(who.language, _Length.FULL)
    piles = [names.foundations[(n - 1) * 4 + suit] for suit, n in enumerate(heights) if n]
    if not piles:
        return say("Foundations: empty.")
    return say("Foundations: {piles}.", piles=names.comma.join(piles))


@lru_cache(maxsize=4096)  # a move changes two columns at most
def _column(who: Reader, length: _Length, number: int, down: int, pile: bytes) -> str:
    cards = _names(who.language, length).listed(pile)
    if not cards:
        return say("Column {column}: empty.", column=number)
    if not down:
        return say("Column {column}: {cards}.", column=number, cards=cards)
    return say_count(
        "Column {column}: {n} face down, {cards}.",
        "Column {column}: {n} face down, {cards}.",
        down,
        column=number,
        cards=cards,
    )


@lru_cache(maxsize=48)
def _names(language: Language, length: _Length) -> _Names:
    with speaking(language, PLAIN):
        ranks = rank_names()
        if length == _Length.SIGNS:
            cards = [label(card) for card in range(52)]
        else:
            suited = _full_names if length == _Length.FULL else _short_names
            cards = [name for rank in ranks for name in suited(rank)]
        foundations = [pile for rank in ranks for pile in _foundations_up_to(rank)]
        return _Names(tuple(cards), tuple(foundations), say_as("between cards in a list", ", "))


def _full_names(rank: str) -> tuple[str, ...]:
    return (
        say("{rank} of clubs", rank=rank),
        say("{rank} of diamonds", rank=rank),
        say("{rank} of hearts", rank=rank),
        say("{rank} of spades", rank=rank),
    )


def _short_names(rank: str) -> tuple[str, ...]:
    return (
        say_as("a card, as short as can be spoken", "{rank} clubs", rank=rank),
        say_as("a card, as short as can be spoken", "{rank} diamonds", rank=rank),
        say_as("a card, as short as can be spoken", "{rank} hearts", rank=rank),
        say_as("a card, as short as can be spoken", "{rank} spades", rank=rank),
    )


def _foundations_up_to(rank: str) -> tuple[str, ...]:
    return (
        say_as("a foundation's height", "clubs to {rank}", rank=rank),
        say_as("a foundation's height", "diamonds to {rank}", rank=rank),
        say_as("a foundation's height", "hearts to {rank}", rank=rank),
        say_as("a foundation's height", "spades to {rank}", rank=rank),
    )
