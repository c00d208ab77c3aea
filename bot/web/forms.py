"""The dialogs in which a player chooses a game or changes their settings."""

from bot.play.accounts.players import Preferences
from bot.store.accounts.players import Player
from bot.web.asks import BadAsk, Fields
from bot.web.messages import Button, Field, Panel, Tone
from bot.words.accounts import THEME_NAMES
from bot.words.games import draw_name, scoring_name
from bot.words.languages import NAMES
from bot.words.saying import say, say_as, say_count
from engine.rules import Difficulty, Scoring


def draw_field(draw: int) -> Field:
    options = [(str(cards), draw_name(cards)) for cards in (1, 3)]
    return Field("draw", say("Cards per draw"), str(draw), options)


def new_game(player: Player) -> Panel:
    scorings = [(scoring, scoring_name(scoring)) for scoring in Scoring]
    passes = [
        ("", say_as("passes: those that the scoring sets", "As usual")),
        ("0", say("Unlimited")),
        *((str(n), say_count("{n} pass", "{n} passes", n)) for n in (1, 3)),
    ]
    grades = [
        ("", say_as("difficulty", "Any")),
        (Difficulty.EASY, say("Easy")),
        (Difficulty.MEDIUM, say("Medium")),
        (Difficulty.HARD, say("Hard")),
        (Difficulty.RANDOM, say("A plain shuffle")),
    ]
    fields = [
        draw_field(player.draw),
        Field("scoring", say("Scoring"), Scoring.STANDARD, scorings),
        Field("passes", say("Passes"), "", passes),
        Field("difficulty", say("Difficulty"), "", grades),
        Field("deal", say("Deal number or code"), ""),
    ]
    about = say("Standard games on a fresh deal, with unlimited passes, are ranked.")
    deal = Button(say_as("button: start a game", "Deal"), {"do": "new"}, Tone.PRIMARY)
    return Panel(say("New game"), [about], [deal], fields=fields)


def daily(player: Player) -> Panel:
    about = say("Everyone gets the same cards. Your first attempt on the day itself is ranked.")
    fields = [draw_field(player.draw), Field("day", say("A past day, to practise"), "")]
    play = Button(say("Play"), {"do": "daily"}, Tone.PRIMARY)
    return Panel(say("Daily"), [about], [play], fields=fields)


def settings(player: Player) -> Panel:
    switch = [("1", say_as("a setting", "On")), ("0", say_as("a setting", "Off"))]
    languages = [("", say("As in Discord")), *NAMES.items()]
    themes = [(theme, say(name)) for theme, name in THEME_NAMES.items()]
    fields = [
        Field("theme", say("Theme"), player.theme, themes),
        draw_field(player.draw),
        Field("auto_play", say("Auto-play"), str(int(player.auto_play)), switch),
        Field("tray", say("Tray"), str(int(player.tray)), switch),
        Field("language", say("Language"), player.language, languages),
    ]
    buttons = [
        Button(say("Save"), {"do": "settings"}, Tone.PRIMARY),
        Button(say("Sign out"), {"do": "sign out"}),
    ]
    return Panel(
        say("Settings"), [say("These hold in Discord's chat too.")], buttons, fields=fields
    )


def preferences(filled: Fields) -> Preferences:
    """What the settings form says."""
    theme, draw, language = filled.text("theme"), filled.number("draw"), filled.text("language")
    if theme not in THEME_NAMES or draw not in (1, 3) or language not in ("", *NAMES):
        raise BadAsk
    auto_play, tray = filled.flag("auto_play"), filled.flag("tray")
    return Preferences(theme, draw, auto_play, tray=tray, language=language)
