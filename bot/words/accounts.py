"""Words about a player's data."""

from bot.play.accounts.refusals import Reason, WhyNot
from bot.words.saying import say


def refusal(reason: Reason) -> str:
    match reason:
        case WhyNot.EXPORT_TOO_LARGE:
            return say(
                "Your data is too large for a Discord upload here, even compressed. "
                "Ask whoever hosts this bot for a copy."
            )
