"""A daily's result is posted once in each server."""

import asyncio
import math

import pytest

from bot.demo.standin import world

POINTER = "You have already shared this result"


@pytest.fixture
def discord(host):
    yield host.discord
    assert not host.discord.violations and "error" not in host.outcomes


@pytest.fixture
def ann(discord):
    return discord.player("Ann")


async def result_of(player):
    board = await player.slash("solitaire daily").shown()
    for label in ("A♣ → home", "Finish"):
        if "**Won" not in board.content:
            await player.click(board, label).shown()
    return board


async def tap(host, player, message, label="Share"):
    interaction = player.click(message, label)
    first = await interaction.shown()
    await host.settle()
    return (interaction.followups or [first])[-1]


def posts(channel):
    return [message for message in channel.messages.values() if not message.ephemeral]


async def test_a_second_tap_points_to_the_post_even_after_a_restart(host, discord, ann):
    result, lobby = await result_of(ann), ann.channel
    post = await tap(host, ann, result)
    await host.restart()
    ann.channel = lobby.server.thread
    for _ in range(3):  # more than the allowance for posts
        pointer = await tap(host, ann, await result_of(ann))
        assert pointer.ephemeral and POINTER in pointer.content and not pointer.controls
        assert f"/channels/{lobby.server.id}/{lobby.id}/{post.id}" in pointer.content
    assert posts(lobby) == [post] and not posts(ann.channel)


async def test_two_taps_at_once(host, discord, ann):
    result = await result_of(ann)
    discord.delay("post", 0.2)
    answers = await asyncio.gather(tap(host, ann, result), tap(host, ann, result))
    assert len(posts(ann.channel)) == 1
    assert sorted(POINTER in answer.content for answer in answers) == [False, True]


async def test_a_deleted_post_can_be_shared_again(host, discord, ann):
    result = await result_of(ann)
    del ann.channel.messages[(await tap(host, ann, result)).id]
    again = await tap(host, ann, result)
    assert posts(ann.channel) == [again]
    assert str(again.id) in (await tap(host, ann, result)).content


async def test_a_try_that_failed_does_not_count(host, discord, ann):
    result = await result_of(ann)
    for route in ("post", "followup"):
        discord.fail(route, 403, 50013, times=math.inf)
    ann.click(result, "Share")
    await discord.until(lambda: "undelivered" in host.outcomes)
    discord.mend()
    assert [await tap(host, ann, result)] == posts(ann.channel)


async def test_another_server_and_a_dm_each_get_one_post(host, discord, ann):
    for channel in (ann.channel, discord.servers[1].channel, discord.dm(ann)):
        ann.channel = channel
        host.clock.now += 60
        result = await result_of(ann)
        post = await tap(host, ann, result)
        assert str(post.id) in (await tap(host, ann, result)).content
        assert posts(channel) == [post]


@pytest.mark.parametrize("why", ["no history", "no bot"])
async def test_where_the_bot_cannot_look_the_player_decides(host, discord, ann, why):
    if why == "no bot":
        ann.channel = discord.add_server(has_bot=False).channel
    else:
        discord.deny(ann.channel, world.HISTORY)
    result = await result_of(ann)
    del ann.channel.messages[(await tap(host, ann, result)).id]
    first, second = [await tap(host, ann, result) for _ in range(2)]
    assert POINTER in first.content and not discord.calls["get_post"]
    for pointer in (first, second):
        await tap(host, ann, pointer, "Share again")
    assert len(posts(ann.channel)) == 1


async def test_the_post_offers_its_deal_only_once_that_can_be_tried(host, discord, ann):
    result = await result_of(ann)
    post = await tap(host, ann, result)
    assert [button["label"] for button in post.controls] == ["Play"]
    del ann.channel.messages[post.id]
    host.clock.now += 2 * 86400
    attempt = await tap(host, discord.player("Bob"), await tap(host, ann, result), "Try this deal")
    assert "You have the same cards" in attempt.content
