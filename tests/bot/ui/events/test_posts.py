import pytest

from bot.play.events.posts import RETRY_SECONDS
from bot.store.errors import StoreError
from tests.bot.events import DAY, HOUR, create, end, next_deal, posts, win
from tests.world import text


async def die(*_):
    raise StoreError("the process ends here")


@pytest.mark.parametrize("words", ["One attempt", "Final standings"])
@pytest.mark.parametrize("step", ["before the attempt", "before the send", "after the send"])
async def test_each_post_goes_out_once_across_a_crash(world, words, step):
    await create(world)
    if words == "Final standings":
        await world.tick()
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
    assert world.sql("SELECT owed FROM events") == [(None,)]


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
