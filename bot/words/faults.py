"""The engine's errors, as a player reads them."""

from bot.play.dailies.bad_dates import BadDate
from bot.words.dates import bad_date_text
from bot.words.phrases import phrase_text
from bot.words.saying import verbatim
from engine.errors import KlondikeError


def fault_text(error: KlondikeError) -> str:
    if isinstance(error, BadDate):
        return bad_date_text(error.reason)
    return verbatim(str(error)) if error.phrase is None else phrase_text(error.phrase)
