"""The values of a command's option, for Discord to offer."""

from collections.abc import Mapping
from typing import Any

from discord.app_commands import Choice

from bot.words.games import DRAW_NAMES
from bot.words.saying import translatable


def choices(names: Mapping[Any, str]) -> list[Choice[Any]]:
    return [Choice(name=name, value=value) for value, name in names.items()]


DRAWS = choices(DRAW_NAMES)
GRADES = choices(
    {"easy": translatable("Easy"), "medium": translatable("Medium"), "hard": translatable("Hard")}
)
