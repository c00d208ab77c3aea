"""Why something did not happen. Each feature words its own reasons."""

from bot.play.refusals import Refusal


def refusal_text(refusal: Refusal) -> str:
    reason = refusal.reason
    if isinstance(reason, str):
        return reason
    raise TypeError(f"There are no words for {reason!r}.")
