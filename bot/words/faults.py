"""The engine's errors, as a player reads them."""

from bot.words.saying import verbatim
from engine.errors import KlondikeError


def fault_text(error: KlondikeError) -> str:
    message = str(error)
    first, last = message.find('"') + 1, message.rfind('"')
    if not 0 < first < last:
        return message
    return message[:first] + verbatim(message[first:last]) + message[last:]
