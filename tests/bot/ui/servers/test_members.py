"""Those who leave a server leave its boards."""

import pytest

from bot.play.accounts.players import Caller
from bot.play.events.refusals import EventRefusal
from bot.play.refusals import Refusal
from bot.play.servers.members import MOST_ON_BOARDS, RECHECK_SECONDS
from tests.bot.events import create
from tests.bot.ranked import add_field, board, won, won_slowly

BOTH = ["🥇 1st **alice**", "🥈 2nd **bob**"]


def asked(world):
    return sum("/members/" in request.path for request in world.env.http_requests)


async def names(seat):
    lines = await board(seat, board="dailies", period="all")
    return [line.partition(" · ")[0] for line in lines]


@pytest.fixture
async def alice_left(world, alice, bob):
    await won(alice)
    await won_slowly(bob)
    world.guild.remove_member(alice.actor)
    assert await names(bob) == BOTH and not asked(world)  # the answer waits for no check
    await world.tick()
    assert await names(bob) == ["🥇 1st **bob**"]


async def test_only_that_server_loses_them_and_shows_no_stats(world, alice, bob, alice_left):
    assert "hasn't played in this server" in (await bob.slash("stats", player=alice.user)).content
    elsewhere = world.seat(alice.user, *world.server("Lounge"))
    await won(elsewhere, "new")
    assert await names(elsewhere) == BOTH[:1]
    assert await board(bob, board="free") == ["Nobody is on this leaderboard yet."]


@pytest.mark.parametrize("command", ["play", "leaderboard"])
async def test_they_are_back_as_soon_as_they_act(world, alice, bob, alice_left, command):
    await world.seat(alice.user, world.guild, world.channel).slash(command)
    assert await names(bob) == BOTH


async def test_or_when_a_later_check_finds_them(world, alice, bob, alice_left):
    world.guild.add_member(alice.user)
    await world.tick()
    assert await names(bob) == ["🥇 1st **bob**"] and asked(world) == 2
    await world.tick(RECHECK_SECONDS)
    assert await names(bob) == BOTH


async def test_a_board_full_of_leavers_is_cleared_a_part_at_a_time(world, bob):
    field = {f"p{n}": 700 for n in range(MOST_ON_BOARDS + 5)}
    await add_field(world, world.guild.id, "2026-12-21", field)
    await won(bob)
    for so_far in (MOST_ON_BOARDS, len(field) + 1):
        await names(bob)
        await world.tick()
        assert asked(world) == so_far
    assert await names(bob) == ["🥇 1st **bob**"]


@pytest.mark.parametrize(("status", "code"), [(404, 10004), (403, 50001), (500, 0)])
async def test_no_other_answer_from_discord_takes_anyone_off(world, alice, status, code):
    await won(alice)
    world.env.inject_error("GET", "/guilds/*/members/*", status=status, code=code)
    await names(alice)
    await world.tick()
    assert asked(world) and world.sql("SELECT has_left FROM members") == [(0,)]


async def test_their_browser_neither_brings_them_back_nor_enters_an_event(world, alice, bob):
    services = world.services
    await won(alice)
    await won_slowly(bob)
    in_server = Caller(alice.id, "alice", "alice", world.guild.id)
    token = await services.sign_ins.spend(await services.sign_ins.new_link(in_server))
    world.guild.remove_member(alice.actor)
    await names(bob)
    await world.tick()
    await create(world)
    at_table = (await services.sign_ins.visitor(token)).who
    await services.in_play.show(at_table)
    assert await names(bob) == ["🥇 1st **bob**"]
    with pytest.raises(Refusal) as refused:
        await services.entries.play(at_table, 1)
    assert refused.value.reason is EventRefusal.OTHER_SERVER
