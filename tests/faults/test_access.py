"""Places where Discord lets the bot do less than usual."""

import pytest

from bot.demo.standin import world
from tests.faults.scene import (
    dealt,
    followup,
    locked,
    plays_on,
    posts_daily,
    public,
    resigned_daily,
)
from tests.standin.guests import Guest

pytestmark = pytest.mark.asyncio(loop_scope="module")

LEFT_OUT = "Discord has limited uploads in this server, so the file is left out."


def lacks_its_file(message):
    return not message.files and LEFT_OUT in message.content


async def test_without_uploads_answers_and_edits_come_without_their_file(bot, ann, channel):
    old = await dealt(ann)
    channel.server.uploads_limited = True
    await plays_on(bot, ann, old)
    assert lacks_its_file(old) and "Column 7" in old.content
    assert lacks_its_file(await public(ann.slash("solitaire play")))
    privacy = await ann.slash("solitaire privacy").shown()
    assert lacks_its_file(await ann.click(privacy, "Export").shown())

    channel.server.uploads_limited = False
    await plays_on(bot, ann, old)
    assert old.files and LEFT_OUT not in old.content


@pytest.mark.parametrize("denied", [0, world.SEND], ids=["posted", "followed up"])
async def test_without_uploads_late_answers_come_too(bot, discord, ann, bob, channel, denied):
    board = await dealt(ann)
    channel.server.uploads_limited = True
    discord.deny(channel, denied)
    with locked(bot):
        tap, command = ann.click(board, "Draw"), bob.slash("solitaire new", deal="1")
        await tap
        await command
    assert lacks_its_file(await tap.shown())
    assert lacks_its_file(await followup(command))


async def test_without_uploads_the_bots_own_posts_and_edits_come_too(bot, discord, ann, bob):
    channel = ann.channel
    channel.server.uploads_limited = True
    lobby = await public(ann.slash("solitaire race"))
    await bob.click(lobby, "Join").shown()
    await ann.click(lobby, "Start").shown()
    for seed, player in enumerate((ann, bob)):
        racer = Guest(player, seed, patience=40)  # a podium needs someone who has scored
        racer.board = await player.click(lobby, "My board").shown()
        while "New game" not in racer.board.labels:
            await racer.turn()
    posts_daily(bot, channel.server)

    def posts():
        return [each for each in channel.messages.values() if "Play Draw 3" in each.labels]

    await discord.until(lambda: "Rematch" in lobby.labels and posts())
    assert lacks_its_file(lobby) and lacks_its_file(*posts())


@pytest.mark.parametrize("command", ["race", "coop"])
async def test_a_private_thread_without_the_bot_is_named_with_the_remedy(discord, ann, command):
    thread = ann.channel = discord.private_thread(ann.channel)
    told = await ann.slash(f"solitaire {command}").shown()
    assert told.ephemeral and "I'm not in this private thread" in told.content
    assert f"Mention <@{world.BOT_ID}>" in told.content
    thread.bot_added = True
    assert not (await public(ann.slash(f"solitaire {command}"))).ephemeral


async def test_asking_an_admin_to_add_the_bot_comes_with_the_link(bot, discord, ann):
    ann.channel = discord.add_server(has_bot=False).channel
    link = next(word for word in bot.output.split() if "oauth2/authorize" in word)
    assert "scope=bot" in link
    assert f"<{link}>" in (await ann.slash("solitaire race").shown()).content


@pytest.mark.parametrize("place", ["channel", "thread", "DM"])
async def test_a_public_answer_to_a_private_button_is_a_plain_message(discord, ann, place):
    server = ann.channel.server
    ann.channel = discord.dm(ann) if place == "DM" else getattr(server, place)
    shared = await ann.click(await resigned_daily(ann), "Share").shown()
    assert "Ann" in shared.content and not shared.ephemeral
    assert not shared.dangles


async def test_a_late_public_answer_is_a_plain_message(bot, discord, ann):
    with locked(bot):
        command = await ann.slash("solitaire new", deal="1")
    board = await followup(command)
    assert not board.dangles
    await discord.until(lambda: list(ann.channel.messages.values()) == [board])
    await ann.click(board, "Draw").shown()


@pytest.mark.parametrize("place", ["no bot", "no permission", "private thread"])
async def test_where_the_bot_cannot_post_the_answer_still_comes(discord, ann, channel, place):
    if place == "no bot":
        ann.channel = discord.add_server(has_bot=False).channel
    elif place == "no permission":
        discord.deny(channel, world.SEND)
    else:
        ann.channel = discord.private_thread(channel)
    board, posts = await resigned_daily(ann), discord.calls["post"]
    shared = await ann.click(board, "Share").shown()
    assert not shared.ephemeral and shared.dangles
    # Refused requests count towards a ban, so it tries only where it can't tell beforehand.
    assert discord.calls["post"] == posts + (place == "private thread")
