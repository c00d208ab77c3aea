"""Roles that the bot gives. The clock starts on Monday 21 December."""

import asyncio
import math

import pytest

from bot.demo.standin import world
from bot.facts.errors import StoreError
from bot.play.servers.roles import RETRY_SECONDS
from engine.game import Best
from tests.bot.ui.servers.hall import DAY, HOUR

BAN, MANAGE_MESSAGES = 1 << 2, 1 << 13
CREATE = "Create the missing roles"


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


async def roles_tab(hall):
    return await hall.tap(
        hall.admin, await hall.slash(hall.admin, "solitaire-admin setup"), "Roles"
    )


async def hide_games(hall):
    hall.games.denied = world.VIEW
    await hall.changed()


async def daily_post(hall):
    await hall.choose("channel", hall.lobby)
    await hall.tick()
    return hall.posts()[0]


async def erase(hall, player):
    question = await hall.tap(player, await hall.slash(player, "solitaire privacy"), "Erase")
    await hall.tap(player, question, "Erase everything")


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
    await hall.result(cleo, "2026-12-21", 700, assisted=True, before_help=Best())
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
        answer = await hall.slash(hall.admin, f"solitaire-admin {command}", player=hall.ann)
        if command == "remove":
            await hall.tap(hall.admin, answer, "Remove it")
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
        ("own", "permissions", 0, "I don't have the Manage Roles"),
        ("own", "position", 0, "below my own"),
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
    assert calls(hall) == (1, 1) and "this role for 2 members" in await hall.status()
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


async def test_erasing_passes_the_role_to_whoever_now_has_the_win(crowned):
    hall = crowned
    await erase(hall, hall.ann)
    assert not hall.crown.holders
    await hall.tick()
    assert hall.crown.holders == {hall.bob.id}


async def test_erasing_someone_else_unseats_no_champion(crowned):
    hall = crowned
    await hall.result(hall.admin, "2026-12-18", 700)  # a newcomer's, from another server
    await erase(hall, hall.bob)
    await hall.tick()
    assert hall.crown.holders == {hall.ann.id}


async def test_the_latest_events_winner_has_the_other_role(hall):
    async def end_event(winner, cancelled=False, second=None):
        db, now = hall.host.db, hall.host.clock.now
        event = {"server_id": hall.server.id, "channel_id": 1, "name": "Cup", "zone": "UTC"}
        event |= dict.fromkeys(("deals", "days", "draw", "closed"), 1)
        event |= dict.fromkeys(("own_deals", "account_age", "first_start", "starts_at"), 0)
        event |= {"difficulty": "easy", "secret": b"", "ends_at": now, "post_at": now}
        async with db.transaction() as tx:
            number = await tx.insert("events", event | {"cancelled": cancelled})
            entrant = {"negated_points": -600, "negated_wins": -1, "moves": 90, "played": 1}
            await tx.insert("entrants", entrant | {"event_id": number, "player_id": winner.id})
            if second:
                entrant |= {"event_id": number, "player_id": second.id, "moves": 91}
                await tx.insert("entrants", entrant)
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

    hall.server.left.add(hall.ann.id)  # so she wins the next, and never holds the role
    await end_event(hall.ann, second=hall.bob)
    assert not hall.cup.holders
    await hall.host.services.privacy.erase(hall.ann.id)
    await hall.tick()
    assert hall.cup.holders == {hall.bob.id}


async def test_an_unfit_role_is_refused_by_name_and_nothing_changes(hall):
    async def refusal(role):
        await hall.changed()
        page = await hall.choose("ping", role)
        assert (
            "Nothing has changed" in page.content and "Daily ping: no role chosen" in page.content
        )
        return page.content

    await hall.choose("champion", hall.crown)
    assert "another setting" in await refusal(hall.crown)
    assert "an app manages" in await refusal(world.Role("@everyone", id=hall.server.id))
    assert "no longer exists" in await refusal(world.Role("Gone"))
    hall.cup.managed = True
    assert "an app manages" in await refusal(hall.cup)
    hall.cup.managed, hall.cup.permissions = False, BAN | world.MANAGE_SERVER
    assert "has: Manage Server, Ban Members." in await refusal(hall.cup)
    hall.cup.permissions, hall.cup.position, hall.own.position = 0, 6, 7
    assert "below your own highest" in await refusal(hall.cup)
    hall.staff.position, hall.own.position = 8, 4
    assert "below my own" in await refusal(hall.cup)
    hall.cup.position, hall.own.permissions = 1, 0
    asked = await refusal(hall.cup)
    assert int(asked.split("permissions=")[1].split("&")[0].strip(">")) & world.MANAGE_ROLES
    hall.staff.permissions = 0
    assert "You need the Manage Roles" in await refusal(hall.cup)
    assert (await hall.status()).count("Set the") == 1


async def test_a_role_that_moderates_only_one_channel_is_refused_too(hall):
    hall.games.allowed[hall.cup.id] = MANAGE_MESSAGES
    hall.games.allowed[hall.crown.id] = world.VIEW
    await hall.changed()
    page = await hall.choose("ping", hall.cup)
    assert "has: Manage Messages." in page.content and "Daily ping: no role chosen" in page.content
    assert "Nothing has changed" not in (await hall.choose("ping", hall.crown)).content


async def test_manage_roles_is_not_asked_for_until_a_role_is_chosen(hall):
    hall.own.permissions = 0
    await hall.changed()
    page = await roles_tab(hall)
    assert "Manage Roles" not in page.content + await hall.status()
    invited = hall.host.bot.invite_link.split("permissions=")[1].split("&")[0]
    assert not int(invited) & world.MANAGE_ROLES


async def test_the_post_pings_its_role_alone_and_members_take_and_drop_it(hall):
    await hall.choose("ping", hall.cup)
    await hall.choose("channel", hall.lobby)
    await hall.tick()
    [post] = hall.posts()
    assert post.content.splitlines()[1] == f"<@&{hall.cup.id}>"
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
    refused = f"I can't add or remove the <@&{hall.cup.id}> role for you. Please tell an admin."
    assert (await hall.tap(hall.ann, post, "Ping on/off")).content == refused
    assert "Ban Members" in await hall.status()
    await hall.tap(hall.bob, post, "Ping on/off")
    assert not hall.cup.holders
    hall.cup.permissions = hall.own.permissions = 0
    await hall.changed()
    assert (await hall.tap(hall.ann, post, "Ping on/off")).content == refused
    assert "Manage Roles" in await hall.status()

    hall.server.roles.remove(hall.cup)
    await hall.changed()
    assert "no longer has" in (await hall.tap(hall.ann, post, "Ping on/off")).content
    await hall.tick(DAY)
    later = hall.posts()[1]
    assert "<@&" not in later.content and "Ping on/off" not in later.labels
    assert later.allowed_mentions == {"parse": []}


async def test_with_a_hidden_channel_a_role_is_chosen_only_once_it_is_confirmed(hall):
    hall.games.allowed[hall.cup.id] = MANAGE_MESSAGES
    await hide_games(hall)
    page = await hall.choose("ping", hall.cup)
    assert "Daily ping: no role chosen" in page.content and "hidden from me" in page.content
    page = await hall.choose("ping", hall.crown)
    assert f"<@&{hall.crown.id}>" in page.content
    await hall.host.restart()
    assert await hall.tap(hall.admin, page, "Confirm role 3") is page
    assert "⚠️" not in page.content and "Confirm role 3" not in page.labels
    assert f"Confirmed that <@&{hall.crown.id}>" in await hall.status()
    await hall.tap(hall.ann, await daily_post(hall), "Ping on/off")
    assert (hall.crown.holders, hall.cup.holders) == ({hall.ann.id}, set())
    await hall.choose("ping")
    assert "Nothing has changed" in (await hall.choose("ping", hall.crown)).content


async def test_a_confirmation_overrules_no_other_refusal(hall):
    await hide_games(hall)
    page = await hall.choose("ping", hall.cup)
    asked = page.snapshot()
    hall.cup.permissions = BAN
    await hall.changed()
    assert "Ban Members" in (await hall.tap(hall.admin, asked, "Confirm role 3")).content
    hall.cup.permissions = hall.staff.permissions = 0
    await hall.changed()
    assert "You need the Manage" in (await hall.tap(hall.admin, asked, "Confirm role 3")).content
    assert not await hall.host.services.roles.of(hall.server.id)


async def test_stored_roles_are_taken_back_but_not_given_until_confirmed(crowned):
    hall = crowned
    await hall.choose("ping", hall.cup)
    post = await daily_post(hall)
    await hall.tap(hall.ann, post, "Ping on/off")
    await hide_games(hall)
    assert "tell an admin" in (await hall.tap(hall.bob, post, "Ping on/off")).content
    await hall.tap(hall.ann, post, "Ping on/off")
    await hall.tick(7 * DAY)
    assert not hall.cup.holders and not hall.crown.holders
    assert (await hall.status()).count("hidden from me") == 1
    page = await hall.tap(hall.admin, await roles_tab(hall), "Confirm role 1")
    await hall.tick()
    assert hall.crown.holders == {hall.bob.id} and "Confirm role 3" in page.labels
    assert "tell an admin" in (await hall.tap(hall.bob, post, "Ping on/off")).content


async def test_one_tap_creates_safe_roles_and_more_taps_make_no_duplicates(hall, monkeypatch):
    await hall.result(hall.ann, "2026-12-20", 600)
    await hide_games(hall)
    dispatch = hall.discord.gateway.dispatch

    def lagging(server, event, data):
        if event != "GUILD_ROLE_CREATE":
            dispatch(server, event, data)

    monkeypatch.setattr(hall.discord.gateway, "dispatch", lagging)
    page = await roles_tab(hall)
    offer = page.snapshot()
    await asyncio.gather(*(hall.tap(hall.admin, offer, CREATE) for _ in range(2)))
    champion, _, ping = made = hall.server.roles[4:]
    assert [(role.name, role.permissions, role.mentionable) for role in made] == [
        ("Weekly champion", 0, False),
        ("Event winner", 0, False),
        ("Daily ping", 0, True),
    ]
    assert CREATE not in page.labels and "⚠️" not in page.content and "deleted" not in page.content
    await hall.tap(hall.bob, await daily_post(hall), "Ping on/off")
    assert (champion.holders, ping.holders) == ({hall.ann.id}, {hall.bob.id})

    await hall.host.restart()
    await hall.tap(hall.admin, await hall.choose("ping"), CREATE)
    assert hall.server.roles[4:] == made and f"ping: <@&{ping.id}>" in await hall.status()
    ping.permissions = BAN
    await hall.changed()
    assert "tell an admin" in (await hall.tap(hall.ann, hall.posts()[0], "Ping on/off")).content


async def test_only_missing_roles_are_created_and_a_refusal_is_explained(hall):
    async def create():
        await hall.changed()
        return (await hall.tap(hall.admin, await roles_tab(hall), CREATE)).content

    await hall.choose("champion", hall.crown)
    await hall.choose("winner", hall.cup)
    hall.server.roles.remove(hall.cup)
    hall.staff.permissions = 0
    assert "You need the Manage Roles" in await create()
    hall.staff.permissions, hall.own.permissions = world.MANAGE_ROLES, 0
    assert (await create()).count("Use this link") == 1
    hall.own.permissions = world.MANAGE_ROLES
    hall.discord.fail("create_role", 400, 30005)
    assert "at most 250" in await create()
    hall.server.wants_two_factor = True
    assert "two-factor" in await create()
    hall.server.wants_two_factor = False
    told = await create()
    assert f"<@&{hall.crown.id}>" in told and "⚠️" not in told
    assert [role.name for role in hall.server.roles[3:]] == ["Event winner", "Daily ping"]


async def test_a_server_that_wants_two_factor_is_named_in_status_and_the_log(crowned, caplog):
    hall = crowned
    hall.server.wants_two_factor = True
    await hall.tick(7 * DAY)
    await hall.tick(RETRY_SECONDS)
    assert calls(hall) == (1, 1) and "two-factor" in await hall.status()
    await hall.tick(HOUR)
    [warning] = [one for one in caplog.records if "two-factor" in one.getMessage()]
    assert warning.levelname == "WARNING" and calls(hall) == (1, 2)
    hall.server.wants_two_factor = False
    await hall.tick(HOUR)
    assert hall.crown.holders == {hall.bob.id} and "two-factor" not in await hall.status()

    await hall.choose("ping", hall.cup)
    hall.server.wants_two_factor = True
    await hall.tap(hall.ann, await daily_post(hall), "Ping on/off")
    assert "two-factor" in await hall.status()
