"""The values of a command's option, for Discord to offer."""

from collections.abc import Mapping
from typing import Any

from discord.app_commands import Choice

from bot.words.accounts import LANGUAGE_NAMES
from bot.words.games import DRAW_NAMES, GRADE_NAMES


def choices(names: Mapping[Any, str]) -> list[Choice[Any]]:
    return [
        Choice(name=name, value=value if isinstance(value, int) else str(value))
        for value, name in names.items()
    ]


DRAWS = choices(DRAW_NAMES)
GRADES = choices(GRADE_NAMES)
LANGUAGES = choices(LANGUAGE_NAMES)
