"""The daily post keeps itself up to date, against the strict stand-in."""

import math
import time
from dataclasses import replace

import pytest

from bot.demo.standin import limits, world
from bot.ui.core.message import fits, texts_of
from bot.ui.dailies.post_message import post_message
from bot.words.languages import NAMES, language_of
from bot.words.saying import speaking
from tests.bot.ranked import add_field, add_result, join

MINUTE, HOUR, DAY = 60, 3600, 86400


class Room:
    """A server whose post has gone out on Monday 21 December, after Ann won Sunday's daily."""

    def __init__(self, host, server):
        self.host, self.discord, self.server, self.channel = (
            host,
            host.discord,
            server,
            server.channel,
        )
        self.ann, self.bob = (self.discord.player(name, self.channel) for name in ("Ann", "Bob"))

    async def open(self):
        async with self.host.db.transaction() as tx:
            await join(tx, self.server.id, self.ann.id, "Ann")
            await add_result(tx, self.ann.id, "2026-12-20", 600)
        await self.host.services.servers.set_channel(self.server.id, self.channel.id, 9)
        await self.after(0)
        (self.post,) = self.posts()
        return self

    def posts(self):
        return [one for one in self.channel.messages.values() if "Play Draw 3" in one.labels]

    async def after(self, seconds):
        """Let time pass, and return how many edits were sent."""
        before = self.discord.calls["edit_post"]
        self.host.clock.now += seconds
        await self.host.tick()
        await self.host.settle()
        return self.discord.calls["edit_post"] - before

    async def begin(self, player):
        return await player.slash("solitaire daily").shown()

    async def win(self, player):
        board = await self.begin(player)
        for label in ("A♣ → home", "Finish"):
            await player.click(board, label).shown()

    @property
    def text(self):
        return "\n".join([self.post.content, *(one["description"] for one in self.post.embeds)])


@pytest.fixture
async def room(host):
    yield await Room(host, host.discord.servers[0]).open()
    assert host.discord.violations == [] and "error" not in host.outcomes


async def test_a_day_in_the_life_of_a_post(room, host):
    picture = room.post.files
    board = await room.begin(room.bob)
    assert [await room.after(59), await room.after(1)] == [0, 1]
    assert "**Today, Draw 1** · 1 is playing\n" in room.text

    await room.bob.click(board, "Draw").shown()
    host.clock.now += MINUTE
    assert await host.services.live_posts.due() == []  # a move is not even looked at

    await room.win(room.ann)
    assert await room.after(0) == 1
    assert "**Today, Draw 1** · 1 has finished · 1 is playing\n⭐⭐☆ Ann\n" in room.text

    await room.win(room.discord.player("@everyone", room.channel))
    await host.restart()
    assert [await room.after(59), await room.after(1), await room.after(HOUR)] == [0, 1, 0]
    assert "⭐⭐☆ Ann, @\u200beveryone\n" in room.text
    assert room.post.files == picture and room.post.allowed_mentions == {"parse": []}

    host.clock.set("2026-12-24 03:00")  # the bot was down as the daily closed
    await host.restart()
    for _ in range(3):
        await room.after(MINUTE)
    assert "3 have finished\n" in room.text and "playing" not in room.text
    await room.after(HOUR)
    assert await host.db.read.column("SELECT day FROM live_posts") == []


async def test_a_change_that_leaves_the_text_alone_costs_no_edit(room, host):
    await room.bob.slash("solitaire new").shown()
    assert await room.after(MINUTE) == 0 and await host.services.live_posts.due() == []


async def test_a_name_leaves_the_post_and_its_picture(room):
    await room.win(room.ann)
    await room.win(room.bob)
    await room.bob.slash("solitaire settings", named_in_posts=False).shown()
    await room.after(MINUTE)
    assert "⭐⭐☆ Ann and 1 other\n" in room.text and room.post.files

    page = await room.ann.slash("solitaire privacy").shown()
    for label in ("Erase", "Erase everything"):
        await room.ann.click(page, label).shown()
    await room.after(MINUTE)
    assert "Ann" not in room.text and not room.post.files

    await room.after(DAY)
    tomorrow = room.posts()[-1]
    assert "🥇 1st **Anonymous** ⭐⭐☆" in tomorrow.content
    assert "Bob" not in tomorrow.content + tomorrow.files[0].alt_text


async def test_an_admins_decisions_reach_the_post(room, host):
    moderation, server = host.services.moderation, room.server.id
    await room.win(room.ann)
    await room.begin(room.bob)
    await room.after(MINUTE)
    whole = room.text
    for on in (True, False):
        await moderation.set_barred(server, room.bob.id, "Bob", on)
        await room.after(MINUTE)
        assert ("playing" not in room.text) == on
        await moderation.set_removed(server, room.ann.id, "", on)
        await room.after(MINUTE)
        assert ("finished" not in room.text) == on
    assert room.text == whole


async def test_too_many_edits_of_an_old_post_delay_it_and_post_nothing(room, host, monkeypatch):
    other = await Room(host, host.discord.servers[1]).open()
    await room.begin(room.bob)
    room.discord.fail("edit_post", 429, 30046, times=math.inf, retry_after=0)
    assert await room.after(MINUTE) > 0
    room.discord.mend()
    await other.begin(other.bob)
    assert not host.services.posts.held
    assert [await room.after(seconds) for seconds in (59, 1, 539, 1)] == [0, 1, 0, 1]
    assert "playing" in room.text and room.posts() == [room.post]

    # The stand-in's own limit, which discord.py waits out.
    monkeypatch.setattr(limits, "OLD_EDITS_SECONDS", 0.2)
    room.post.sent_at -= 2 * HOUR
    room.channel.old_edits = [time.monotonic()] * 3
    await room.win(room.ann)
    await room.after(MINUTE)
    assert "finished" in room.text and len(room.channel.old_edits) == 1


async def test_a_rate_limit_holds_every_servers_edits_and_posts(room, host):
    await room.begin(room.bob)
    room.discord.ban(300)
    assert await room.after(MINUTE) == 1
    room.discord.mend()
    other = Room(host, host.discord.servers[1])
    await host.services.servers.set_channel(other.server.id, other.channel.id, 9)
    assert await room.after(290) == 0 and not other.posts()
    assert await room.after(10) == 1 and other.posts()


async def test_a_deleted_post_stays_deleted(room):
    del room.channel.messages[room.post.id]
    await room.begin(room.bob)
    assert await room.after(MINUTE) == 1
    await room.win(room.ann)
    assert await room.after(HOUR) == 0 and not room.posts()


async def test_a_post_that_cannot_be_edited_catches_up_later(room, host):
    await room.begin(room.bob)
    room.discord.deny(room.channel, world.VIEW)
    await room.discord.until(lambda: host.bot.get_channel(room.channel.id).name != "cards")
    assert await room.after(MINUTE) == 0
    room.discord.deny(room.channel, 0)
    await room.discord.until(lambda: host.bot.get_channel(room.channel.id).name == "cards")
    room.discord.fail("edit_post", 403, 50013)
    assert [await room.after(10 * MINUTE), await room.after(9 * MINUTE)] == [1, 0]
    room.channel.archived = True
    assert [await room.after(MINUTE), await room.after(9 * MINUTE)] == [1, 0]
    room.channel.archived = False
    assert await room.after(MINUTE) == 1 and "playing" in room.text


async def test_a_post_is_finished_where_it_is_after_the_channel_changes(room, host):
    await host.services.servers.set_channel(room.server.id, room.server.thread.id)
    await room.win(room.bob)
    assert await room.after(MINUTE) == 1 and "⭐⭐☆ Bob" in room.text


async def test_the_offer_is_private_made_once_and_checked_like_setup(host):
    discord = host.discord
    for server, lacking in zip(discord.servers, (0, world.ATTACH), strict=True):
        member = discord.player("Bob", server.channel)
        admin = discord.player("Ann", server.thread, manager=True)
        lesson = admin.slash("solitaire learn")
        await lesson.shown()
        plays = [member.slash("solitaire play"), admin.slash("solitaire daily")]
        for play in plays:
            await play.shown()
        await host.settle()
        (offer,) = plays[1].followups
        assert offer.ephemeral and f"<#{server.channel.id}>" in offer.content
        await host.restart()
        again = await admin.slash("solitaire play")
        await host.settle()
        assert not (again.followups or plays[0].followups or lesson.followups)

        discord.deny(server.channel, lacking)
        await host.restart()
        page = await admin.click(offer, "Start the daily post").shown()
        await host.tick()
        await host.settle()
        assert ("Attach Files" in page.content) == bool(lacking)
        assert len(Room(host, server).posts()) == (not lacking)
    assert discord.violations == []


async def test_the_offer_waits_for_a_board_to_be_opened(host):
    admin = host.discord.player("Ann", host.discord.servers[0].channel, manager=True)
    granted, admin.permissions = admin.permissions, world.EVERYONE
    board = await admin.slash("solitaire play").shown()
    admin.permissions = granted
    moves = [await admin.click(board, "Draw"), await admin.slash("solitaire move", moves="draw")]
    await host.settle()
    opened = await admin.slash("solitaire play")
    await host.settle()
    assert opened.followups and not any(move.followups for move in moves)


async def test_no_offer_where_the_post_was_turned_off_or_in_a_dm(room, host):
    await host.services.servers.stop_posts(room.server.id)
    admin = room.discord.player("Cy", room.channel, manager=True)
    for channel in (room.channel, room.discord.dm(admin)):
        admin.channel = channel
        play = await admin.slash("solitaire play")
        await host.settle()
        assert not play.followups


async def test_thousands_of_finishers_with_the_longest_names_fit_in_every_language(room, host):
    server = room.server.id
    async with host.db.transaction() as tx:
        for n in range(20):
            await join(tx, server, 100 + n, "🂡_" * 15 + f"{n:02}")
            for draw in (1, 3):
                for day, daily in (("20", True), ("20", False), ("21", True)):
                    more = {"draw": draw, "daily": daily, "assisted": n % 4 == 0, "seconds": 86399}
                    await add_result(
                        tx, 100 + n, f"2026-12-{day}", 700 - n // 6, moves=4999, **more
                    )
    await room.after(MINUTE)
    assert "20 have finished" in room.text and "Last week" in room.text

    (post_id,) = await host.db.read.column("SELECT id FROM live_posts")
    post = await host.services.posts.rewrite(await host.services.live_posts.get(post_id))
    crowd = {"by_stars": dict.fromkeys(range(4), 3000), "playing": 3000}
    post = replace(
        post,
        today=[one._replace(**crowd) for one in post.today],
        yesterday=[one._replace(turnout=one.turnout._replace(**crowd)) for one in post.yesterday],
    )
    for code in NAMES:
        with speaking(language_of(code)):
            content, boxed = texts_of(post_message(post, None).page)
        assert fits(content, 2000) and fits(boxed, 4096), code


async def test_the_next_post_names_fifteen_and_counts_the_rest(room, host):
    await add_field(host, room.server.id, "2026-12-21", {f"p{n}": 640 - n for n in range(18)})
    await room.after(DAY)
    lines = room.posts()[-1].content.splitlines()
    named = ", ".join(f"p{n}" for n in range(3, 15))
    assert lines[2] == "**Yesterday, Draw 1** · 18 players"
    assert lines[6] == f"Also played: ⭐⭐☆ {named} and 3 others"
