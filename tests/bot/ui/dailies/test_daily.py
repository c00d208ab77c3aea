import asyncio
from datetime import date

import pytest

from bot.play.accounts.players import Caller
from engine import read_deck
from engine.deals import deal_code
from engine.rules import Rules
from tests.bot.ranked import board, resigned, won
from tests.bot.steps import challenge_options
from tests.world import EASY, STUCK, buttons, labels, text

WON = "625 points · 76 moves"


async def test_everyone_gets_the_same_private_deal_also_after_a_restart(world, alice, bob):
    first = await alice.slash("daily")
    assert first.ephemeral and "Daily, Mon 21 Dec 2026 · Draw 1" in first.content
    assert "ranked attempt" in first.content
    assert world.dealer.asked == (Rules(1), "easy")
    world.dealer.deck = STUCK
    await world.restart()
    assert labels(await bob.slash("daily")) == labels(first)
    assert world.sql("SELECT DISTINCT deck FROM games") == [(EASY,)]


async def test_each_draw_and_each_day_has_its_own_deal(world, alice, bob):
    world.clock.set("2026-12-26 23:59:59")
    await won(alice)
    world.dealer.deck = STUCK
    await bob.slash("daily", draw=3)
    assert world.dealer.asked == (Rules(3), "medium")
    world.clock.set("2026-12-27 00:00")
    await alice.slash("daily")
    assert world.dealer.asked == (Rules(1), "hard")
    assert world.sql("SELECT day, draw, deck, ranked FROM games") == [
        ("2026-12-26", 1, EASY, 1),
        ("2026-12-26", 3, STUCK, 1),
        ("2026-12-27", 1, STUCK, 1),
    ]


async def test_the_date_does_not_decide_the_deal(world):
    world.dealer.deck = None
    decks = set()
    for _ in range(2):
        decks.add((await world.services.daily_deals.get(date(2026, 12, 21), 1)).deck)
        world.sql("DELETE FROM dailies")
    world.dealer.stop()
    assert len(decks) == 2


async def test_first_players_at_once_get_one_deal_and_one_attempt_each(world, monkeypatch):
    decks, deal = [EASY, STUCK], world.dealer.deal

    async def slowly(*kind):
        await asyncio.to_thread(world.sql, "SELECT 1")
        world.dealer.deck = decks.pop(0)
        return await deal(*kind)

    monkeypatch.setattr(world.dealer, "deal", slowly)
    services = world.services
    asking = [Caller(number, "name", "name") for number in (1, 2, 1, 2)]
    boards = await asyncio.gather(*(services.dailies.open(w, 1, services.today) for w in asking))
    games = [await services.games.get(shown.game.id) for shown in boards]
    assert {(saved.game.deck, saved.ranked) for saved in games} == {(read_deck(EASY), True)}
    assert len({saved.id for saved in games}) == 2 and decks == [STUCK]


async def test_begun_at_2359_and_won_at_0001_counts_for_the_old_day(world, alice):
    world.clock.set("2026-12-21 23:59")
    begun = await alice.tap(await alice.slash("daily"), "A♣ → home")
    world.clock.set("2026-12-22 00:01")
    assert "Streak: 1 day" in (await alice.tap(begun, "Finish")).content
    assert await board(alice, board="yesterday") == [f"🥇 1st **alice** · {WON} · 2:00"]
    assert await board(alice) == ["Nobody is on this leaderboard yet."]
    assert "Streak: 2 days" in (await won(alice)).content
    assert await board(alice) == [f"🥇 1st **alice** · {WON} · 0:00"]


@pytest.mark.parametrize("noticed_by", ["the timer", "a tap"])
async def test_an_attempt_ends_an_hour_after_its_day_at_its_score(world, alice, noticed_by):
    await alice.slash("settings", auto_play=False)
    playing = await alice.tap(await alice.slash("daily"), "A♣ → home")
    world.clock.set("2026-12-22 00:59:50")
    await world.tick(9)
    assert world.sql("SELECT outcome FROM games") == [(None,)]
    world.clock.now += 1
    if noticed_by == "a tap":
        assert "Time ran out" in (await alice.tap(playing, "A♦ → home")).content
    else:
        await world.tick(0)
    assert await board(alice, board="yesterday") == [
        "🥇 1st **alice** · 10 points · 1 move · 0:00 · not won"
    ]


async def test_replacing_an_untouched_attempt_spends_it(alice):
    await alice.slash("daily")
    question = await alice.slash("daily", draw=3)
    assert "your only ranked attempt" in question.content
    await alice.tap(question, "Replace it")
    assert await board(alice) == ["1st **alice** · 0 points · 0 moves · 0:00 · not won"]


async def test_a_streak_counts_days_not_games_and_lapses_after_two_days(world, alice):
    await won(alice)
    assert "Streak: 1 day" in (await won(alice, draw=3)).content
    world.clock.set("2026-12-22 12:00")
    await resigned(alice)
    assert "Streak: 2 days" in (await won(alice, draw=3)).content
    world.clock.set("2026-12-24 23:59")
    assert await board(alice, board="streaks") == ["🥇 1st **alice** · 2 days · best 2"]
    world.clock.set("2026-12-25 00:00")
    assert await board(alice, board="streaks") == ["Nobody is on this leaderboard yet."]


async def test_share_is_public_and_spoils_nothing(world, alice, bob):
    ended = await won(alice)
    shared = await alice.tap(ended, "Share")
    assert not shared.ephemeral and not shared.attachments
    assert "625 points · 76 moves" in shared.content
    code = deal_code(read_deck(EASY))
    for message in (ended, shared):
        said = text(message) + str(buttons(message))
        assert code not in said and not set("♣♦♥♠") & set(said)
    own = await bob.tap(shared, "Play")
    assert own.ephemeral and "**bob**" in own.content and "ranked attempt" in own.content
    world.clock.set("2026-12-22 01:00")
    closed = await alice.send_id(ended, "k1:t:1:0:show:")
    assert (await challenge_options(alice, closed))["deal"] == code


async def test_dates(world, alice):
    for typed, told in {
        "tomorrow": "future",
        "3/4": "could mean",
        "@everyone": "can't read",
    }.items():
        reply = await alice.slash("daily", date=typed)
        assert reply.ephemeral and told in reply.content and "@everyone" not in reply.content
    assert "future" in (await alice.send_id(reply, "k1:daily:1:2026-12-22:0")).content
    assert not world.sql("SELECT * FROM dailies")
    assert "Sun 20 Dec 2026 (practice)" in (await alice.slash("daily", date="20 Dec")).content


async def test_a_damaged_result_leaves_practice_open(world, alice):
    await won(alice)
    world.sql("UPDATE games SET log = '?'")
    await world.restart()
    assert "(practice)" in (await alice.slash("daily")).content


async def test_an_old_result_is_shared_without_todays_streak(world, alice):
    old = await won(alice)
    world.clock.set("2026-12-24 12:00")
    assert "1 day in a row" in (await alice.tap(await won(alice), "Share")).content
    assert "in a row" not in (await alice.tap(old, "Share")).content
