"""What a player is told once an admin has removed their result or barred them."""

import pytest

from tests.bot import events
from tests.bot.ranked import admin_of, won
from tests.world import labels, text

REMOVED, BARRED = "An admin removed", "An admin has barred you"


@pytest.fixture
def decide(world, alice):
    admin = admin_of(world)

    async def decide(command):
        which = {"result": "1"} if command == "remove" else {}
        await admin.slash(f"solitaire-admin {command}", player=alice.actor, **which)

    return decide


@pytest.mark.parametrize(("command", "said"), [("remove", REMOVED), ("bar", BARRED)])
async def test_the_result_and_the_leaderboard_say_so_in_private(
    world, alice, decide, command, said
):
    elsewhere = world.seat(alice.user, *world.server("Lounge"))
    await won(alice)
    await decide(command)
    for page in (await alice.slash("daily"), await alice.slash("leaderboard")):
        assert (
            page.ephemeral and said in text(page) and "leaderboard yet\n" not in text(page) + "\n"
        )
    assert (await alice.tap(page, "Draw 3")).id == page.id
    for page in (await elsewhere.slash("daily"), await elsewhere.slash("leaderboard")):
        assert "An admin" not in text(page)


async def test_a_removal_is_named_only_on_the_leaderboards_that_it_was_on(world, alice, decide):
    await won(alice)
    await decide("remove")
    assert REMOVED in text(await alice.slash("leaderboard", board="streaks"))
    assert REMOVED not in text(await alice.slash("leaderboard", board="free"))
    world.clock.now += 3 * events.DAY
    for board in ("today", "streaks"):
        assert REMOVED not in text(await alice.slash("leaderboard", board=board))


async def test_a_public_result_does_not_announce_a_bar(alice, decide):
    await decide("bar")
    result = await won(alice, "new")
    assert not result.ephemeral and "An admin" not in text(result)


async def test_the_event_says_so_and_offers_only_what_can_be_played(world, alice, decide):
    await events.create(world)
    await events.win(alice)
    await decide("remove")
    page = await alice.slash("event")
    assert "An admin removed your result for deal 1" in text(page) and "Play deal 2" in labels(page)
    second = await events.next_deal(world.seat(alice.user))
    await decide("bar")
    result = await world.seat(alice.user).win(second)  # in a DM
    assert BARRED in text(result) and "Next deal" not in labels(result)
    page = await alice.slash("event")
    assert page.ephemeral and BARRED in text(page) and "every deal" not in text(page)
    assert labels(page) == ["Hall of fame"]


@pytest.mark.parametrize("command", ["remove", "bar"])
async def test_an_event_whose_only_result_does_not_count(world, alice, bob, decide, command):
    await events.create(world)
    assert "Nobody has finished a deal yet" in text(await bob.slash("event"))
    await events.win(alice)
    await decide(command)
    page = text(await bob.slash("event"))
    assert "0 players" in page and "Nobody has finished" not in page


async def test_an_event_that_nobody_played_does_not_say_yet_once_it_is_over(world, bob):
    await events.create(world)
    await events.end(world)
    page = text(await bob.slash("event"))
    assert "0 players" in page and "Nobody has finished" not in page
