"""Comparing the commands that Discord has with those of this release."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.cli.report import Fault
from bot.play.services import Services
from bot.ui.client import KlondikeBot
from bot.ui.core import library
from bot.ui.core.language import CommandTranslator
from bot.ui.registration import ENTRY_POINT

# Discord adds fields of its own, so only those that the bot sets are compared.
_COMPARED = {
    *("type", "name", "description", "name_localizations", "description_localizations"),
    *("options", "required", "autocomplete", "choices", "value", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
    *("default_member_permissions", "contexts", "integration_types"),
}
_MOST_NAMED = 5


async def check_commands(client: discord.Client, services: Services) -> str:
    found = await library.registered_commands(client)
    theirs = dict(_by_name([one for one in found if one.get("type") != ENTRY_POINT]))
    if not theirs:
        raise Fault("They are not registered yet. Run the bot: `klondike run` registers them.")
    ours = dict(_by_name(await _of_this_release(services)))
    if ours == theirs:
        return "Those that Discord has are the ones of this release."
    differences = {
        "Missing": ours.keys() - theirs.keys(),
        "Different": {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]},
        "Not in this release": theirs.keys() - ours.keys(),
    }
    listed = [f"{how}: {_some(names)}." for how, names in differences.items() if names]
    raise Fault(
        f"Discord's are not those of this release. {' '.join(listed)} Restart the bot, which "
        "registers them, and stop any other program that uses this token."
    )


async def _of_this_release(services: Services) -> list[library.Payload]:
    tree = KlondikeBot(services).tree
    await tree.set_translator(CommandTranslator())
    return await library.command_payloads(tree)


def _by_name(commands: list[library.Payload], above: str = "/") -> Iterator[tuple[str, Any]]:
    """Yield each command and subcommand under its full name, in a form that can be compared."""
    for command in commands:
        name, options = above + command["name"], command.get("options") or []
        below = [option for option in options if option["type"] in (1, 2)]
        yield name, _comparable(command | {"options": None if below else options})
        yield from _by_name(below, f"{name} ")


def _comparable(node: library.Payload) -> dict[str, Any]:
    """Drop the empty fields, as Discord does, and undo its other changes of form."""
    kept: dict[str, Any] = {}
    for field, value in node.items():
        if field not in _COMPARED or value is False or value in (None, [], {}):
            continue
        if field in ("options", "choices"):
            kept[field] = [*map(_comparable, value)]
        elif field == "default_member_permissions":
            kept[field] = int(value)
        else:
            kept[field] = sorted(value) if isinstance(value, list) else value
    return kept


def _some(names: set[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(sorted(names)[:_MOST_NAMED]) + more
