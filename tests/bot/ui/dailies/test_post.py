import pytest

from bot.facts.errors import StoreError
from bot.ui.dailies import post as daily_post
from bot.ui.timer import TICK_SECONDS
from tests.bot.ranked import add_field, admin_of, posts_in, won, won_assisted
from tests.world import check_limits, labels, text

HOUR, DAY = 3600, 86400


@pytest.fixture(autouse=True)
async def posting_at_nine(world):
    world.clock.set("2026-12-22 08:00")
    await world.services.servers.set_channel(world.guild.id, world.channel.id, 9)


def sends(world):
    path = f"/channels/{world.channel.id}/messages"
    return [c.json for c in world.env.http_requests if (c.method, c.path) == ("POST", path)]


def refuse(world, status, code=0, times=1):
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=status, code=code, times=times)


def days_posted(world):
    return [int(post.content.split()[5]) for post in posts_in(world.channel)]


async def test_the_post(world, alice, bob):
    pinger = world.person("cleo", nick="@everyone")
    await won(pinger)
    await won_assisted(alice)
    await won(bob, draw=3)
    await world.tick(DAY + HOUR - 1)
    assert not posts_in(world.channel)
    await world.tick(1)
    [post] = posts_in(world.channel)
    assert post.content.splitlines()[:7] == [
        "🃏 **Daily challenge · Wed 23 Dec 2026** · medium",
        "⛳ Par 650 in Draw 1 · Par 650 in Draw 3",
        "**Yesterday, Draw 1** · 2 players",
        "🥇 1st **@\u200beveryone** ⭐⭐☆ · 625 points · 76 moves · 0:00",
        "🥈 2nd **alice** ⭐☆☆ · 385 points · 28 moves · 0:00 · assisted",
        "💬 This server sent 104 cards home on that deal.",
        "**Yesterday, Draw 3** · 1 player",
    ]
    assert post.content.endswith("Server streak: 1 day.") and not post.embeds
    assert sends(world)[0]["allowed_mentions"] == {"parse": []}
    assert (await post.attachments[0].read()).startswith(b"\x89PNG")
    assert "Place 2: alice, 385, assisted." in post.attachments[0].description
    assert labels(post) == ["Play", "Play Draw 3", "Puzzles", "Leaderboard", "Yesterday in full"]
    playing = await alice.tap(post, "Play")
    assert playing.ephemeral and "Daily, Wed 23 Dec 2026 · Draw 1" in playing.content
    assert "Wed 23 Dec" in (await bob.tap(post, "Leaderboard")).content


async def test_a_post_without_its_podium_keeps_names_as_text(world):
    await add_field(world, world.guild.id, "2026-12-21", {"[win](https://a.test)": 600})
    refuse(world, 400, 400001)  # uploads are limited
    await world.tick(HOUR)
    [post] = posts_in(world.channel)
    assert not post.attachments and "the file is left out" in post.content
    assert "https://a.test" not in post.content


async def test_posts_that_are_due_together_take_turns(world):
    lounge, hall = world.server("Lounge")
    await world.services.servers.set_channel(lounge.id, hall.id, 9)
    world.bot.timer.post_seconds = 1.5 * TICK_SECONDS
    sent = []
    for seconds in (HOUR, 0, 0):
        await world.tick(seconds)
        sent.append(len(posts_in(world.channel) + posts_in(hall)))
    assert sent[0] == 1 and sent[-1] == 2


async def test_those_who_share_a_medal_are_not_dropped_in_silence(world):
    scores = {"a": 700, "b": 600, "c": 600, "d": 600, "e": 600, "f": 500}
    await add_field(world, world.guild.id, "2026-12-21", scores)
    await world.tick(HOUR)
    assert "Also played: ⭐⭐☆ 🥈 d, 🥈 e, f\n" in posts_in(world.channel)[0].content
    await world.tick(6 * DAY)
    assert "…and 2 more in 🥈 2nd place." in text(posts_in(world.channel)[-1])


async def test_the_board_behind_the_podium_is_one_tap_away_for_good(world, alice):
    await won(alice, draw=3)
    for seconds in (DAY + HOUR, DAY):
        await world.tick(seconds)
    played, unplayed = posts_in(world.channel)
    shown = await alice.tap(played, "Yesterday in full")
    assert shown.ephemeral
    assert shown.content.startswith("**Daily · Tue 22 Dec 2026 · Draw 3**\n🥇 1st **alice**")
    assert "Yesterday in full" not in labels(unplayed)


async def test_once_a_day_through_restarts_and_new_settings(world):
    await world.tick(HOUR)
    await world.restart()
    await world.services.servers.stop_posts(world.guild.id)
    await world.services.servers.set_channel(world.guild.id, world.channel.id, 10)
    for _ in range(3):
        await world.tick(4 * HOUR)
    assert days_posted(world) == [22]
    await world.tick(13 * HOUR)
    assert days_posted(world) == [22, 23]


async def test_after_downtime_one_post_follows_with_the_missed_mondays_winners(world):
    await add_field(world, world.guild.id, "2026-12-22", {"<" * 30 + f"{n}": 600 for n in range(9)})
    await world.tick(HOUR)
    world.clock.set("2026-12-30 15:00")
    await world.restart()
    for seconds in (5, 5, DAY):
        await world.tick(seconds)
    assert days_posted(world) == [22, 30, 31]
    _, late, next_one = posts_in(world.channel)
    check_limits(late)
    assert "Dailies · week of Mon 21 Dec 2026" in text(late) and not next_one.embeds


async def test_after_downtime_the_podium_waits_for_attempts_that_ran_out(world, alice, monkeypatch):
    await alice.tap(await alice.slash("daily"), "A♣ → home")
    with monkeypatch.context() as patch:
        patch.setattr(world.services.games, "expire", world.db.ping)  # as if it were slow
        await world.tick(DAY + 5 * HOUR)
    await world.tick()
    await world.tick()
    [post] = posts_in(world.channel)
    assert "1st **alice** ⭐⭐☆ · 625 points" in post.content


async def test_a_turn_that_comes_after_midnight_does_not_post_early(world):
    world.clock.set("2026-12-23 00:00:01")
    await daily_post.send(world.bot, world.services, world.guild.id)
    assert not posts_in(world.channel)


async def crash(world, step):
    """Run a post up to a step, and no further."""
    servers = world.services.servers
    note_attempt = servers.sending

    async def die(*values):
        if step == "before the send":
            await note_attempt(*values)
        raise StoreError("the process ends here")

    setattr(servers, "posted" if step == "after the send" else "sending", die)
    await world.tick(HOUR)
    assert len(sends(world)) == (step == "after the send")


@pytest.mark.parametrize(
    ("step", "history", "seconds_down", "posts"),
    [
        ("before the note", False, HOUR, 1),
        ("before the send", True, HOUR, 1),
        ("before the send", False, 60, 1),
        ("before the send", False, HOUR, 0),  # it can't know, and never risks a second post
        ("after the send", True, 5, 1),
        ("after the send", True, HOUR, 1),
        ("after the send", False, HOUR, 1),
    ],
)
async def test_a_crash(world, step, history, seconds_down, posts):
    world.deny(read_message_history=not history)
    await crash(world, step)
    world.clock.now += seconds_down
    await world.restart()
    await world.tick()
    await world.tick(60)
    assert days_posted(world) == [22] * posts
    await world.tick(DAY)
    assert days_posted(world) == [22] * posts + [23]


async def test_a_quick_repeat_without_history_has_the_nonce_that_discord_drops(world):
    world.deny(read_message_history=True)
    await crash(world, "after the send")
    await world.restart()
    await world.tick()
    await world.tick(DAY)
    first, repeat, tomorrow = sends(world)
    assert first["nonce"] == repeat["nonce"] != tomorrow["nonce"]
    assert repeat["enforce_nonce"] and len(repeat["nonce"]) <= 25


async def test_a_pause_does_not_forget_a_post_that_may_have_arrived(world):
    await crash(world, "after the send")
    world.deny(attach_files=True)
    await world.restart()
    await world.tick()
    world.deny()
    await world.services.servers.set_channel(world.guild.id, world.channel.id, 9)
    await world.tick(HOUR)
    assert days_posted(world) == [22]


@pytest.mark.parametrize(("status", "history"), [(503, True), (429, False)])
async def test_a_long_outage_only_delays_the_post(world, status, history):
    world.deny(read_message_history=not history)
    refuse(world, status, times=2)
    for _ in range(4):
        await world.tick(HOUR)
    assert days_posted(world) == [22] and len(sends(world)) == 3


async def test_a_rate_limit_holds_every_servers_post_for_longer_each_time(world):
    await world.tick(HOUR - 1)
    refuse(world, 429, times=3)
    await world.tick(1)
    for tries, wait in enumerate((30, 60, 120), 1):
        await world.tick(wait - 1)
        assert len(sends(world)) == tries
        if tries == 3:
            lounge, hall = world.server("Lounge")
            await world.services.servers.set_channel(lounge.id, hall.id, 9)
            await world.tick(0)
            assert not posts_in(hall)
        await world.tick(1)
    assert days_posted(world) == [22] and len(posts_in(hall)) == 1


async def test_posts_wait_as_long_as_discord_asks_whatever_the_clock_does(world):
    posts = world.services.posts
    world.clock.now += 3 * HOUR
    assert [posts.hold(600), posts.hold(600), posts.hold(700)] == [600, 0, 700]
    await world.tick(699)
    assert not sends(world)
    await world.tick(-HOUR)
    await world.tick(1)
    assert days_posted(world) == [22]


async def test_no_medal_without_a_point(world):
    await add_field(world, world.guild.id, "2026-12-22", {"alice": 0})
    await world.tick(HOUR)
    world.clock.set("2026-12-23 09:00")
    await world.tick()
    world.clock.set("2026-12-28 09:00")
    await world.tick()
    _, next_day, monday = posts_in(world.channel)
    assert "1 player\nNobody scored a point.\n⭐⭐☆ alice\n" in next_day.content
    assert next_day.attachments[0].description == "A podium. It is empty."
    assert "🥇" not in text(next_day) + text(monday) and not monday.embeds


async def test_a_post_that_discord_rejects_is_not_sent_all_day(world):
    refuse(world, 400, 200000)
    for seconds in (HOUR, HOUR, DAY):
        await world.tick(seconds)
    assert days_posted(world) == [23] and len(sends(world)) == 2


@pytest.mark.parametrize(
    ("mishap", "why", "tries"),
    [
        (lambda world: world.env.backend.delete_channel(world.channel.id), "was deleted", 0),
        (lambda world: world.deny(attach_files=True), "(Attach Files)", 0),
        (lambda world: refuse(world, 404, 10003), "was deleted", 1),
        (lambda world: refuse(world, 403, 50013), "won't let me post", 1),
    ],
)
async def test_a_lost_channel_pauses_its_server_alone(world, mishap, why, tries):
    lounge, hall = world.server("Lounge")
    servers = world.services.servers
    await servers.set_channel(lounge.id, hall.id, 9)
    mishap(world)
    await world.tick(HOUR)
    assert len(posts_in(hall)) == 1
    await world.tick(DAY)
    assert len(posts_in(hall)) == 2 and len(sends(world)) == tries
    news = world.guild.create_text_channel("news")
    admin = admin_of(world, world.guild, news)
    status = (await admin.slash("solitaire-admin status")).content
    assert "**paused**" in status and why in status
    await admin.slash("solitaire-admin channel", channel=news)
    await world.tick()
    assert len(posts_in(news)) == 1
