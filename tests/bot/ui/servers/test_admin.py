import discord
import pytest

from tests.bot import events
from tests.bot.ranked import (
    add_field,
    add_race_win,
    add_result,
    admin_of,
    board,
    posts_in,
    won,
    won_slowly,
)
from tests.bot.steps import erase, start_race


@pytest.fixture
def admin(world):
    seat = admin_of(world)

    async def run(name, **options):
        reply = await seat.slash(f"solitaire-admin {name}", **options)
        assert reply.ephemeral
        return reply.content

    run.seat = seat
    return run


async def test_removing_and_restoring_hold_in_one_server(world, admin, alice):
    elsewhere = world.seat(alice.user, *world.server("Lounge"))
    await won_slowly(alice)
    world.clock.set("2026-12-22 12:00")
    await won(elsewhere)

    async def boards(seat):
        return [(await board(seat, board=kind))[0] for kind in ("today", "dailies", "streaks")]

    whole = await boards(alice)
    assert "#2: 2026-12-22 daily, Draw 1, 625 points" in await admin(
        "remove", player=alice.actor, result="2"
    )
    assert await boards(alice) == [
        "Nobody is on this leaderboard yet.",
        "🥇 1st **alice** · 525 points · 1 game",
        "🥇 1st **alice** · 1 day · best 1",
    ]
    assert await boards(elsewhere) == whole
    assert "(practice)" in (await alice.tap(await alice.slash("daily"), "Practise")).content
    assert "Removed from the leaderboards: 1 result." in await admin("status")
    assert "Restored" in await admin("restore", player=alice.actor)
    world.clock.now += 60
    assert await boards(alice) == whole


async def test_a_result_is_picked_from_a_list(world, admin, alice, bob):
    await won_slowly(alice)
    await won(alice, "new")
    await won(bob, "new")

    async def offered(name, typed=""):
        choices = await admin.seat.actor.autocomplete(
            world.channel, f"solitaire-admin {name}", "result", typed, player=alice.actor
        )
        return [choice["value"] for choice in choices]

    assert (await offered("remove"), await offered("remove", "Daily")) == (["2", "1"], ["1"])
    for wrong in ("3", "1x", "9" * 40, "latest", "1 Dec", "2 days ago", "1:30"):
        assert "isn't one of that player's ranked" in await admin(
            "remove", player=alice.actor, result=wrong
        )
    assert "no removed result" in await admin("restore", player=alice.actor)
    await admin("remove", player=alice.actor, result="1")
    assert (await offered("remove"), await offered("restore")) == (["2"], ["1"])


async def test_with_no_result_named_remove_asks_about_the_one_that_ended_last(world, admin, alice):
    waiting = await alice.slash("new")
    await won(alice)
    world.clock.now += 60
    await alice.win(waiting)
    assert (await admin("inspect", player=alice.actor)).startswith("`#1`")
    question = await admin.seat.slash("solitaire-admin remove", player=alice.actor)
    assert "Remove **alice**'s result #1: 2026-12-21 free game" in question.content
    assert "Nothing was removed" in (await admin.seat.tap(question, "Keep it")).content
    assert world.sql("SELECT game_id FROM removals") == []

    question = await admin.seat.slash("solitaire-admin remove", player=alice.actor)
    world.clock.now += 60
    await won(alice, "new")  # the Yes is still for the result that was named
    done = await admin.seat.tap(question, "Remove it")
    assert done.id == question.id and "Removed **alice**'s result #1" in done.content
    assert world.sql("SELECT game_id FROM removals") == [(1,)]


async def test_each_line_of_the_list_tells_which_result_it_is(world, admin, alice, bob):
    async def lines(seat):
        asked = (world.channel, "solitaire-admin remove", "result", "")
        found = await admin.seat.actor.autocomplete(*asked, player=seat.actor)
        return [one["name"].split(" ", 2)[2] for one in found]

    for event_id, name in enumerate(("*Cup*", "x" * 60), 1):
        await events.create(world, name)
        await events.win(alice, event_id)
    await events.win(alice)
    assert await lines(alice) == [
        "*Cup*, deal 2, Draw 1, 625 points, won",
        f"{'x' * 29}…, deal 1, Draw 1, 625 points, won",
        "*Cup*, deal 1, Draw 1, 625 points, won",
    ]
    assert "\\*Cup\\*, deal 2" in await admin("remove", player=alice.actor)
    race = await start_race(alice, bob)
    await alice.win(await alice.tap(race, "My board"))
    assert (await lines(alice))[0] == "race in progress, Draw 1, 625 points, solved"
    world.clock.now += 5
    await bob.win(await bob.tap(race, "My board"))
    await world.tick()
    assert (await lines(alice))[0] == "race win, Draw 1, 625 points, solved"
    assert await lines(bob) == ["race loss, Draw 1, 625 points, solved"]


async def test_an_admin_learns_nothing_of_someone_who_plays_elsewhere(world, admin, alice):
    await won(world.seat(alice.user))
    assert "no ranked result" in await admin("remove", player=alice.actor)


async def test_barring_and_unbarring(world, admin, alice, bob):
    elsewhere = world.seat(alice.user, *world.server("Lounge"))
    await won(alice)
    await elsewhere.slash("daily")
    await won_slowly(bob)
    assert "isn't barred" in await admin("unbar", player=alice.actor)
    await admin("bar", player=alice.actor)
    assert "already barred" in await admin("bar", player=alice.actor)
    assert "Barred: alice." in await admin("status")
    await won(alice, "new")
    assert (await alice.slash("leaderboard")).content.splitlines()[1:] == [
        "🥇 1st **bob** · 525 points · 101 moves · 0:00",
        "-# An admin has barred you from the server's leaderboards and events.",
    ]
    assert await board(alice, board="free") == ["Nobody is on this leaderboard yet."]
    assert "alice" in (await board(elsewhere))[0]
    await admin("unbar", player=alice.actor)
    assert "1st **alice**" in (await board(alice))[0]
    assert "1st **alice**" in (await board(alice, board="free"))[0]


async def test_unbarring_someone_who_never_played_leaves_nothing(world, admin, alice):
    await admin("bar", player=alice.actor)
    await admin("unbar", player=alice.actor)
    named = "SELECT id FROM players UNION SELECT player_id FROM bars"
    assert world.sql(named) == [(admin.seat.id,)]  # whom the log names
    assert world.sql("SELECT player_id FROM admin_log") == [(None,), (None,)]


async def test_setting_the_channel_names_what_is_missing(world, admin):
    def channel(**denied):
        overwrite = discord.PermissionOverwrite(**denied)
        return world.guild.create_text_channel("x", overwrites={world.bot.user: overwrite})

    refusal = await admin("channel", channel=channel(attach_files=False, embed_links=False))
    assert refusal.endswith("first: Embed Links, Attach Files.")
    assert "View Channel" in await admin("channel", channel=channel(view_channel=False))
    assert "Daily post: off" in await admin("status")
    told = await admin("channel", channel=channel(read_message_history=False))
    assert "09:00 UTC" in told and "Read Message History" in told


async def test_moving_the_post_keeps_its_hour_and_off_stops_it(world, admin):
    news = world.guild.create_text_channel("news")
    await admin("channel", channel=world.channel, hour=18)
    await admin("channel", channel=news)
    assert f"{news.mention} at 18:00 UTC" in await admin("status")
    await admin("off")
    await world.tick(7 * 3600)
    assert not posts_in(news) and not posts_in(world.channel)


async def test_discord_keeps_the_commands_to_manage_server_and_its_own_grant_stands(
    world, alice, bob
):
    await won(bob)
    [group] = [
        command
        for commands in world.env.backend.commands.values()
        for command in commands.values()
        if command["name"] == "solitaire-admin"
    ]
    assert int(group["default_member_permissions"]) == discord.Permissions(manage_guild=True).value
    group["default_member_permissions"] = None  # as when a server grants it to everyone
    asked = (world.channel, "solitaire-admin remove", "result", "")
    assert len(await alice.actor.autocomplete(*asked, player=bob.actor)) == 1
    wanted = {
        "channel": ({"channel": world.channel}, "I'll post in"),
        "off": ({}, "is off"),
        "status": ({}, "Daily post: off"),
        "remove": ({"player": bob.actor, "result": "1"}, "Removed **bob**"),
        "restore": ({"player": bob.actor}, "Restored **bob**"),
        "bar": ({"player": bob.actor}, "**bob** is now barred"),
        "unbar": ({"player": bob.actor}, "**bob** is no longer barred"),
    }
    for name, (options, answer) in wanted.items():
        assert answer in (await alice.slash(f"solitaire-admin {name}", **options)).content


async def test_a_line_of_the_list_may_be_pasted_and_names_a_race_win(world, admin, alice):
    await won(alice)
    async with world.db.transaction() as tx:
        race = await add_race_win(tx, world.guild.id, alice.id, world.services.today, 300)
        await add_result(tx, alice.id, world.services.today, 600, daily=False)
    line = f"#{race}: 2026-12-21 race win, Draw 1, 300 points, solved"
    assert line in await admin("remove", player=alice.actor, result=line)
    assert await board(alice, board="races") == ["Nobody is on this leaderboard yet."]


async def test_status_says_whose_results_are_removed(world, admin, alice):
    async def status():
        return await admin.seat.slash("solitaire-admin status")

    assert not (await status()).embeds
    for number, command in (("1", "daily"), ("2", "new")):
        await won(alice, command)
        await admin("remove", player=alice.actor, result=number)
    details = (await status()).embeds[0].description
    assert details.startswith("Players with removed results: alice (2).\n")
    names = ["<" * 30 + f"{n:02}" for n in range(20)]
    await add_field(world, world.guild.id, "2026-12-21", dict.fromkeys(names, 600))
    for player_id, name in enumerate(names, 1000):
        await world.services.moderation.set_removed(world.guild.id, player_id, "", True)
        await world.services.moderation.set_barred(world.guild.id, player_id, name, True)
    crowded = await status()
    assert crowded.content.endswith(", 5 more.\nRemoved from the leaderboards: 22 results.")
    assert crowded.embeds[0].description.splitlines()[0].endswith("(1), 6 more.")


async def test_a_post_at_midnight_is_said_to_wait(world, admin):
    assert "until 01:00" in await admin("channel", channel=world.channel, hour=0)
    assert "until 01:00" not in await admin("channel", channel=world.channel, hour=1)


async def test_a_player_with_an_invisible_name_is_called_by_their_username(world, admin):
    ghost = world.person("ghost", nick="\u3164")
    assert "**ghost** is now barred" in await admin("bar", player=ghost.actor)
    assert "Barred: ghost." in await admin("status")


@pytest.mark.parametrize("hour", [0, 15])
async def test_the_hour_is_kept_while_the_post_is_off(world, admin, hour):
    await admin("channel", channel=world.channel, hour=hour)
    await admin("off")
    assert f"at {hour:02}:00 UTC" in await admin("channel", channel=world.channel)


async def test_off_before_any_channel_leaves_the_usual_hour(world, admin, alice):
    await alice.slash("play")
    await admin("off")
    assert "at 09:00 UTC" in await admin("channel", channel=world.channel)


@pytest.mark.parametrize("plays_first", [True, False])
async def test_a_bar_outlives_an_erasure_until_it_is_lifted(world, admin, alice, bob, plays_first):
    await won(alice)
    await admin("bar", player=alice.actor)
    await erase(alice)
    await world.restart()
    assert "1 barred player has erased their data" in await admin("status")
    assert "already barred" in await admin("bar", player=alice.actor)
    await won(bob, "new")
    if plays_first:
        await won(alice, "new")
        assert await board(bob, board="free") == ["🥇 1st **bob** · 625 points · 1 game"]
        assert "Barred: alice.\nRemoved" in await admin("status")
    await admin("unbar", player=alice.actor)
    assert "Barred: nobody." in await admin("status")
    await won(alice, "new")
    assert len(await board(bob, board="free")) == 2


async def test_the_marks_of_one_player_in_two_servers_do_not_match(world, alice):
    for server_id in (1, 2):
        await world.services.moderation.set_barred(server_id, alice.id, "alice", True)
    await erase(alice)
    assert world.sql("SELECT count(DISTINCT mark) FROM erased_bars") == [(2,)]
