"""The links and selects that a message can have besides a page's buttons."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import discord

from bot.pages.actions import Action
from bot.pages.page import Button
from bot.ui.core.ids import id_of

ROW, ROWS, MOST_OPTIONS = 5, 5, 25


class Link(NamedTuple):
    label: str
    url: str


class Select(NamedTuple):
    """A drop-down list. The chosen value becomes the last field of the action."""

    placeholder: str
    action: Action
    options: Sequence[tuple[str, str]]  # label, value; with none it is greyed out
    chosen: str | None = None  # the value that it shows


class Picker(NamedTuple):
    """A select that Discord fills with the server's channels or roles. It can be cleared."""

    placeholder: str
    action: Action
    chosen: Sequence[int]
    channel_types: Sequence[discord.ChannelType] = ()  # with none, it offers roles
    most: int = 1


Control: TypeAlias = Button | Link | Select | Picker
Rows: TypeAlias = list[Sequence[Control]]


def in_rows(buttons: Sequence[Button]) -> Rows:
    return [buttons[at : at + ROW] for at in range(0, len(buttons), ROW)]


def payload(control: Control, in_private: bool) -> dict[str, Any]:
    """Describe a control as Discord's API takes it."""
    if isinstance(control, Link):
        return {"type": 2, "style": 5, "label": control.label, "url": control.url}
    data: dict[str, Any] = {"custom_id": id_of(control.action, in_private)}
    if isinstance(control, Button):
        data.update(type=2, style=control.style, label=control.label)
        if not control.enabled:
            data["disabled"] = True
        if control.emoji:
            data["emoji"] = {"name": control.emoji}
    elif isinstance(control, Select):
        options = [
            {"label": label, "value": value}
            | ({"default": True} if value == control.chosen else {})
            for label, value in control.options
        ]
        data.update(type=3, placeholder=control.placeholder, options=options)
        if not options:  # Discord wants one even so
            data.update(disabled=True, options=[{"label": "…", "value": "-"}])
    else:
        kind, code = ("channel", 8) if control.channel_types else ("role", 6)
        data.update(
            type=code, placeholder=control.placeholder, min_values=0, max_values=control.most
        )
        data["default_values"] = [{"id": str(one), "type": kind} for one in control.chosen]
        if control.channel_types:
            data["channel_types"] = [one.value for one in control.channel_types]
    return data
