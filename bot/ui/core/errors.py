"""Refusals that come from Discord's side of things, not from the game's rules."""

from bot.words.saying import say


class Declined(Exception):
    """Nothing changed. Its text is already in the reader's words."""


class BadButton(Declined):
    def __init__(self) -> None:
        super().__init__(say("I don't know that button. Use `/solitaire play` to see your game."))
