"""Words about a player's settings and data."""

from bot.play.accounts.refusals import AccountRefusal, Reason
from bot.words.languages import NAMES
from bot.words.saying import say, translatable

AUTOMATIC = "auto"
LANGUAGE_NAMES = {AUTOMATIC: translatable("As in Discord"), **NAMES}
THEME_NAMES = {
    "classic": translatable("Classic"),
    "dark": translatable("Dark"),
    "contrast": translatable("High contrast"),
}


def chosen_language(choice: str | None) -> str | None:
    """Turn a key of `LANGUAGE_NAMES` into what is stored, which is empty for Discord's own."""
    return "" if choice == AUTOMATIC else choice


def refusal(reason: Reason) -> str:
    match reason:
        case AccountRefusal.EXPORT_TOO_LARGE:
            return say(
                "Your data is too large for a Discord upload here, even compressed. "
                "Ask whoever hosts this bot for a copy."
            )
