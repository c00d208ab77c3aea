"""A page: an answer as plain data, which chat shows as a message and the table as a dialog."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from bot.pages.actions import Action
from bot.pictures.picture import Picture
from bot.words.saying import say_as

T = TypeVar("T")
BLUE, GREY, GREEN, RED = 1, 2, 3, 4


class Button(NamedTuple):
    label: str
    action: Action
    style: int = GREY
    enabled: bool = True
    emoji: str = ""


class Row(NamedTuple):
    """One entry in a list, such as a player's line on a leaderboard."""

    text: str
    name: str = ""
    place: str = ""
    own: bool = False  # it is about the reader
    bar: str = ""  # a progress bar, which chat puts on a second line with the text


class Field(NamedTuple):
    """One input of a form. It fills the field `name` of the first button's action."""

    name: str
    label: str
    value: object = ""
    options: Mapping[Any, str] | None = None  # labels by value; with none it is a line of text


class Audience(Enum):
    PLAYER = auto()  # only whoever asked
    PUBLIC = auto()  # the channel, unless the player or the server has chosen private boards
    CHANNEL = auto()  # the channel, whatever the settings


@dataclass(slots=True)
class Page:
    title: str
    lines: list[str] = field(default_factory=list)
    buttons: Sequence[Sequence[Button]] = ()  # chat starts each group on a new row
    picture: Picture | None = None
    rows: Sequence[Row] = ()
    notes: list[str] = field(default_factory=list)  # small print
    fields: Sequence[Field] = ()  # shown at the table; in chat they are a command's options
    file: tuple[bytes, str] | None = None  # a download and its name, in chat only
    without_file: str = ""  # chat adds this line where Discord refuses the picture or the file
    audience: Audience = Audience.PLAYER
    in_place: bool = False  # in chat it replaces the message whose button was tapped
    boxed: bool = True  # chat sets the rows apart from the text


def notice(text: str, *buttons: Button, in_place: bool = False) -> Page:
    """Make a page that only tells the player something. The table shows just its text."""
    return Page("", [text], [buttons], in_place=in_place)


def with_own_row(
    listed: Sequence[T], own: T | None, near: Sequence[T], row_of: Callable[[T], Row]
) -> list[Row]:
    """Make the rows of a page of standings.

    If the reader's own is on another page, `near` has it, with those just above and below.
    """

    def rows(entries: Sequence[T]) -> list[Row]:
        return [row_of(one)._replace(own=one == own) for one in entries]

    others = [one for one in near if one not in listed]
    follows_on = bool(near) and near[0] in listed
    return [*rows(listed), *([Row("…")] if others and not follows_on else []), *rows(others)]


def paging(number: int, has_next: bool, turn_to: Callable[[int], Action]) -> list[Button]:
    """Make Previous and Next for page `number` of a list, unless that is its only page."""
    if number == 1 and not has_next:
        return []
    return [
        Button(say_as("page", "Previous"), turn_to(number - 1), enabled=number > 1),
        Button(say_as("page", "Next"), turn_to(number + 1), enabled=has_next),
    ]
