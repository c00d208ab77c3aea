"""Cards are the numbers 0 to 51, and a pile is `bytes`: small, hashable and frozen."""

from typing import TypeAlias

Card: TypeAlias = int

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE, KING = 1, 13


def card_of(rank: int, suit: int) -> Card:
    """The card of a rank (1 to 13) and a suit (an index into SUITS)."""
    return (rank - 1) * 4 + suit


def rank(card: Card) -> int:
    return card // 4 + 1


def suit(card: Card) -> int:
    return card % 4


def foundation(suit: int, height: int) -> range:
    """The cards on it, from the Ace up."""
    return range(suit, height * 4, 4)


def is_red(card: Card) -> bool:
    return card % 4 in (1, 2)


def stacks_on(card: Card, parent: Card) -> bool:
    """Whether `card` may lie on `parent` in a column."""
    return parent // 4 == card // 4 + 1 and is_red(card) != is_red(parent)


def code(card: Card) -> str:
    """The stored form: `TH`."""
    return RANKS[card // 4] + SUITS[card % 4]


def label(card: Card) -> str:
    """The shown form: `10♥`."""
    return RANK_LABELS[card // 4] + SUIT_SYMBOLS[card % 4]


BY_CODE: dict[str, Card] = {code(card): card for card in range(52)}
