"""Changing an answer later, against the stand-in, which keeps track of tokens."""

from datetime import timedelta

import discord
import pytest

from bot.demo.standin import world
from bot.pages.page import Audience, Page
from bot.pictures.picture import Picture
from bot.ui.core import reply
from bot.ui.core.message import MOST_TEXT, Message
from tests.cycles import left_in_cycles

PICTURE = Picture(b"picture", "board.png", "Its alt text")


@pytest.fixture
def answer(host, monkeypatch):
    """Have the bot answer a command or a tap with this. Returns the editor of its last part."""

    async def answer(message, tapped=None, late=False):
        async def follow(*_):
            if late:
                await interaction
            return message

        editors, ann = [], host.discord.player("Ann")
        (message.then or message).on_answered = editors.append
        monkeypatch.setattr(reply, "DEFER_AFTER", 0 if late else 600)
        monkeypatch.setattr("bot.ui.routes.answer", follow)
        interaction = ann.press(tapped, "k1:play") if tapped else ann.slash("solitaire play")
        await host.discord.until(lambda: editors)
        return editors[0], interaction

    return answer


def messages(host):
    return list(host.discord.servers[0].channel.messages.values())


def texts(host):
    return [message.content for message in messages(host)]


@pytest.mark.parametrize("late", [False, True], ids=["in time", "deferred"])
@pytest.mark.parametrize("may_post", [True, False])
@pytest.mark.parametrize("private", [True, False])
@pytest.mark.parametrize("how", ["command", "in place", "beside", "further"])
async def test_an_editor_changes_that_very_message(host, answer, how, private, may_post, late):
    host.discord.deny(host.discord.servers[0].channel, 0 if may_post else world.SEND)
    await answer(Message(Page("Earlier")))
    tapped = messages(host)[0] if how in ("in place", "beside") else None
    audience = Audience.PLAYER if private else Audience.PUBLIC
    message = Message(Page("Before", audience=audience, in_place=how == "in place"))
    edit, _ = await answer(
        Message(Page("First"), then=message) if how == "further" else message, tapped, late
    )
    before = texts(host)
    await edit(Message(Page("After")))
    assert before.count("Before") == 1
    assert texts(host) == [text.replace("Before", "After") for text in before]
    assert host.discord.violations == []


@pytest.mark.parametrize("mishap", ["deleted", "token refused", "too old"])
async def test_an_editor_quietly_gives_up(host, answer, monkeypatch, mishap):
    edit, interaction = await answer(Message(Page("Before")))
    (message,) = messages(host)
    if mishap == "deleted":
        message.channel.messages.clear()
    elif mishap == "token refused":
        interaction.expired = True
    else:
        later = discord.utils.utcnow() + timedelta(minutes=15)
        monkeypatch.setattr(discord.utils, "utcnow", lambda: later)
    await edit(Message(Page("After")))
    assert message.content == "Before"
    assert host.discord.calls["edit_reply"] == (mishap != "too old")


async def test_what_stands_in_for_a_file_moves_to_an_embed_if_it_does_not_fit(host, answer):
    host.discord.servers[0].uploads_limited = True
    edit, _ = await answer(Message(Page("Short", picture=PICTURE, without_file="The cards")))
    (message,) = messages(host)
    assert message.content.startswith("Short\nThe cards\n") and not message.embeds
    await edit(Message(Page("x" * MOST_TEXT, picture=PICTURE, without_file="The cards")))
    assert message.content == "x" * MOST_TEXT and not message.files
    assert message.embeds[0]["description"].startswith("The cards\n")


async def test_an_answered_tap_is_freed_without_the_garbage_collector(host, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_AFTER", 600)
    ann = host.discord.player("Ann")
    board = await ann.slash("solitaire play").shown()
    await host.settle()
    with left_in_cycles() as garbage:
        for _ in range(5):
            await ann.click(board, "Draw").shown()
        await host.settle()
    assert "Drew" in board.content
    assert [one for one in garbage if isinstance(one, discord.Interaction)] == []


async def test_a_command_that_fails_after_its_answer_is_not_answered_again(
    host, monkeypatch, caplog
):
    async def follow(*_):
        return Message(Page("Done"), on_answered=lambda _: 1 / 0)

    monkeypatch.setattr(reply, "DEFER_AFTER", 600)
    monkeypatch.setattr("bot.ui.routes.answer", follow)
    host.discord.player("Ann").slash("solitaire play")
    await host.discord.until(lambda: "ZeroDivisionError" in caplog.text)
    await host.settle()
    assert (texts(host), host.discord.calls["callback"]) == (["Done"], 1)
    assert "A command failed" in caplog.messages
