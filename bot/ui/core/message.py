"""A page as a Discord message."""

import io
import random
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.pages.page import Audience, Page, Row
from bot.ui.core.controls import Rows, in_rows, payload
from bot.ui.core.library import Components
from bot.words.figures import dotted
from bot.words.languages import Language
from bot.words.saying import reader

MOST_TEXT, MOST_BOXED = 2000, 4096

Editor = Callable[["Message"], Awaitable[None]]
"""Changes an answer later. It does nothing once its token is too old or the message is gone."""

command_ids: dict[str, str] = {}
"""The id of each command, by its full name. Registration fills it in."""
_COMMAND = re.compile(r"`/([a-z -]+)`")


@dataclass(slots=True)
class Message:
    """A page, with the parts that only Discord has."""

    page: Page
    controls: Rows = field(default_factory=list)  # rows under the page's own buttons
    pings: int | None = None  # the one role that it may ping
    in_private: bool = False  # it asks about a tap on a private message
    launches: bool = False  # it opens the Activity, and the page is for when that can't be done
    then: "Message | None" = None  # a further message
    on_sent: Callable[[int], Awaitable[None]] | None = None  # is given the message's id
    on_answered: Callable[[Editor], None] | None = None  # is given a way to change this message
    language: Language = field(default_factory=lambda: reader().language)  # for lines added later

    @property
    def private(self) -> bool:
        return self.page.audience is Audience.PLAYER

    @property
    def rows(self) -> Rows:
        return [row for group in self.page.buttons for row in in_rows(group)] + self.controls

    def as_edit(self) -> dict[str, Any]:
        # The files are always listed, as that is what drops the old picture.
        return self._parts() | {"attachments": _files(self.page)}

    def as_new(self) -> dict[str, Any]:
        parts = self._parts() | {"files": _files(self.page)}
        if self.pings is not None:
            parts["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, users=False, roles=[discord.Object(self.pings)], replied_user=False
            )
        return parts

    def _parts(self) -> dict[str, Any]:
        text, boxed = texts_of(self.page)
        embeds = [discord.Embed(description=boxed, colour=0x1B7A4B)] if boxed else []
        view = Components([[payload(one, self.in_private) for one in row] for row in self.rows])
        return {"content": text, "embeds": embeds, "view": view}


def texts_of(page: Page) -> tuple[str, str]:
    """Write a page as a message's own text and the text of its embed."""
    rows, notes = [*map(row_text, page.rows)], [f"-# {note}" for note in page.notes if note]
    text = _joined([page.title, *page.lines, *([] if page.boxed else rows), *notes])
    boxed = _joined(rows) if page.boxed else ""
    # Some languages run longer than others, and an embed holds twice as much.
    while not fits(text, MOST_TEXT) and "\n" in text:
        text, _, last = text.rpartition("\n")
        boxed = f"{last}\n{boxed}"
    return text, boxed.strip()


def row_text(row: Row) -> str:
    who = f"{row.place} {row.name}".strip()
    return f"{who}\n{row.bar} {row.text}" if row.bar else dotted(who, row.text)


def fits(text: str, most: int) -> bool:
    """Check a text's length, counting an emoji as two characters as Discord may."""
    return len(text.encode("utf-16-le")) <= 2 * most


def _joined(lines: list[str]) -> str:
    return _COMMAND.sub(_tappable, "\n".join(filter(None, lines)))


def _tappable(command: re.Match[str]) -> str:
    name = command[1]
    return f"</{name}:{command_ids[name]}>" if name in command_ids else command[0]


def _files(page: Page) -> list[discord.File]:
    if not (attached := page.picture or page.file):
        return []
    # Clients cache by name, so a second picture under the first one's name would not show.
    stem, _, extension = attached[1].partition(".")
    name = f"{stem}-{random.randbytes(5).hex()}.{extension}"
    alt = page.picture.alt[:1024] if page.picture else None
    return [discord.File(io.BytesIO(attached[0]), name, description=alt)]
