from types import SimpleNamespace

import discord

from bot.pages.page import Page, Row
from bot.pictures.picture import Picture
from bot.ui.core.message import Message
from bot.ui.core.uploads import with_file_if_allowed
from bot.words.languages import language_of
from bot.words.saying import speaking


def test_lines_that_do_not_fit_go_on_in_the_embed_in_order():
    lines = [f"{n:02}" + "🃏" * 49 for n in range(25)]
    sent = Message(Page("", lines, rows=[Row("the rest")])).as_new()
    assert sent["content"].splitlines() == lines[:19]
    assert sent["embeds"][0].description.splitlines() == [*lines[19:], "the rest"]
    assert Message(Page("x" * 2000)).as_new()["embeds"] == []


async def test_a_line_added_when_sending_is_in_the_messages_own_language():
    async def send(message):
        if message.page.picture:
            raise discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": 400001})
        return message.as_new()["content"]

    with speaking(language_of("ru")):
        message = Message(Page("Доска", picture=Picture(b"", "board.png", "")))
    assert "файл" in await with_file_if_allowed(message, send)
