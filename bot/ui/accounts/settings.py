"""A player's settings."""

from typing import Any, NamedTuple

from bot.play.accounts.players import Preferences
from bot.ui.core.errors import BadButton
from bot.ui.core.ids import Route, action
from bot.ui.core.language import players_language
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREY, Button, Screen
from bot.words.accounts import THEME_NAMES
from bot.words.figures import dotted
from bot.words.games import DRAW_NAMES
from bot.words.languages import NAMES
from bot.words.saying import say, speak, translatable


class _Option(NamedTuple):
    value: Any
    label: str


# Each setting, with its options under the keys that their buttons carry.
_SETTINGS: dict[str, dict[str, _Option]] = {
    "theme": {key: _Option(key, name) for key, name in THEME_NAMES.items()},
    "draw": {str(draw): _Option(draw, name) for draw, name in DRAW_NAMES.items()},
    "auto_play": {
        "1": _Option(True, translatable("Auto-play on")),
        "0": _Option(False, translatable("Auto-play off")),
    },
    "text_only": {
        "0": _Option(False, translatable("Pictures")),
        "1": _Option(True, translatable("Text only")),
    },
    "tray": {
        "1": _Option(True, translatable("Tray shown")),
        "0": _Option(False, translatable("Tray hidden")),
    },
    "private_boards": {
        "0": _Option(False, translatable("Public boards")),
        "1": _Option(True, translatable("Private boards")),
    },
}


async def settings(request: Request, wanted: Preferences) -> Screen:
    players, who = request.services.players, request.who
    player = await (
        players.change(who, wanted) if wanted != Preferences() else players.settings_of(who)
    )
    if wanted.language is not None:
        speak(await players_language(request.services, request.interaction))
    rows = [
        [
            Button(
                say(option.label),
                action(Route.SETTING, name, key),
                BLUE if getattr(player, name) == option.value else GREY,
            )
            for key, option in options.items()
        ]
        for name, options in _SETTINGS.items()
    ]
    rows[1:3] = [rows[1] + rows[2]]  # a message has five rows, and these labels are the shortest
    chosen = [button.label for row in rows for button in row if button.style == BLUE]
    chosen.append(NAMES.get(player.language, ""))
    about = say(
        "The draw holds wherever you leave it out. Auto-play sends a column's card home when that "
        "can't cost the win. Text only suits screen readers. The tray shows the stock cards that "
        "you have seen. Only you see private boards, and your replays and stats with them. "
        "Your board changes at its next tap."
    )
    return Screen("\n".join([dotted(say("**Settings**"), *chosen), about]), rows, in_place=True)


async def change_setting(request: Request, name: str, key: str) -> Screen:
    if key not in _SETTINGS.get(name, ()):
        raise BadButton
    return await settings(request, Preferences(**{name: _SETTINGS[name][key].value}))
