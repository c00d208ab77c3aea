"""Watching other players' dailies."""

from tests.bot.ranked import admin_of, resigned, won
from tests.world import labels, text

FINISH_FIRST = "only if you have finished your own ranked attempt"
NOT_HERE = "isn't on this server's leaderboard"


async def ask(seat, player, draw=1):
    """Send the ids of the list and of the game, as an old or a forged button would."""
    carrier = await seat.slash("help")
    seat.world.clock.now += 30
    ids = (f"k1:games:{draw}:2026-12-21:1:0", f"k1:watch:{draw}:2026-12-21:{player.id}")
    answers = [await seat.send_id(carrier, one) for one in ids]
    assert all(answer.ephemeral for answer in answers)
    return answers


async def test_whoever_has_finished_watches_in_private(world, alice, bob):
    await won(alice)
    await resigned(bob)
    board = await bob.slash("leaderboard")
    choice = await bob.tap(board, "Watch a game")
    assert not board.ephemeral and choice.ephemeral and labels(choice) == ["1st alice", "2nd bob"]
    replay = await bob.tap(choice, "1st alice")
    assert replay.ephemeral and "**alice**" in replay.content and "Won" in replay.content
    assert replay.attachments[0].filename.startswith("replay")
    assert "no moves" in (await bob.tap(choice, "2nd bob")).content

    await bob.slash("settings", text_only=True)
    written = await bob.tap(choice, "1st alice")
    assert not written.attachments and "`AC f, " in text(written)


async def test_nobody_watches_before_their_own_attempt_is_over(world, alice, bob):
    await won(alice)
    for step in (lambda: won(bob, draw=3), lambda: bob.slash("daily")):
        await step()
        assert all(FINISH_FIRST in answer.content for answer in await ask(bob, alice))
    await bob.resign()
    await world.services.privacy.erase(bob.id)
    await won(bob)  # which is only practice now
    assert all(FINISH_FIRST in answer.content for answer in await ask(bob, alice))


async def test_only_games_on_this_servers_board_can_be_watched(world, alice, bob):
    await won(alice)
    stranger = world.seat(world.env.create_user("dana"), *world.server("Lounge"))
    await resigned(stranger)
    choice, game = await ask(stranger, alice)
    assert labels(choice) == ["1st dana"] and NOT_HERE in game.content
    for answer in await ask(world.seat(stranger.user), alice):
        assert "only works in a server" in answer.content

    await bob.slash("daily")
    assert NOT_HERE in (await ask(alice, bob))[1].content  # he is still playing
    await bob.resign()
    admin = admin_of(world)
    await admin.slash("solitaire-admin bar", player=alice.actor)
    assert NOT_HERE in (await ask(bob, alice))[1].content
    await admin.slash("solitaire-admin unbar", player=alice.actor)
    await alice.slash("settings", private_boards=True)
    assert "keeps their replays private" in (await ask(bob, alice))[1].content


async def test_a_closed_daily_that_was_watched_earns_one_star_at_most(world, alice, bob):
    await won(alice)
    await resigned(bob)
    await world.tick(2 * 86400)
    assert (await ask(bob, alice))[1].attachments
    await won(bob, date="2026-12-21")
    assert world.sql(f"SELECT stars FROM daily_stars WHERE player_id = {bob.id}") == [(1,)]
