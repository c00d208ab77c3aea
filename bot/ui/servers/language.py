"""The language of a server's messages for everyone."""

from bot.ui.core.request import Request
from bot.ui.core.screen import Screen
from bot.words.languages import NAMES
from bot.words.saying import say


async def set_language(request: Request, code: str) -> Screen:
    await request.services.servers.set_language(request.need_server(), code, request.who)
    return Screen(language_line(code))


def language_line(code: str) -> str:
    if code in NAMES:
        return say("Messages for everyone: {language}.", language=NAMES[code])
    return say("Messages for everyone: in the language that Discord has for this server.")
