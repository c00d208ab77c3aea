import pytest

from bot.facts.errors import StoreError
from bot.play.events.posts import RETRY_SECONDS
from tests.bot.events import DAY, HOUR, create, end, next_deal, posts, win
from tests.world import text

CANCEL = "solitaire-admin event cancel"


async def die(*_):
    raise StoreError("the process ends here")


@pytest.mark.parametrize("words", ["one attempt", "has started", "last round", "Final standings"])
@pytest.mark.parametrize("step", ["before the attempt", "before the send", "after the send"])
async def test_each_post_goes_out_once_across_a_crash(world, words, step):
    await create(world, starts="in 24 hours" if words == "has started" else "now", repeat="monthly")
    if words != "one attempt":
        await world.tick()
    if words == "last round":
        await world.admin.slash(CANCEL, name="Cup", let_finish=True)
    elif words == "has started":
        world.clock.now += DAY
    elif words == "Final standings":
        await world.tick(7 * DAY)
    owed = world.services.event_posts
    note_attempt = owed.sending

    async def note_and_die(*values):
        await note_attempt(*values)
        await die()

    if step == "after the send":
        owed.posted = die
    else:
        owed.sending = note_and_die if step == "before the send" else die
    await world.tick()
    assert len(posts(world, words)) == (step == "after the send")
    await world.restart()
    await world.tick(HOUR)
    await world.tick(HOUR)
    assert len(posts(world, words)) == 1
    assert world.sql("SELECT owed FROM events WHERE id = 1") == [(None,)]


async def test_a_restart_in_the_middle_of_closing(world, alice, bob):
    await create(world, repeat="weekly")
    await alice.slash("settings", auto_play=False)
    await alice.tap(await next_deal(alice), "A♣ → home")
    await bob.tap(await next_deal(bob), "A♣ → home")  # which leaves only Finish to tap
    games = world.services.games
    save = games.save

    async def save_one(*values):
        games.save = die
        return await save(*values)

    games.save = save_one
    await end(world)
    assert len(world.sql("SELECT * FROM results")) == 1 and not posts(world, "Final")
    assert "may change" in (await alice.slash("event")).content
    await world.restart()
    await end(world, 60)
    (podium,) = posts(world, "Final standings")
    assert "🥇 1st **bob** · 625 points" in podium.content
    assert "🥈 2nd **alice** · 10 points" in podium.content
    assert world.sql("SELECT closed FROM events ORDER BY id") == [(1,), (0,)]


async def test_a_lost_permission_delays_the_podium_and_is_named(world, alice):
    await create(world)
    await win(alice)
    world.deny(attach_files=True)
    await end(world)
    status = text(await world.admin.slash("solitaire-admin status"))
    assert "(Attach Files). I'll keep trying" in status and not posts(world, "Final")
    world.deny()
    await world.tick(RETRY_SECONDS)
    assert len(posts(world, "Final standings")) == 1
    assert "keep trying" not in text(await world.admin.slash("solitaire-admin status"))


async def test_a_deleted_channel_ends_the_series_but_not_the_event(world):
    await create(world, repeat="weekly")
    await world.tick()
    other = world.guild.create_text_channel("other")
    seat = world.seat(world.env.create_user("alice"), world.guild, other)
    world.admin.channel = other
    world.env.backend.delete_channel(world.channel.id)
    await win(seat)
    await end(world)
    await end(world)
    assert "**alice** · 625 points" in text(await seat.slash("event", name="id:1"))
    assert "channel was deleted" in text(await world.admin.slash("solitaire-admin status"))
    assert world.sql("SELECT closed, owed FROM events") == [(1, None), (1, None)]


async def test_those_who_share_a_step_are_counted(world):
    await create(world)
    for n in range(5):
        await win(world.person(f"player{n}"))
    await end(world)
    assert posts(world, "Final")[0].content.endswith("…and 2 more in 🥇 1st place.")


async def told(world, seconds=HOUR):
    """Let time pass, and return the posts that it brought."""
    before = len(posts(world, "🏆"))
    await world.tick(seconds)
    for _ in range(3):
        await world.tick()
    return [one.content for one in posts(world, "🏆")[before:]]


@pytest.mark.parametrize("let_finish", [False, True])
async def test_stopping_a_series_between_rounds_is_posted_once(world, alice, let_finish):
    await create(world, repeat="weekly", days=2)
    await win(alice)
    await told(world, 3 * DAY)
    answer = await world.admin.slash(CANCEL, name="Cup", let_finish=let_finish)
    (post,) = await told(world)
    for words in (answer.content, post, (await alice.slash("event")).content):
        assert "round of Mon 28 Dec 2026 was cancelled" in words and "no more rounds" in words
    assert await told(world, 5 * DAY) == await told(world, 7 * DAY) == []
    results = await world.admin.slash("solitaire-admin event results")
    assert b"1,alice," in await results.attachments[0].read()


async def test_letting_a_series_finish_is_posted_once(world, alice):
    await create(world, repeat="weekly")
    await told(world)
    for _ in range(2):
        await world.admin.slash(CANCEL, name="Cup", let_finish=True)
    (post,) = await told(world)
    assert "This is the last round" in post
    assert "deal 1 of 5" in (await alice.tap(posts(world, "last round")[0], "Play")).content
    (podium,) = await told(world, 7 * DAY)
    assert "Final standings" in podium


async def test_an_event_cancelled_before_anyone_heard_of_it_is_not_posted(world):
    await create(world, repeat="weekly", starts="tomorrow")
    await world.admin.slash(CANCEL, name="Cup")
    assert await told(world) == await told(world, DAY) == []


async def test_the_podium_comes_before_the_next_rounds_announcement(world):
    await create(world, repeat="weekly")
    await told(world)
    podium = world.services.event_standings.podium
    world.services.event_standings.podium = die
    assert await told(world, 7 * DAY) == []
    world.services.event_standings.podium = podium
    first, second = await told(world)
    assert "Final standings" in first and "one attempt" in second


async def test_the_podium_comes_before_another_event_that_opens_as_it_ends(world):
    await create(world, "Shield", starts="in 24 hours")
    await create(world, days=1)
    await told(world)
    first, second = await told(world, DAY)
    assert "Final standings" in first and "has started" in second


@pytest.mark.parametrize("let_finish", [False, True])
async def test_a_later_start_is_posted_when_play_opens(world, alice, let_finish):
    await create(world, starts="in 24 hours", repeat="weekly")
    assert len(await told(world)) == 1
    if let_finish:
        await world.admin.slash(CANCEL, name="Cup", let_finish=True)
    assert len(await told(world)) == let_finish
    await world.restart()
    (post,) = await told(world, DAY)
    assert "The event has started" in post and await told(world) == []
    assert "deal 1 of 5" in (await alice.tap(posts(world, "has started")[0], "Play")).content


async def test_no_opening_is_posted_late_or_for_an_event_that_an_older_release_announced(world):
    await create(world, "Old", starts="in 2 hours")
    world.sql("UPDATE events SET owed = NULL")
    await create(world, "Short", starts="in 2 hours", days=1)
    await told(world)
    await create(world, "Unannounced", starts="in 2 hours")
    podium, announcement = await told(world, 2 * DAY)
    assert "Short" in podium and "Final standings" in podium
    assert "Unannounced" in announcement and "has started" not in announcement


async def test_an_announcement_that_is_found_after_the_start_still_gets_its_opening(world):
    await create(world, starts="in 2 hours")
    world.services.event_posts.posted = die
    await world.tick()
    await world.restart()
    (post,) = await told(world, 3 * HOUR)
    assert "has started" in post
