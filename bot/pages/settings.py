"""A player's settings."""

from typing import Any

from bot.facts.players import Player
from bot.pages import actions as do
from bot.pages.page import BLUE, GREY, Button, Field, Page
from bot.pages.reading import as_text, read_action
from bot.pages.request import BadButton, Request
from bot.play.accounts.players import Preferences
from bot.words.accounts import AUTOMATIC, LANGUAGE_NAMES, THEME_NAMES, chosen_language
from bot.words.figures import dotted
from bot.words.games import DRAW_NAMES
from bot.words.languages import NAMES, language_of
from bot.words.saying import said, say, speak, translatable

# Each setting's name in a form, and the labels of its values.
_SETTINGS: dict[str, tuple[str, dict[Any, str]]] = {
    "theme": (translatable("Theme"), THEME_NAMES),
    "draw": (translatable("Cards per draw"), DRAW_NAMES),
    "auto_play": (
        translatable("Auto-play"),
        {True: translatable("Auto-play on"), False: translatable("Auto-play off")},
    ),
    "text_only": (
        translatable("Pictures"),
        {False: translatable("Pictures"), True: translatable("Text only")},
    ),
    "tray": (
        translatable("Tray"),
        {True: translatable("Tray shown"), False: translatable("Tray hidden")},
    ),
    "private_boards": (
        translatable("In chat"),
        {False: translatable("Public boards"), True: translatable("Private boards")},
    ),
    "named_in_posts": (
        translatable("Daily post"),
        {True: translatable("Named in posts"), False: translatable("Not named in posts")},
    ),
}


async def show(request: Request, _: do.Action) -> Page:
    player = await request.services.players.settings_of(request.who)
    about = [
        say("- **Draw 1** or **Draw 3** sets how many cards you draw at a time in new games."),
        say("- **Auto-play** sends a card home for you when that can't cost you the win."),
        say("- **Text only** replaces pictures with words, for screen readers."),
        say("- The **tray** shows the stock cards that you have seen."),
        say(
            "- With **private boards**, only you see your boards, replays and stats. You stay on "
            "leaderboards, and admins can still check your ranked games."
        ),
        say("- If you are **not named in posts**, the daily post counts you without your name."),
    ]
    return _as_form(player, about) if request.who.at_table else _as_buttons(player, about)


async def change(request: Request, action: do.ChangeSettings) -> do.ShowSettings:
    given = {name: getattr(action, name) for name in Preferences._fields}
    wanted = Preferences(**given)._replace(language=chosen_language(action.language))
    if wanted != Preferences():
        player = await request.services.players.change(request.who, wanted)
        if wanted.language is not None:
            speak(language_of(player.language or request.who.locale or player.locale))
    return do.ShowSettings()


async def change_one(_: Request, action: do.ChangeSetting) -> do.ChangeSettings:
    try:
        return read_action(do.ChangeSettings, {action.name: action.value})
    except ValueError:
        raise BadButton from None


def _as_buttons(player: Player, about: list[str]) -> Page:
    rows = [
        [
            Button(
                label,
                do.ChangeSetting(name, as_text(value)),
                BLUE if getattr(player, name) == value else GREY,
            )
            for value, label in said(labels).items()
        ]
        for name, (_, labels) in _SETTINGS.items()
    ]
    # A message has five rows, and these labels are the shortest.
    rows[1:5] = [rows[1] + rows[2], rows[3] + rows[4]]
    chosen = [button.label for row in rows for button in row if button.style == BLUE]
    heading = dotted(say("**Settings**"), *chosen, NAMES.get(player.language, ""))
    note = say("A board that is already in chat changes the next time you tap it.")
    return Page(heading, about, rows, notes=[note], in_place=True)


def _as_form(player: Player, about: list[str]) -> Page:
    fields = [
        Field(name, say(label), getattr(player, name), said(labels))
        for name, (label, labels) in _SETTINGS.items()
    ]
    languages = LANGUAGE_NAMES | {AUTOMATIC: say(LANGUAGE_NAMES[AUTOMATIC])}
    fields.append(Field("language", say("Language"), player.language or AUTOMATIC, languages))
    buttons = [
        Button(say("Save"), do.ChangeSettings(), BLUE),
        Button(say("Privacy"), do.Privacy()),
        Button(say("Sign out"), do.SignOut()),
    ]
    return Page(say("**Settings**"), [], [buttons], notes=about, fields=fields)
