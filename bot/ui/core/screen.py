"""A message as plain data, and its form for discord.py."""

import io
import random
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.ui.core.ids import Action
from bot.ui.core.library import Components
from bot.words.languages import Language
from bot.words.saying import reader

BLUE, GREY, GREEN, RED = 1, 2, 3, 4
ROW, ROWS, MOST_OPTIONS, MOST_TEXT, MOST_DETAILS = 5, 5, 25, 2000, 4096

Editor = Callable[["Screen"], Awaitable[None]]
"""Changes an answer later. It does nothing once its token is too old or the message is gone."""


class Button(NamedTuple):
    label: str
    action: Action
    style: int = GREY
    enabled: bool = True
    emoji: str = ""

    def payload(self) -> dict[str, Any]:
        data = {"type": 2, "style": self.style, "label": self.label, "custom_id": self.action.id}
        if not self.enabled:
            data["disabled"] = True
        if self.emoji:
            data["emoji"] = {"name": self.emoji}
        return data


class Link(NamedTuple):
    label: str
    url: str

    def payload(self) -> dict[str, Any]:
        return {"type": 2, "style": 5, "label": self.label, "url": self.url}


class Select(NamedTuple):
    """The chosen value becomes the last field of the action."""

    placeholder: str
    action: Action
    options: Sequence[tuple[str, str]]  # label, value
    chosen: str | None = None  # the value that it shows

    def payload(self) -> dict[str, Any]:
        return {
            "type": 3,
            "custom_id": self.action.id,
            "placeholder": self.placeholder,
            "options": [
                {"label": label, "value": value}
                | ({"default": True} if value == self.chosen else {})
                for label, value in self.options
            ],
        }


class Picker(NamedTuple):
    """A select that Discord fills with the server's channels or roles. It can be cleared."""

    placeholder: str
    action: Action
    chosen: Sequence[int]
    channel_types: Sequence[discord.ChannelType] = ()  # with none, it offers roles
    most: int = 1

    def payload(self) -> dict[str, Any]:
        kind = "channel" if self.channel_types else "role"
        data: dict[str, Any] = {
            "type": 8 if self.channel_types else 6,
            "custom_id": self.action.id,
            "placeholder": self.placeholder,
            "min_values": 0,
            "max_values": self.most,
            "default_values": [{"id": str(one), "type": kind} for one in self.chosen],
        }
        if self.channel_types:
            data["channel_types"] = [one.value for one in self.channel_types]
        return data


Row = Sequence[Button | Link | Select | Picker]


class Attachment(NamedTuple):
    data: bytes
    name: str
    alt: str | None = None

    def file(self) -> discord.File:
        # Clients cache by name, so a second picture under the first one's would not show.
        stem, _, extension = self.name.partition(".")
        name = f"{stem}-{random.randbytes(5).hex()}.{extension}"
        return discord.File(io.BytesIO(self.data), name, description=self.alt and self.alt[:1024])


@dataclass(slots=True)
class Screen:
    text: str
    rows: Sequence[Row] = ()
    attachment: Attachment | None = None
    details: str = ""  # an embed, for lists too long for a message's own text
    private: bool = True  # if not, a player's or a server's settings can still make it so
    shared: bool = False  # belongs to the channel, so no setting makes it private
    pings: int | None = None  # the one role that it may ping
    in_place: bool = False  # replaces the tapped message, if that shows it to nobody new
    launches: bool = False  # opens the Activity; the text is for when that can't be done
    then: "Screen | None" = None  # a further message
    on_sent: Callable[[int], Awaitable[None]] | None = None  # is given the message's id
    on_answered: Callable[[Editor], None] | None = None  # is given a way to change this message
    without_file: str = ""  # is added to the text where Discord won't take the attachment
    language: Language = field(default_factory=lambda: reader().language)  # for lines added later

    def as_edit(self) -> dict[str, Any]:
        # The files are always listed, as that is what drops the old picture.
        return self._parts() | {"attachments": self._files()}

    def as_new(self) -> dict[str, Any]:
        parts = self._parts() | {"files": self._files()}
        if self.pings is not None:
            parts["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, users=False, roles=[discord.Object(self.pings)], replied_user=False
            )
        return parts

    def _files(self) -> list[discord.File]:
        return [self.attachment.file()] if self.attachment else []

    def _parts(self) -> dict[str, Any]:
        text, details = self.text, self.details
        # Some languages run longer than others, and an embed holds twice as much.
        while not fits(text, MOST_TEXT) and "\n" in text:
            text, _, last = text.rpartition("\n")
            details = f"{last}\n{details}"
        details = details.strip()
        embeds = [discord.Embed(description=details, colour=0x1B7A4B)] if details else []
        view = Components([[item.payload() for item in row] for row in self.rows])
        return {"content": text, "embeds": embeds, "view": view}


def fits(text: str, most: int) -> bool:
    """Counting an emoji as two, as Discord may."""
    return len(text.encode("utf-16-le")) <= 2 * most


def in_rows(buttons: Sequence[Button]) -> list[Sequence[Button | Select]]:
    return [buttons[at : at + ROW] for at in range(0, len(buttons), ROW)]
