import csv
import io

import pytest

from bot.pictures import podium
from bot.play.events.events import MOST_AT_ONCE
from tests.bot.events import DAY, create, end, next_deal, posts, win
from tests.bot.ranked import admin_of
from tests.bot.steps import let_bot_post
from tests.world import labels, text

CANCEL, RESULTS = "solitaire-admin event cancel", "solitaire-admin event results"


async def offered(world, command):
    found = await world.admin.actor.autocomplete(world.channel, command, "name", "")
    return [choice["name"] for choice in found]


async def test_bad_input_names_its_cause_and_changes_nothing(world):
    await create(world)
    await world.tick()
    before = world.sql("SELECT * FROM events"), world.sql("SELECT * FROM admin_log")
    for options, cause in [
        ({"name": " CUP "}, "already has a running or upcoming event"),
        ({"name": "\u200b"}, "at least one letter"),
        ({"name": "\u3164"}, "at least one letter"),
        ({"repeat": "weekly", "days": 8}, "more than 7 days"),
        ({"starts": "soon"}, 'don\'t understand "soon"'),
        ({"starts": "yesterday"}, "Sun 20 Dec 2026, 00:00 UTC is in the past"),
        ({"starts": "3/4"}, "Thu 4 Mar 2027, 00:00 UTC or Sat 3 Apr 2027, 00:00 UTC"),
        ({"starts": "tuesday 1 jan"}, "which is Fri 1 Jan 2027"),
        ({"starts": "2030-01-01"}, "365 days"),
    ]:
        assert cause in (await create(world, **{"name": "Shield"} | options)).content
    assert "no event called" in (await world.admin.slash(CANCEL, name="Shield")).content
    assert (
        "doesn't repeat" in (await world.admin.slash(CANCEL, name="cup", let_finish=True)).content
    )
    let_bot_post(world, False)
    await world.restart()
    assert "Send Messages" in (await create(world, "Shield")).content
    assert (world.sql("SELECT * FROM events"), world.sql("SELECT * FROM admin_log")) == before


async def test_several_run_at_once_and_a_name_stays_text(world, alice):
    for n in range(MOST_AT_ONCE):
        assert "created the event" in (await create(world, f"@everyone **{n}" + "_" * 47)).content
    assert "can't have more than 5" in (await create(world)).content
    listed = await alice.slash("event")
    assert len(labels(listed)) == MOST_AT_ONCE + 1
    assert "@\u200beveryone \\*\\*0" in text(listed)
    assert (await alice.slash("event", name="everyone")).content.startswith("More than one event")
    assert "3\\_" in (await alice.slash("event", name="*3")).content


async def test_another_server_cannot_see_or_cancel_it(world):
    await create(world)
    stranger = admin_of(world, *world.server("Lounge"))
    for command in (CANCEL, RESULTS, "event"):
        assert "no event called" in (await stranger.slash(command, name="id:1")).content
    page = await stranger.send_id(await stranger.slash("help"), "k1:event:1:1")
    assert "from the server that is holding it" in page.content


async def test_it_starts_by_the_servers_clocks(world, alice):
    world.sql("INSERT INTO servers (id, time_zone) VALUES (?, 'Asia/Tokyo')", world.guild.id)
    answer = await create(world, starts="tomorrow 9pm", days=1)
    assert "I understood the start time as Tue 22 Dec 2026, 21:00 JST." in answer.content
    await world.tick()
    assert f"Start: <t:{int(world.clock.now - 5 + DAY)}:R>" in posts(world, "Cup")[0].content
    assert "hasn't started" in (await next_deal(alice)).content
    assert "Play" not in labels(await alice.slash("event"))
    world.clock.now += DAY
    assert "deal 1 of 5" in (await next_deal(alice)).content


async def test_cancelling_ends_its_games_and_its_series_with_no_winner(world, alice):
    await create(world, repeat="weekly")
    await world.tick()
    await win(alice)
    await next_deal(alice)
    assert "is cancelled" in (await world.admin.slash(CANCEL, name="cup")).content
    assert (await next_deal(alice)).content == "That event was cancelled."
    await world.restart()
    await end(world, 5)
    assert world.sql("SELECT outcome FROM games") == [("won",), ("expired",)]
    await end(world)
    assert len(posts(world, "Cup")) == 2 and len(posts(world, "was cancelled")) == 1
    assert "event" not in (await alice.slash("stats")).content
    assert world.sql("SELECT deed FROM admin_log") == [("event created",), ("event cancelled",)]


async def test_a_series_passes_over_downtime_and_can_be_let_finish(world):
    began = world.clock.now
    await create(world, repeat="weekly", days=2)
    await end(world, 2 * DAY)
    assert len(posts(world, "one attempt")) == 0  # it was over before it could be announced
    await end(world, 19 * DAY)
    starts = [(at - began) / DAY for (at,) in world.sql("SELECT starts_at FROM events ORDER BY id")]
    assert starts == [0, 7, 21]
    await world.tick()  # the announcement follows the podium
    assert len(posts(world, "one attempt")) == 1
    await world.admin.slash(CANCEL, name="Cup", let_finish=True)
    await end(world)
    assert len(posts(world, "Final standings")) == len(world.sql("SELECT * FROM events")) == 3


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('=HYPERLINK("x")', '\'=HYPERLINK("x")'),
        ("@SUM(1)", "'@SUM(1)"),
        ("007", "'007"),
        ("a;=1+1", "a;'=1+1"),
        ("Zoë, 山田", "Zoë, 山田"),
    ],
)
async def test_the_results_as_csv(world, name, cell):
    await create(world, deals=2)
    seat = world.person("someone", nick=name)
    await win(seat)
    assert "not final" in (await world.admin.slash(RESULTS)).content
    await end(world)
    answer = await world.admin.slash(RESULTS)
    assert answer.ephemeral and "not final" not in answer.content
    file = io.StringIO((await answer.attachments[0].read()).decode("utf-8-sig"))
    assert list(csv.reader(file)) == [
        ["place", "name", "mention", "points", "wins", "moves", "deals_played", "deal_1", "deal_2"],
        ["1", cell, f"<@{seat.id}>", "625", "1", "76", "1", "625", ""],
    ]


async def test_cancelling_takes_a_whole_name_so_that_a_second_try_ends_no_other(world):
    await create(world, "Cup")
    await create(world, "Cup Final")
    assert "is cancelled" in (await world.admin.slash(CANCEL, name="Cup")).content
    assert "was cancelled" in (await world.admin.slash(CANCEL, name="Cup")).content
    assert world.sql("SELECT cancelled FROM events ORDER BY id") == [(1,), (0,)]
    assert "is cancelled" in (await world.admin.slash(CANCEL, name="id:2")).content


@pytest.mark.parametrize("cancelled", [False, True])
async def test_a_game_that_its_event_ended_says_why(world, alice, cancelled):
    await create(world)
    board = await next_deal(alice)
    if cancelled:
        await world.admin.slash(CANCEL, name="Cup")
    await end(world, 5 if cancelled else 7 * DAY)
    await world.restart()
    told = (await alice.send_id(board, "k1:t:1:0:draw:")).content
    assert ("was cancelled" in told, "Time ran out" in told) == (cancelled, not cancelled)


async def test_cancelling_by_part_of_a_name_asks_for_the_whole(world):
    await create(world, "Winter Cup")
    for part in ("cup", " "):
        told = (await world.admin.slash(CANCEL, name=part)).content
        assert "whole name" in told and "Winter Cup" in told
    assert world.sql("SELECT cancelled FROM events") == [(0,)]


@pytest.mark.parametrize("second_round", [False, True])
async def test_a_cancelled_event_says_so_and_keeps_its_results(world, alice, second_round):
    await create(world, repeat="weekly")
    if second_round:
        await end(world)
    await win(alice, 1 + second_round)
    await world.admin.slash(CANCEL, name="Cup")
    for closed in (False, True):
        for named in ({}, {"name": "cup"}):
            assert "was cancelled" in (await alice.slash("event", **named)).content
            answer = await world.admin.slash(RESULTS, **named)
            assert "was cancelled" in answer.content and ("not final" in answer.content) != closed
            assert b"1,alice," in await answer.attachments[0].read()
        for let_finish in (False, True):
            again = await world.admin.slash(CANCEL, name="Cup", let_finish=let_finish)
            assert again.content == "That event was cancelled."
        assert (await offered(world, RESULTS))[0].endswith("cancelled")
        assert await offered(world, CANCEL) == []
        await end(world, 60)
    assert len(world.sql("SELECT * FROM admin_log WHERE deed = 'event cancelled'")) == 1


@pytest.mark.parametrize("zone_set_first", [True, False])
async def test_an_event_is_dated_in_the_servers_zone(world, alice, monkeypatch, zone_set_first):
    zone, drawn, draw = "America/New_York", [], podium.draw_podium
    monkeypatch.setattr(
        podium, "draw_podium", lambda *given: drawn.append(given[0]) or draw(*given)
    )
    if zone_set_first:
        world.sql("INSERT INTO servers (id, time_zone) VALUES (?, ?)", world.guild.id, zone)
    await create(world, starts="22 Dec 01:00 UTC")  # Monday at 20:00 in New York
    world.sql("UPDATE servers SET time_zone = ?", zone)
    world.clock.now += DAY
    await win(alice)
    await end(world)
    assert [words.subtitle for words in drawn] == ["Mon 28 Dec 2026"]
    assert "Cup · Mon 28 Dec 2026" in text(
        await alice.tap(await alice.slash("event"), "Hall of fame")
    )
    assert await offered(world, RESULTS) == ["Cup · Mon 21 Dec 2026"]
