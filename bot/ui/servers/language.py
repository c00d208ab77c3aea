"""The language of a server's messages for everyone."""

from bot.pages.page import Page, notice
from bot.ui.request import ChatRequest
from bot.words.languages import NAMES
from bot.words.saying import say


async def set_language(request: ChatRequest, code: str) -> Page:
    await request.services.servers.set_language(request.need_server(), code, request.who)
    return notice(language_line(code))


def language_line(code: str) -> str:
    if code in NAMES:
        return say("Language for server-wide messages: {language}.", language=NAMES[code])
    return say("Server-wide messages use the language that is set for this server in Discord.")
