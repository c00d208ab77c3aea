"""What to offer while a command is being typed: commands, then options, then their values."""

import re
from contextlib import suppress
from typing import TypedDict

from bot.demo.commands import (
    Command,
    Unsendable,
    choices,
    find_command,
    read_value,
    registered,
    split_options,
    translated,
)
from bot.demo.room import Room
from bot.demo.standin.players import Player


class Suggestion(TypedDict):
    label: str
    note: str  # beside the label
    detail: str  # under it
    text: str  # all that is typed, once this is picked


class Offer(TypedDict):
    heading: str
    suggestions: list[Suggestion]


def matching_commands(room: Room, player: Player, text: str) -> list[Suggestion]:
    """Those in which each typed word begins a word."""
    typed = re.findall(r"\w+", text.lower())
    return [
        Suggestion(
            label=f"/{command.path}",
            note=" ".join(n if o.get("required") else f"[{n}]" for n, o in command.options.items()),
            detail=translated(command.json, "description", player.locale),
            text=f"/{command.path} ",
        )
        for command in registered(room)
        if command.allows(player) and all(re.search(rf"\b{word}", command.path) for word in typed)
    ]


async def suggest(room: Room, player: Player, text: str) -> Offer:
    found = find_command(room, text)
    if found is None or not found[0].allows(player):
        commands = matching_commands(room, player, text)
        return Offer(heading="Commands" if commands else "No command matches", suggestions=commands)
    (command, rest), locale = found, player.locale
    options, heading = command.options, translated(command.json, "description", locale)
    if not rest:
        text, rest = f"{text} ", " "
    try:
        given = split_options(room, command, rest, locale)
    except Unsendable as why:
        return Offer(heading=str(why), suggestions=[])
    names = _option_names(command, text, given, locale)
    if not given and any(option.get("required") for option in options.values()):
        given, names = [(next(iter(options)), "")], []
    if not given:
        return Offer(heading=heading, suggestions=names)

    name, typed = given[-1][0], given[-1][1].lstrip()
    option, before = options[name], text.removesuffix(typed)
    values = []
    if option.get("autocomplete"):
        others: dict[str, object] = {}
        for other, value in given[:-1]:
            with suppress(Unsendable):
                others[other] = read_value(room, options[other], value.strip(), locale)
        offered = (await player.autocomplete(command.path, name, typed, **others)).choices or []
        values = [(translated(each, "name", locale), str(each["value"])) for each in offered]
    for choice in choices(room, option, locale):
        if any(typed.casefold() in spelling.casefold() for spelling in choice.spellings):
            values.append((choice.label, choice.spellings[0]))
    if values or not names:
        heading = f"{name}: {translated(option, 'description', locale)}"
    picks = [
        Suggestion(label=label, note="", detail="", text=f"{before}{value} ")
        for label, value in values
    ]
    return Offer(heading=heading, suggestions=picks + names)


def _option_names(
    command: Command, text: str, given: list[tuple[str, str]], locale: str
) -> list[Suggestion]:
    """The options not yet given, that start as the word being typed does."""
    word = "" if text[-1].isspace() else text.split()[-1]
    if given and not given[-1][1].strip():  # an option is waiting for its value
        return []
    # A lone word may be the start of the first option's name, rather than its value.
    used = [name for name, typed in given if typed.strip() != word]
    return [
        Suggestion(
            label=f"{name}:",
            note="required" if option.get("required") else "",
            detail=translated(option, "description", locale),
            text=f"{text.removesuffix(word)}{name}:",
        )
        for name, option in command.options.items()
        if name not in used and name.startswith(word.lower())
    ]
