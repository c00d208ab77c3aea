"""A message as a code and typed fields, so that any screen can word it in any language."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from engine.cards import Card, label


def translatable(message: str) -> str:
    """Marks a template for the catalogue of translations."""
    return message


class Template(Enum):
    """A member is the code, and its value is the English, with `{fields}`."""

    def of(self, **fields: "Field") -> "Phrase":
        return Phrase(self, fields)


@dataclass(frozen=True, slots=True)
class Quoted:
    """What someone typed."""

    text: str

    @property
    def short(self) -> str:
        shown = "".join(letter if letter.isprintable() else " " for letter in self.text[:30])
        return shown + ("…" if len(self.text) > 30 else "")

    def __str__(self) -> str:
        return f'"{self.short}"'


@dataclass(frozen=True, slots=True)
class Cards:
    cards: tuple[Card, ...]
    between: str = ", "

    def __str__(self) -> str:
        return self.between.join(map(label, self.cards))


def named(*cards: Card) -> Cards:
    return Cards(cards)


@dataclass(frozen=True, slots=True)
class Either:
    choices: "tuple[Field, ...]"

    def __str__(self) -> str:
        return " or ".join(map(str, self.choices))


@dataclass(frozen=True, slots=True)
class Phrase:
    """`str()` gives the English."""

    code: Template
    fields: "Mapping[str, Field]"

    def __str__(self) -> str:
        shown = {name: f"{v:,}" if isinstance(v, int) else v for name, v in self.fields.items()}
        return str(self.code.value).format_map(shown)


Field: TypeAlias = int | str | Quoted | Cards | Either | Phrase
"""A bare `str` is notation, the same in every language."""


def cards_in(field: Field) -> Iterator[Card]:
    """Every card that a field names."""
    match field:
        case Cards(cards):
            yield from cards
        case Either(choices):
            yield from (card for choice in choices for card in cards_in(choice))
        case Phrase(fields=fields):
            yield from (card for inner in fields.values() for card in cards_in(inner))
