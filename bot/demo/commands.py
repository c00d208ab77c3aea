"""The commands that the bot registered, and the reading of one that a player typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.demo.room import Room
from bot.demo.standin.limits import Json
from bot.demo.standin.players import Player

_NESTED, STRING, _INTEGER, _BOOLEAN, _NUMBER = (1, 2), 3, 4, 5, 10
_CHOOSABLE = {6: "user", 7: "channel", 8: "role", 9: "mentionable"}
_OPTION_NAME = re.compile(r"(?<!\S)([^\W\d][\w-]*):")


class Unsendable(Exception):
    """What Discord's app would not send. Its text is for the player."""


class Command(NamedTuple):
    path: str  # such as "solitaire-admin event create"
    json: Json
    permissions: int  # that it needs

    @property
    def options(self) -> dict[str, Json]:
        return {option["name"]: option for option in self.json.get("options") or ()}

    def allows(self, player: Player) -> bool:
        return not self.permissions & ~player.permissions


class Choice(NamedTuple):
    label: str
    value: object
    spellings: tuple[str, ...]  # the first is the one to offer


def registered(room: Room) -> list[Command]:
    def leaves(path: str, node: Json, permissions: int) -> Iterator[Command]:
        below = [each for each in node.get("options") or () if each["type"] in _NESTED]
        for each in below:
            yield from leaves(f"{path} {each['name']}", each, permissions)
        if not below:
            yield Command(path, node, permissions)

    return [
        command
        for top in room.commands
        if top.get("type", 1) == 1
        for command in leaves(top["name"], top, int(top.get("default_member_permissions") or 0))
    ]


def translated(node: Json, field: str, locale: str) -> str:
    return str((node.get(f"{field}_localizations") or {}).get(locale) or node[field])


def find_command(room: Room, text: str) -> tuple[Command, str] | None:
    """The command that `text` starts with, and the rest. Its first word may be left out."""
    for skipped in (0, 1):
        for command in registered(room):
            words = r"\s+".join(map(re.escape, command.path.split()[skipped:]))
            if words and (found := re.match(rf"\s*/?{words}(?!\S)", text, re.IGNORECASE)):
                return command, text[found.end() :]
    return None


def split_options(room: Room, command: Command, rest: str, locale: str) -> list[tuple[str, str]]:
    """List each option's name and its text as typed.

    Text before any name goes to the first option that can take it, or else to the first of all.
    """
    options = command.options
    marks = [mark for mark in _OPTION_NAME.finditer(rest) if mark[1].lower() in options]
    starts = [*(mark.start() for mark in marks), len(rest)]
    named = [(m[1].lower(), rest[m.end() : end]) for m, end in zip(marks, starts[1:], strict=True)]
    if not (unnamed := rest[: starts[0]]).strip():
        return named
    free = [name for name in options if name not in dict(named)]
    if not free:
        raise Unsendable(f"/{command.path} has no option for “{unnamed.strip()}”.")
    # A misspelt name is no value for a later option.
    takers = [] if _OPTION_NAME.search(unnamed) else free
    fitting = (name for name in takers if _may_take(room, options[name], unnamed.strip(), locale))
    return [(next(fitting, free[0]), unnamed), *named]


def _may_take(room: Room, option: Json, text: str, locale: str) -> bool:
    """Check whether text is a value of an option, or the start of one of its choices."""
    spellings = (one for choice in choices(room, option, locale) for one in choice.spellings)
    if any(one.casefold().startswith(text.casefold()) for one in spellings):
        return True
    with suppress(Unsendable):
        read_value(room, option, text, locale)
        return True
    return False


def read_options(room: Room, command: Command, rest: str, locale: str) -> dict[str, object]:
    """The options' values, by name. Raises Unsendable."""
    options = command.options
    values: dict[str, object] = {}
    for name, text in split_options(room, command, rest, locale):
        if name in values:
            raise Unsendable(f"“{name}” is given twice.")
        try:
            if text.strip():
                values[name] = read_value(room, options[name], text.strip(), locale)
        except Unsendable:
            if stray := _OPTION_NAME.search(text):
                raise Unsendable(
                    f"/{command.path} has no option “{stray[1]}”. It has: {', '.join(options)}."
                ) from None
            raise
    for name, option in options.items():
        if option.get("required") and name not in values:
            raise Unsendable(f"/{command.path} needs “{name}”.")
    return values


def choices(room: Room, option: Json, locale: str) -> list[Choice]:
    """List the values that a command's option allows, or none if any value can be typed."""
    if option["type"] == _BOOLEAN:
        return [
            Choice("True", True, ("True", "yes", "on")),
            Choice("False", False, ("False", "no", "off")),
        ]
    if kind := _CHOOSABLE.get(option["type"]):
        return [
            Choice(name, each, (name, name[1:], name.split()[-1]))
            for name, each in room.choosable(kind).items()
        ]
    found = []
    for each in option.get("choices") or ():
        label, value = translated(each, "name", locale), str(each["value"])
        # A label with a colon goes on to explain itself, and would read as another option.
        spellings = (value, label) if ":" in label else (label, value)
        found.append(Choice(label, each["value"], (*spellings, each["name"])))
    return found


def read_value(room: Room, option: Json, text: str, locale: str) -> object:
    name = option["name"]
    if closed := choices(room, option, locale):
        for choice in closed:
            if text.casefold() in map(str.casefold, choice.spellings):
                return choice.value
        offered = ", ".join(choice.spellings[0] for choice in closed)
        raise Unsendable(f"“{name}” can't be “{text}”. Choose from: {offered}.")
    if option["type"] == STRING:
        least, most = option.get("min_length") or 0, option.get("max_length") or 6000
        if not least <= len(text) <= most:
            raise Unsendable(f"“{name}” takes {least} to {most} characters, not {len(text)}.")
        return text
    if option["type"] not in (_INTEGER, _NUMBER):
        raise Unsendable(f"“{name}” takes a file, which the demo can't send.")
    whole = option["type"] == _INTEGER
    least, most = option.get("min_value", -(2**53)), option.get("max_value", 2**53)
    with suppress(ValueError):
        if least <= (number := int(text) if whole else float(text)) <= most:
            return number
    kind = "a whole number" if whole else "a number"
    raise Unsendable(f"“{name}” is {kind} from {least} to {most}, not “{text}”.")
