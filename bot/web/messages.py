"""What the server sends. `static/types.js` describes the same shapes for the page.

None is changed once it is made, apart from `Update`. Frozen ones take three times as long to make.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from engine.cards import Card

PROTOCOL = 2
"""Raise this, and connection.js's, when a page left open across an upgrade could not go on."""

Ask: TypeAlias = Mapping[str, str | int]
"""What a button sends back: `do`, and the fields of what it names."""


class Tone(StrEnum):
    PLAIN = ""
    PRIMARY = "primary"
    DANGER = "danger"
    HINTED = "hinted"  # a hint points to this button, and so to no pile


@dataclass
class Button:
    label: str
    ask: Ask
    tone: Tone = Tone.PLAIN
    enabled: bool = True


@dataclass
class Field:
    name: str
    label: str
    value: str
    options: Sequence[tuple[str, str]] = ()  # value, label; none makes it a line of text


@dataclass
class Row:
    cells: Sequence[str]
    own: bool = False


@dataclass
class Image:
    source: str
    alt: str


@dataclass
class Panel:
    title: str
    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()  # the first is sent with the fields' values
    rows: Sequence[Row] = ()
    fields: Sequence[Field] = ()
    notes: Sequence[str] = ()
    picture: Image | None = None
    live: str = ""  # while it is open, a later panel of this name takes its place


@dataclass
class Arrow:
    card: Card | None
    pile: int


@dataclass
class StockMove:
    card: Card
    pile: int
    presses: int
    label: str
    cost: str


@dataclass
class Tray:
    reachable: Sequence[Card]
    moves: Sequence[StockMove]


@dataclass
class Clock:
    seconds: float
    runs_for: float


Placing: TypeAlias = tuple[Card, Card | None, int | None]
"""A card, the card that it may lie on, and the pile, where None is any column."""


@dataclass
class Board:
    game: int
    version: int
    taps: int
    outcome: str
    piles: Sequence[Sequence[Card | None]]
    placings: Sequence[Placing]
    draw: int
    recycles: int | None
    recycle_cost: str
    tray: Tray | None
    theme: str
    title: str
    figures: Sequence[str]
    lesson: bool
    clock: Clock | None
    tools: Sequence[str]
    prompts: Sequence[Button]
    result: Panel | None


@dataclass
class Banner:
    parts: Sequence[str] = ()
    panel: Panel | None = None  # what a tap on it opens
    ask: Ask | None = None  # or else asks


@dataclass
class Update:
    answers: int | None = None
    outdated: bool = False
    refused: bool = False  # the note says why
    now: float | None = None  # the server's clock, which countdowns follow
    board: Board | None = None
    banner: Banner | None = None
    note: str = ""
    spoken: str = ""
    arrow: Arrow | None = None
    panel: Panel | None = None
    renewed: Panel | None = None  # replaces the open panel of the same name, and opens none
    wording: Mapping[str, object] | None = None  # when the page has another language's


class Then(StrEnum):
    RETRY = "retry"
    SIGN_IN = "sign in"
    STOP = "stop"


class Closing(Exception):
    """The socket's last message: why it closes, and what the page should do then."""

    def __init__(self, refusal: str, then: Then) -> None:
        super().__init__(refusal)
        self.refusal, self.then = refusal, then
