"""Sharing a day's puzzles, against the strict stand-in."""

import math

import pytest

from bot.demo.standin import world
from tests.bot.ui.dailies.test_sharing import POINTER, posts, result_of, tap
from tests.stacked_puzzles import PUZZLES, make_puzzles, right


@pytest.fixture
async def ann(host):
    await make_puzzles(host.services)
    ann = host.discord.player("Ann")
    for puzzle in PUZZLES[:3]:
        await ann.click(await ann.slash("solitaire puzzle").shown(), right(puzzle)).shown()
    yield ann
    assert not host.discord.violations and "error" not in host.outcomes


async def todays(host, ann):
    host.clock.now += 60
    return await ann.slash("solitaire puzzle").shown()


async def test_each_server_and_dm_gets_one_post(host, ann):
    discord = host.discord
    await tap(host, ann, await result_of(ann))  # a daily with the same id is another result
    for channel in (ann.channel, discord.servers[1].channel, discord.dm(ann)):
        ann.channel = channel
        page = await todays(host, ann)
        post = await tap(host, ann, page)
        assert post.content.startswith("🟩🟩🟩")
        assert str(post.id) in (await tap(host, ann, page)).content
        assert [one for one in posts(channel) if "🟩🟩🟩 **3" in one.content] == [post]


async def test_a_user_install_can_share_again(host, ann):
    ann.channel = host.discord.add_server(has_bot=False).channel
    page = await todays(host, ann)
    del ann.channel.messages[(await tap(host, ann, page)).id]
    pointer = await tap(host, ann, page)
    assert POINTER in pointer.content
    assert [await tap(host, ann, pointer, "Share again")] == posts(ann.channel)


async def test_a_post_that_failed_does_not_count(host, ann):
    page = await todays(host, ann)
    for route in ("post", "followup"):
        host.discord.fail(route, 403, 50013, times=math.inf)
    ann.click(page, "Share")
    await host.discord.until(lambda: "undelivered" in host.outcomes)
    host.discord.mend()
    assert [await tap(host, ann, page)] == posts(ann.channel)


async def test_where_pictures_are_refused_the_cards_come_as_text(host, ann):
    bob = host.discord.player("Bob")
    host.discord.deny(bob.channel, world.ATTACH)
    bob.channel.server.uploads_limited = True
    assert "Column 7" in (await bob.slash("solitaire puzzle").shown()).content
