"""The stored boards against the rules, worked out the slow way."""

from collections import namedtuple
from datetime import date, timedelta
from itertools import product
from random import Random

import pytest

from bot.facts.clock import start_of
from bot.facts.ranking import Leaderboard, Period, Query
from bot.play.ranking.leaderboards import Ranking
from bot.store.accounts import members as membership
from bot.store.accounts import privacy
from bot.store.ranking import bars, moderation
from engine.rules import Difficulty
from tests.bot.ranked import add_race_win, add_result, join
from tests.world import open_database

Result = namedtuple("Result", "id player daily draw day won assisted score moves race hard old")
FIRST, TODAY = date(2026, 12, 20), date(2027, 1, 5)
SERVERS = (1, 2)


@pytest.fixture
async def db(tmp_path):
    db = await open_database(tmp_path / "klondike.db")
    yield db
    await db.close()


async def read(db, server, query):
    """(place, player, points, assisted, games or best streak) for everyone, page by page."""
    ranking = Ranking(db, lambda: start_of(TODAY))
    first = await ranking.page(server, query)
    pages = [await ranking.page(server, query, 0, n) for n in range(2, first.pages + 1)]
    entries = [entry for page in (first, *pages) for entry in page.entries]
    assert first.players == len(entries)
    assert first.medals == sum(at <= 3 and line.points > 0 for at, _, line in entries)
    if entries:
        last = await ranking.page(server, query, entries[-1].line.player_id)
        assert (last.own, last.near) == (entries[-1], entries[-2:] if pages else [])
    last = {Leaderboard.DAY: "seconds", Leaderboard.STREAKS: "best_streak"}.get(
        query.board, "counted"
    )
    return [(at, r.player_id, r.points, r.assisted, getattr(r, last)) for at, _, r in entries]


def run_ending(days, day):
    """Days won, counting back from `day` until two in a row were not."""
    marks = "".join("w" if day - timedelta(back) in days else "-" for back in range(40))
    return marks.split("--")[0].count("w")


def standing(own, query, server):
    """One player's (merit, points, assisted, extra), or None. Less merit is better."""
    board, period, draw, day = query
    if board is Leaderboard.STREAKS:
        days = {r.day for r in own if r.daily and r.won}
        run = run_ending(days, TODAY) or run_ending(days, TODAY - timedelta(1))
        return (-run, run, 0, max(run_ending(days, one) for one in days)) if run else None
    own = [
        r
        for r in own
        if r.draw == draw and r.daily == (board in (Leaderboard.DAY, Leaderboard.DAILIES))
    ]
    if board is Leaderboard.DAY:
        for r in (r for r in own if r.day == day):
            tier = 2 if not r.won else 0 if not r.assisted else 1 if r.old else 2
            home = 52 if r.won and not r.old else 0
            return (tier, -r.score, -home, r.moves), r.score, r.assisted, 0
        return None
    form, best = {"week": ("%G %V", 5), "month": ("%Y %m", 20), "all": ("", 100)}[period]
    own = [r for r in own if r.day.strftime(form) == day.strftime(form)]
    if board is Leaderboard.RACES:
        counted = [(1, r.assisted) for r in own if r.race == server]
    else:
        own = [r for r in own if r.hard or board is not Leaderboard.HARD]
        scores = [(r.score / 2 if r.assisted and r.old else r.score, r.assisted) for r in own]
        counted = sorted(scores, key=lambda pair: (-pair[0], pair[1]))[:best]
    points = sum(pair[0] for pair in counted)
    return (-points, points, sum(pair[1] for pair in counted), len(counted)) if counted else None


def expected(counting, query, server):
    lines = {
        player: line
        for player in {r.player for r in counting}
        if (line := standing([r for r in counting if r.player == player], query, server))
    }
    return sorted(
        (1 + sum(other[0] < line[0] for other in lines.values()), player, *line[1:])
        for player, line in lines.items()
    )


async def test_random_results_removals_bars_and_erasures(db):
    random, played = Random(1), []
    members, barred, removed, left = set(), set(), set(), set()
    async with db.transaction() as tx:
        for step in range(1000):
            day = FIRST + timedelta(step * 17 // 1000)
            server, luck = random.choice(SERVERS), random.random()
            player = 1 if random.random() < 0.35 else random.randrange(2, 16)
            own = [r for r in played if r.player == player]
            if luck < 0.04 or not any((one, player) in members for one in SERVERS):
                await join(tx, server, player, f"name {step}")
                members.add((server, player))
                left.discard((server, player))
            elif luck < 0.06 and player > 1:
                on = random.random() < 0.4
                await bars.set_barred(tx, server, player, "name", on)
                (barred.add if on else barred.discard)((server, player))
            elif luck < 0.14 and own and (server, player) in members:
                game, on = random.choice(own[-8:]).id, random.random() < 0.7
                await moderation.set_removed(tx, server, player, game, on)
                (removed.add if on else removed.discard)((server, game))
            elif 0.97 < luck < 0.995 and player > 1 and (server, player) in members:
                gone = random.random() < 0.5
                await membership.set_checked(tx, server, player, gone, 0)
                (left.add if gone else left.discard)((server, player))
            elif luck > 0.995 and player > 1:
                await privacy.erase(tx, player)
                played = [r for r in played if r.player != player]
                members, left = ({p for p in s if p[1] != player} for s in (members, left))
            else:
                draw = random.choice([1, 1, 1, 3])
                daily = not any(r.daily and (r.day, r.draw) == (day, draw) for r in own)
                won, assisted = random.random() < 0.7, random.random() < 0.3
                score, moves = random.choice([0, 305, 310, 620]), random.choice([90, 91])
                figures = {"won": won, "moves": moves, "draw": draw, "assisted": assisted}
                figures["by_last_score"] = old = step < 400
                if hard := random.random() < 0.3:
                    figures["difficulty"] = Difficulty.HARD
                race = server if not daily and random.random() < 0.2 else None
                if race:
                    game = await add_race_win(tx, race, player, day, score, **figures)
                else:
                    game = await add_result(tx, player, day, score, daily=daily, **figures)
                figures = (draw, day, won, assisted, score, moves, race, hard, old)
                played.append(Result(game, player, daily, *figures))
    assert barred and left and len(removed) > 20
    assert sum(r.player == 1 and not r.daily and r.draw == 1 for r in played) > 110
    days = [FIRST + timedelta(n) for n in range(17)]
    queries = [Query(Leaderboard.STREAKS, Period.ALL, 1, TODAY)]
    queries += [Query(Leaderboard.DAY, Period.ALL, *rest) for rest in product((1, 3), days)]
    totals = (Leaderboard.DAILIES, Leaderboard.FREE, Leaderboard.HARD, Leaderboard.RACES)
    queries += [Query(*parts) for parts in product(totals, Period, (1, 3), days[::8])]
    for server in SERVERS:
        listed = members - barred
        counting = [r for r in played if (server, r.player) in listed]
        counting = [r for r in counting if (server, r.id) not in removed]
        won_on = {r.day for r in counting if r.daily and r.won}
        counting = [r for r in counting if (server, r.player) not in left]
        for query in queries:
            assert await read(db, server, query) == expected(counting, query, server), query
        for day in days:
            assert await Ranking(db, float).server_streak(server, day) == run_ending(won_on, day)


async def test_the_best_5_20_and_100_count_and_only_old_assisted_ones_at_half(db):
    async with db.transaction() as tx:
        await join(tx, 1, 7, "alice")
        for score in range(1, 111):
            await add_result(tx, 7, TODAY, score, daily=False)
        await add_result(tx, 7, TODAY, 225, daily=False, assisted=True, by_last_score=True)
        await add_result(tx, 7, TODAY, 200, daily=False, assisted=True)
        await add_result(tx, 7, TODAY, 999, daily=False, ranked=False)
    boards = [await read(db, 1, Query(Leaderboard.FREE, period, 1, TODAY)) for period in Period]
    assert boards == [[(1, 7, 639.5, 2, 5)], [(1, 7, 2139.5, 2, 20)], [(1, 7, 6339.5, 2, 100)]]


async def test_a_days_order(db):
    field = {
        1: {"score": 400, "won": False},
        2: {"score": 700, "assisted": True},
        3: {"score": 500, "moves": 90, "seconds": 999},
        4: {"score": 500, "moves": 91},
        5: {"score": 500, "moves": 90, "seconds": 1},
        6: {"score": 505, "moves": 300},
        7: {"score": 405, "won": False, "assisted": True},
        8: {"score": 400, "won": False, "home": 1, "moves": 200},
        9: {"score": 705, "won": False},
    }
    async with db.transaction() as tx:
        for player, figures in field.items():
            await join(tx, 1, player, "name")
            await add_result(tx, player, TODAY, **figures)
    lines = await read(db, 1, Query(Leaderboard.DAY, Period.ALL, 1, TODAY))
    assert [line[1] for line in lines] == [6, 3, 5, 4, 9, 2, 7, 8, 1]
    assert [line[0] for line in lines] == [1, 2, 2, 4, 5, 6, 7, 8, 9]


async def test_a_bar_before_the_first_game_holds(db):
    async with db.transaction() as tx:
        await bars.set_barred(tx, 1, 7, "alice", True)
        await join(tx, 2, 7, "alice")
        await add_result(tx, 7, TODAY, 600)
        await join(tx, 1, 7, "alice")
    query = Query(Leaderboard.DAY, Period.ALL, 1, TODAY)
    assert [await read(db, server, query) for server in SERVERS] == [[], [(1, 7, 600, 0, 0)]]


@pytest.mark.parametrize(
    ("days_ago", "streak", "best"),
    [((2, 0), 2, 2), ((6, 4, 2), 3, 3), ((3, 0), 1, 1), ((5, 4, 3), 0, 3), ((6, 5, 2, 1, 0), 3, 3)],
)
async def test_a_streak_ends_only_when_two_days_in_a_row_pass_without_a_win(
    db, days_ago, streak, best
):
    async with db.transaction() as tx:
        await join(tx, 1, 7, "alice")
        for back in days_ago:
            await add_result(tx, 7, TODAY - timedelta(back), 600)
    ranking = Ranking(db, lambda: start_of(TODAY))
    stats = await ranking.stats(7)
    assert (stats.streak, stats.best_streak) == (streak, best)
    lines = await read(db, 1, Query(Leaderboard.STREAKS, Period.ALL, 1, TODAY))
    assert lines == ([(1, 7, streak, 0, best)] if streak else [])
    assert await ranking.server_streak(1, TODAY - timedelta(min(days_ago[-1], 1))) == streak


async def test_a_servers_streak_outlives_its_winners_leaving_but_not_their_bar(db):
    async with db.transaction() as tx:
        await join(tx, 1, 7, "alice")
        await add_result(tx, 7, TODAY, 600)
        await membership.set_checked(tx, 1, 7, True, 0)
    assert await Ranking(db, float).server_streak(1, TODAY) == 1
    async with db.transaction() as tx:
        await bars.set_barred(tx, 1, 7, "alice", True)
    assert await Ranking(db, float).server_streak(1, TODAY) == 0
