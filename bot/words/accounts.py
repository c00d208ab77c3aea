"""Words about a player's settings and data."""

from bot.play.accounts.refusals import Reason, WhyNot
from bot.words.saying import say, translatable

THEME_NAMES = {
    "classic": translatable("Classic"),
    "dark": translatable("Dark"),
    "contrast": translatable("High contrast"),
}


def refusal(reason: Reason) -> str:
    match reason:
        case WhyNot.EXPORT_TOO_LARGE:
            return say(
                "Your data is too large for a Discord upload here, even compressed. "
                "Ask whoever hosts this bot for a copy."
            )
