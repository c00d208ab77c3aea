"""Roles that the bot gives. The clock starts on Monday 21 December."""

import math

import pytest

from bot.demo.standin import world
from bot.play.servers.roles import RETRY_SECONDS
from bot.store.errors import StoreError
from tests.bot.ui.servers.hall import DAY, HOUR

BAN, MANAGE_MESSAGES = 1 << 2, 1 << 13


@pytest.fixture
async def crowned(hall):
    """Ann holds the role for last week, and Bob leads this week."""
    await hall.result(hall.ann, "2026-12-20", 600)
    await hall.result(hall.bob, "2026-12-19", 500)
    await hall.result(hall.bob, "2026-12-21", 500)
    await hall.choose("champion", hall.crown)
    await hall.tick()
    assert hall.crown.holders == {hall.ann.id}
    return hall


def calls(hall):
    return hall.discord.calls["give_role"], hall.discord.calls["take_role"]


async def test_the_role_moves_once_when_the_weeks_last_attempts_have_run_out(crowned):
    hall = crowned
    await hall.result(hall.admin, "2026-12-18", 700)  # a newcomer's, from another server
    hall.host.clock.set("2026-12-28 00:59")
    await hall.tick()
    assert hall.crown.holders == {hall.ann.id}
    await hall.tick(60)
    await hall.host.restart()
    await hall.tick(DAY)
    assert hall.crown.holders == {hall.bob.id} and calls(hall) == (2, 1)
    await hall.tick(7 * DAY)
    assert not hall.crown.holders


async def test_ties_and_both_draws_share_it_but_not_without_a_point(hall):
    cleo = hall.discord.player("Cleo")
    for player, draw in ((hall.ann, 1), (hall.bob, 1), (cleo, 3)):
        await hall.result(player, "2026-12-20", 600, draw=draw)
    await hall.result(hall.admin, "2026-12-21", 0, won=False)
    await hall.choose("champion", hall.crown)
    await hall.tick()
    assert hall.crown.holders == {hall.ann.id, hall.bob.id, cleo.id}
    await hall.tick(7 * DAY)
    assert not hall.crown.holders


@pytest.mark.parametrize("step", ["award", "moving", "settle", "take_role", "give_role"])
async def test_a_crash_at_any_step_ends_with_the_right_holder(crowned, step):
    hall = crowned

    async def die(*_, **__):
        raise StoreError("the process ends here")

    if step.endswith("_role"):
        hall.discord.fail(step, 400, applied=True, times=math.inf)  # done, but never heard of
    else:
        setattr(hall.host.services.roles, step, die)
    await hall.tick(7 * DAY)
    hall.discord.mend()
    await hall.host.restart()
    await hall.tick()
    done = calls(hall)
    await hall.tick(HOUR)
    assert hall.crown.holders == {hall.bob.id} and calls(hall) == done


async def test_an_admins_decision_moves_it(crowned):
    hall = crowned
    for command, holder in (("bar", hall.bob), ("unbar", hall.ann), ("remove", hall.bob)):
        await hall.slash(hall.admin, f"solitaire-admin {command}", player=hall.ann)
        await hall.tick()
        assert hall.crown.holders == {holder.id}


async def test_changing_or_clearing_the_role_takes_the_old_one_back(crowned):
    hall = crowned
    hall.crown.holders.add(hall.admin.id)  # by hand, so not the bot's to take
    await hall.choose("champion", hall.cup)
    await hall.tick()
    assert (hall.crown.holders, hall.cup.holders) == ({hall.admin.id}, {hall.ann.id})
    await hall.choose("champion")
    await hall.tick()
    assert not hall.cup.holders


@pytest.mark.parametrize(
    ("role", "field", "value", "told"),
    [
        ("own", "permissions", 0, "I lack Manage Roles"),
        ("own", "position", 0, "not below mine"),
        ("crown", "permissions", BAN, "Ban Members"),
    ],
)
async def test_a_role_that_cannot_be_given_waits_until_it_can(crowned, role, field, value, told):
    hall, role = crowned, getattr(crowned, role)
    before = getattr(role, field)
    setattr(role, field, value)
    await hall.changed()
    await hall.tick(7 * DAY)
    assert calls(hall)[0] == 1 and told in await hall.status()
    setattr(role, field, before)
    await hall.changed()
    await hall.tick(RETRY_SECONDS)
    assert hall.crown.holders == {hall.bob.id} and "⚠️" not in await hall.status()


async def test_a_refusal_by_discord_is_not_repeated_at_every_tick(crowned):
    hall = crowned
    hall.discord.fail("take_role", 403, 50013)
    for seconds in (7 * DAY, 60, 60):
        await hall.tick(seconds)
    assert calls(hall) == (1, 1) and "2 changes are waiting" in await hall.status()
    await hall.tick(RETRY_SECONDS)
    assert hall.crown.holders == {hall.bob.id}


async def test_a_deleted_role_and_a_winner_who_left_leave_no_work(crowned):
    hall = crowned
    hall.server.left.add(hall.bob.id)
    await hall.tick(7 * DAY)
    assert not hall.crown.holders and not await hall.host.services.roles.due()
    await hall.result(hall.ann, "2026-12-28", 600)
    hall.server.roles.remove(hall.crown)
    await hall.changed()
    await hall.tick(7 * DAY)
    assert not await hall.host.services.roles.due()
    assert "**its role was deleted**" in await hall.status()


async def test_erasing_gives_the_role_up(crowned):
    hall = crowned
    question = await hall.tap(hall.ann, await hall.slash(hall.ann, "solitaire privacy"), "Erase")
    await hall.tap(hall.ann, question, "Erase everything")
    assert not hall.crown.holders


async def test_the_latest_events_winner_has_the_other_role(hall):
    async def end_event(winner, cancelled=False):
        db, now = hall.host.db, hall.host.clock.now
        event = {"server_id": hall.server.id, "channel_id": 1, "name": "Cup", "zone": "UTC"}
        event |= dict.fromkeys(("deals", "days", "draw", "closed"), 1)
        event |= dict.fromkeys(("own_deals", "account_age", "first_start", "starts_at"), 0)
        event |= {"difficulty": "easy", "secret": b"", "ends_at": now, "post_at": now}
        async with db.transaction() as tx:
            number = await tx.insert("events", event | {"cancelled": cancelled})
            entrant = {"negated_points": -600, "negated_wins": -1, "moves": 90, "played": 1}
            await tx.insert("entrants", entrant | {"event_id": number, "player_id": winner.id})
        await hall.tick()

    for player in (hall.ann, hall.bob):
        await hall.result(player, "2026-12-01", 1)
    await hall.choose("winner", hall.cup)
    await hall.tick()
    assert not hall.cup.holders
    await end_event(hall.ann)
    await end_event(hall.bob, cancelled=True)
    assert hall.cup.holders == {hall.ann.id}
    await end_event(hall.bob)
    await hall.host.restart()
    await hall.tick()
    assert hall.cup.holders == {hall.bob.id} and calls(hall) == (2, 1)


async def test_an_unfit_role_is_refused_by_name_and_nothing_changes(hall):
    async def refusal(role):
        await hall.changed()
        page = await hall.choose("ping", role)
        assert "Nothing has changed" in page.content and "Daily ping: none" in page.content
        return page.content

    await hall.choose("champion", hall.crown)
    assert "something else" in await refusal(hall.crown)
    assert "an app decides" in await refusal(world.Role("@everyone", id=hall.server.id))
    assert "no longer exists" in await refusal(world.Role("Gone"))
    hall.cup.managed = True
    assert "an app decides" in await refusal(hall.cup)
    hall.cup.managed, hall.cup.permissions = False, BAN | world.MANAGE_SERVER
    assert "has: Manage Server, Ban Members." in await refusal(hall.cup)
    hall.cup.permissions, hall.cup.position, hall.own.position = 0, 6, 7
    assert "not below your highest" in await refusal(hall.cup)
    hall.staff.position, hall.own.position = 8, 4
    assert "not below mine" in await refusal(hall.cup)
    hall.cup.position, hall.own.permissions = 1, 0
    asked = await refusal(hall.cup)
    assert int(asked.split("permissions=")[1].split("&")[0].strip(">")) & world.MANAGE_ROLES
    hall.staff.permissions = 0
    assert "need Manage Roles yourself" in await refusal(hall.cup)
    assert (await hall.status()).count("Chose") == 1


async def test_a_role_that_moderates_only_one_channel_is_refused_too(hall):
    hall.games.allowed[hall.cup.id] = MANAGE_MESSAGES
    hall.games.allowed[hall.crown.id] = world.VIEW
    await hall.changed()
    page = await hall.choose("ping", hall.cup)
    assert "has: Manage Messages." in page.content and "Daily ping: none" in page.content
    assert "Nothing has changed" not in (await hall.choose("ping", hall.crown)).content


async def test_manage_roles_is_not_asked_for_until_a_role_is_chosen(hall):
    hall.own.permissions = 0
    await hall.changed()
    page = await hall.tap(
        hall.admin, await hall.slash(hall.admin, "solitaire-admin setup"), "Roles"
    )
    assert "Manage Roles" not in page.content + await hall.status()
    invited = hall.host.bot.invite_link.split("permissions=")[1].split("&")[0]
    assert not int(invited) & world.MANAGE_ROLES


async def test_the_post_pings_its_role_alone_and_members_take_and_drop_it(hall):
    await hall.choose("ping", hall.cup)
    await hall.choose("channel", hall.lobby)
    await hall.tick()
    [post] = hall.posts()
    assert post.content.endswith(f"<@&{hall.cup.id}>")
    mentions = post.allowed_mentions
    assert (mentions["parse"], [*map(int, mentions["roles"])]) == ([], [hall.cup.id])
    await hall.host.restart()
    told = await hall.tap(hall.ann, post, "Ping on/off")
    assert told.ephemeral and not told.allowed_mentions.get("roles")
    await hall.tap(hall.bob, post, "Ping on/off")
    await hall.tap(hall.ann, told, "Stop pinging me")
    assert hall.cup.holders == {hall.bob.id}

    hall.cup.permissions = BAN
    await hall.changed()
    assert "Ban Members" in (await hall.tap(hall.ann, post, "Ping on/off")).content
    await hall.tap(hall.bob, post, "Ping on/off")
    assert not hall.cup.holders
    hall.cup.permissions = hall.own.permissions = 0
    await hall.changed()
    assert "Manage Roles" in (await hall.tap(hall.ann, post, "Ping on/off")).content

    hall.server.roles.remove(hall.cup)
    await hall.changed()
    assert "no longer has" in (await hall.tap(hall.ann, post, "Ping on/off")).content
    await hall.tick(DAY)
    later = hall.posts()[1]
    assert "<@&" not in later.content and "Ping on/off" not in later.labels
    assert later.allowed_mentions == {"parse": []}
