import re
from textwrap import wrap

import pytest

from tests.bot.ranked import add_field, add_race_win, board, resigned, won, won_assisted
from tests.world import buttons, labels

MONDAY = "2026-12-21"


def places(message):
    return re.findall(r"^(?:. )?(\d+)\w\w \*\*", message.content, re.MULTILINE)


async def test_the_default_is_todays_daily_in_public_as_text(alice):
    empty = await alice.slash("leaderboard")
    assert "Nobody is on this leaderboard yet" in empty.content
    await alice.win(await alice.tap(empty, "Play the daily"))
    shown = await alice.slash("leaderboard")
    assert not (shown.ephemeral or shown.attachments or shown.embeds)
    assert shown.content.splitlines() == [
        "**Daily · Mon 21 Dec 2026 · Draw 1**",
        "🥇 1st **alice** · 625 points · 76 moves · 0:00",
        "-# alice: 1st of 1",
    ]
    other = await alice.tap(shown, "Draw 3")
    assert "Draw 3**\nNobody is on" in other.content and "alice isn't on this" in other.content


async def test_paging_keeps_the_askers_place_in_view(world, alice, bob):
    await add_field(world, world.guild.id, MONDAY, {f"p{n}": 690 - 5 * n for n in range(24)})
    await won(alice)
    first = await alice.slash("leaderboard")
    assert places(first) == [*map(str, range(1, 11)), "13", "14", "15"]
    assert [line[0] for line in first.content.splitlines()[1:5]] == ["🥇", "🥈", "🥉", "4"]
    assert first.content.endswith("alice: 14th of 25 · page 1 of 3")
    assert buttons(first)["Previous"]["disabled"]

    bobs = await bob.tap(first, "Next")
    assert bobs.ephemeral and "bob isn't on this leaderboard yet · page 2 of 3" in bobs.content
    await world.restart()
    second = await alice.tap(first, "Next")
    assert second.id == first.id
    assert places(second) == [*map(str, range(11, 21))] and "14th **alice**" in second.content
    last = await alice.tap(second, "Next")
    assert places(last) == ["21", "22", "23", "24", "25", "13", "14", "15"]
    assert buttons(last)["Next"]["disabled"]
    beyond = await alice.send_id(last, f"k1:board:day:week:1::{2**63 - 1}:{alice.id}")
    assert beyond.content.endswith("page 3 of 3")


async def test_one_server_never_sees_anothers_board(world, alice):
    dana = world.seat(world.env.create_user("dana"), *world.server("Lounge"))
    for command in ("daily", "new"):
        await won(alice, command)
    for kind in ("today", "dailies", "free", "streaks"):
        assert "alice" in (await board(alice, board=kind))[0]
        assert await board(dana, board=kind) == ["Nobody is on this leaderboard yet."]


async def test_a_dm_shows_ones_own_record(world, alice, bob):
    dm = world.seat(alice.user)
    await won(bob)
    assert "no result yet\nStreak: 0 days" in (await dm.slash("leaderboard")).content
    await won_assisted(dm, "new")
    world.clock.set("2026-12-28 12:00")
    await won(dm)
    record = await dm.slash("leaderboard")
    assert record.content.splitlines()[:-1] == [
        "**Your record** · Draw 1",
        "Daily, Mon 28 Dec 2026: 625 points · 76 moves · 0:00",
        "Streak: 1 day · best 1",
        "Dailies, this week: 625 points · 1 game",
        "Dailies, this month: 625 points · 1 game",
        "Dailies, all time: 625 points · 1 game",
        "Free play, this month: 385 points · 1 game, 1 assisted",
        "Free play, all time: 385 points · 1 game, 1 assisted",
    ]
    assert labels(record) == ["Play the daily"]


async def test_names_stay_text(world, alice):
    shown = {
        "**a**_b_~~c~~||d||`e`": r"\*\*a\*\*\_b\_\~\~c\~\~\|\|d\|\|\`e\`",
        "[win](https://a.test)": "\\[win\\]\\(https:\u200b//a.\u200btest\\)",
        "discord.gg/abc": "discord.\u200bgg/abc",
        "@everyone @here": "@\u200beveryone @\u200bhere",
        "<@&1><#2>": "\\<\u200b@\u200b&1\\>\\<\u200b\\#2\\>",
        "\u202egnp\u2066.x\u200f": "gnp.\u200bx",
        "a\n# b\\": "a \\# b\\\\",
        "\u200b": "?",
        "שלום": "\u200eשלום\u200e",
        "Zoë 🃏": "Zoë 🃏",
    }
    await add_field(world, world.guild.id, MONDAY, dict.fromkeys(shown, 600))
    lines = [f"🥇 1st **{name}** · 600 points · 100 moves · 0:00" for name in shown.values()]
    assert await board(alice) == lines
    sent = [call.json for call in world.env.http_requests if call.path.endswith("/callback")]
    assert sent[-1]["data"]["allowed_mentions"] == {"parse": []}


async def test_a_full_page_of_the_longest_names_fits_a_message(world):
    asker = world.person("alice", nick="<" * 32)
    await add_field(world, world.guild.id, MONDAY, {"<" * 30 + f"{n:02}": 1000 for n in range(11)})
    await won_assisted(asker)
    world.sql("UPDATE places SET tier = 2, assisted = 1, seconds = 80000, moves = 1000")
    shown = await asker.slash("leaderboard")
    assert len(places(shown)) == 12 and "<\u200b…**" in shown.content


async def test_a_new_nickname_shows_and_keeps_the_place(world, alice):
    await won(alice)
    world.env.backend.get_member(world.guild.id, alice.id).nick = "Queen"
    await alice.slash("play")
    assert await board(alice) == ["🥇 1st **Queen** · 625 points · 76 moves · 0:00"]


async def test_this_week_in_a_dm_is_this_week_whichever_daily_is_shown(world, alice):
    dm = world.seat(alice.user)
    world.clock.set("2027-01-31 12:00")  # a week and a month end
    await won(dm)
    world.clock.set("2027-02-01 12:00")
    assert await board(dm, board="yesterday") == [
        "Daily, Sun 31 Jan 2027: 625 points · 76 moves · 0:00",
        "Streak: 1 day · best 1",
        "Dailies, all time: 625 points · 1 game",
    ]


async def test_someone_who_won_elsewhere_is_told_how_to_be_listed(world, alice):
    await won(world.seat(alice.user))
    shown = await alice.slash("leaderboard")
    assert "alice hasn't played in this server yet" in shown.content
    await alice.tap(shown, "Play the daily")
    assert (await alice.slash("leaderboard")).content.endswith("alice: 1st of 1")


async def test_help_gives_the_rules_of_ranking(alice):
    page = (await alice.slash("help", topic="ranking")).content
    for rule in ("on your own", "first attempt", "⭐⭐⭐", "last 20", "in any way", "5, 20 or 100"):
        assert rule in page
    # It is to fit one screen of a phone, whose lines hold about 45 characters.
    assert sum(len(wrap(line.replace("**", ""), 45)) for line in page.splitlines()) <= 18


async def test_no_medal_without_a_point(world, alice, bob):
    await resigned(alice)
    assert await board(alice, board="dailies") == ["1st **alice** · 0 points · 1 game"]
    await won(bob)
    assert [line[:5] for line in await board(alice)] == ["🥇 1st", "2nd *"]


async def test_the_draw_setting_holds_where_draw_is_left_out(alice):
    await alice.slash("settings", draw=3)
    assert "Draw 3**" in (await alice.slash("leaderboard")).content
    assert "Draw 1**" in (await alice.slash("leaderboard", draw=1)).content


@pytest.mark.parametrize(
    ("options", "shown", "why"),
    [
        ({"board": "today", "period": "month"}, "Dailies · December 2026", "you chose a period"),
        ({"period": "all"}, "Dailies · all time", "you chose a period"),
        ({"board": "yesterday", "period": "last_week"}, "Daily · Sun 20 Dec", "one day only"),
        ({"board": "streaks", "period": "week"}, "Streaks", "period and draw options don't apply"),
        ({"board": "streaks", "draw": 3}, "Streaks", "period and draw options don't apply"),
    ],
)
async def test_the_heading_says_what_became_of_options_that_clash(alice, options, shown, why):
    heading = (await alice.slash("leaderboard", **options)).content.splitlines()[0]
    assert heading.startswith(f"**{shown}") and why in heading


async def test_last_week(world, alice):
    await won(alice, "new")
    world.clock.set("2027-01-03 23:00")  # the next week's last day
    assert await board(alice, board="free") == ["Nobody is on this leaderboard yet."]
    shown = await alice.slash("leaderboard", board="free", period="last_week")
    assert shown.content.splitlines()[:2] == [
        "**Free play · week of Mon 21 Dec 2026 · Draw 1**",
        "🥇 1st **alice** · 625 points · 1 game",
    ]
    assert await board(world.seat(alice.user), board="free", period="last_week") == [
        "Daily, Sun 3 Jan 2027: no result yet",
        "Streak: 0 days · best 0",
        "Free play, last week: 625 points · 1 game",
        "Free play, all time: 625 points · 1 game",
    ]
    world.clock.set("2027-01-04 12:00")
    assert "week of Mon 21 Dec 2026 · Draw 3" in (await alice.tap(shown, "Draw 3")).content


async def test_hard_deals_have_a_board_of_their_own(world, alice, bob):
    await won(alice, "new", difficulty="medium")
    await won(bob, "new", difficulty="hard")
    world.clock.set("2026-12-27 12:00")  # the daily is hard too, and has its own boards
    await won(alice)
    assert len(await board(alice, board="free")) == 2
    assert (await alice.slash("leaderboard", board="hard")).content.splitlines()[:-1] == [
        "**Hard deals · week of Mon 21 Dec 2026 · Draw 1**",
        "🥇 1st **bob** · 625 points · 1 game",
    ]


async def test_a_race_win_counts_only_where_the_race_was_held(world, alice):
    private = world.seat(alice.user, *world.server("Private"))
    await won(private)
    async with world.db.transaction() as tx:
        await add_race_win(tx, private.channel.guild.id, alice.id, MONDAY, 600)
    await alice.slash("daily")
    assert await board(private, board="races") == ["🥇 1st **alice** · 1 win"]
    assert await board(alice, board="races") == ["Nobody is on this leaderboard yet."]
    assert "Race wins, all time: 1 win" in await board(world.seat(alice.user))


async def test_two_evenings_in_new_york_are_a_streak_of_two(world, alice):
    for moment in ("2026-12-21 23:00", "2026-12-23 01:00"):
        world.clock.set(moment)
        await won(alice)
    assert await board(alice, board="streaks") == ["🥇 1st **alice** · 2 days · best 2"]
