"""Every board of a server with 10,000 players and a million results, alone and in a crowd.

The crowd is ten more such servers, whose ids lie between this one's, as Discord's would.
It takes a few minutes, and 4 GB in the temporary folder. Exits with 1 if a target is missed.
"""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.sizes import finish, size
from bot.facts.clock import ONE_DAY, start_of
from bot.facts.ranking import (
    FORM_DAYS,
    FORM_GAMES,
    FORM_LEAST_GAMES,
    STREAK_GAP,
    TOTALS,
    Leaderboard,
    Line,
    Period,
    Query,
    stars_for,
)
from bot.facts.servers import Server
from bot.play.dailies.deals import DailyDeals
from bot.play.dailies.posts import Posts
from bot.play.dailies.talking_points import TalkingPoints
from bot.play.games.dealer import Dealer
from bot.play.ranking.leaderboards import Ranking
from bot.store.database import Database
from bot.store.ranking import bars, moderation, standings
from bot.workers.pool import Workers
from engine import deck_text, shuffled_deck

PLAYERS, DAYS, OTHER_SERVERS = size((10_000, 25, 10), (20, 9, 1))
VETERANS, STREAK = 5, 1000
REMOVALS, BARS = size((200, 100), (2, 1))
RUNS, TARGET_MS, TARGET_RATIO = size(51, 1), 100, 1.1
TODAY = date(2026, 12, 28)  # a Monday, whose post is the week's largest
SERVER, FIRST_ID, GAP = 1, 700_000_000_000_000_000, 16
PAR = 625
THEIR_GAMES = "SELECT game_id FROM results WHERE player_id = ? ORDER BY day, game_id"
RESULT = """game_id, player_id, board, draw, day, won, assisted, score, moves, seconds, own_score,
    own_home, own_moves, stars, streak_day, race_won, scoring"""


def player_id(number):
    return FIRST_ID + number * GAP


def made_up_result(random, number, board, draw, day, won):
    assisted, daily = random.random() < 0.3, board == "dailies"
    score = 5 * (random.randrange(80, 150) if won else random.randrange(80))
    moves, home = random.randrange(70, 200), 52 if won else random.randrange(30)
    own = (score // 10 * 5, home // 2, moves // 2) if assisted else (score, home, moves)
    stars = stars_for(won, assisted, own[0], PAR) if daily else 0
    figures = score, moves, random.randrange(90, 900), *own, stars, day if stars else None
    return player_id(number), board, draw, day, won, assisted, *figures, not daily


def made_up_results(players):
    """Everyone plays both dailies and two hard races a day, so every board is full.

    Before that, the last few members took turns at keeping the server's streak alive.
    """
    random = Random(4)
    for back in range(STREAK, DAYS - 1, -1):
        day = str(TODAY - back * ONE_DAY)
        yield made_up_result(random, players - 1 - back % VETERANS, "dailies", 1, day, True)
    kinds = [(board, draw) for board in ("dailies", "free") for draw in (1, 3)]
    for back in range(DAYS - 1, -1, -1):
        day = str(TODAY - back * ONE_DAY)
        for board, draw in kinds:
            for number in random.sample(range(players), players):
                yield made_up_result(random, number, board, draw, day, random.random() < 0.6)


def form_lines(db):
    rows = db.execute(
        f"""SELECT draw, avg(100.0 * own_score / {PAR}), player_id, count(*),
            date(min(day), '+{FORM_DAYS - 1} days')
        FROM (SELECT *, row_number() OVER (PARTITION BY draw, player_id ORDER BY day DESC) AS nth
            FROM results WHERE board = 'dailies' AND day > ?)
        WHERE nth <= {FORM_GAMES} GROUP BY draw, player_id HAVING count(*) >= {FORM_LEAST_GAMES}""",
        (str(TODAY - FORM_DAYS * ONE_DAY),),
    )
    return [(draw, -round(share, 1), *rest) for draw, share, *rest in rows]


def fill(path, players):
    """Write results and standings in bulk. No board reads the games, so they are left out."""
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -400000")
        ids = [(player_id(number), f"Player {number}") for number in range(players)]
        db.executemany("INSERT INTO players (id, name) VALUES (?, ?)", ids)
        db.execute("INSERT INTO servers (id) VALUES (?)", (SERVER,))
        deck = deck_text(shuffled_deck(Random(3)))
        db.executemany(
            "INSERT INTO dailies VALUES (?, ?, ?, '', 'medium', x'', ?, 1)",
            (
                (str(TODAY - back * ONE_DAY), draw, deck, PAR)
                for back in range(STREAK + 1)
                for draw in (1, 3)
            ),
        )
        db.executemany(
            f"INSERT INTO results ({RESULT}) VALUES ({'?, ' * RESULT.count(',')}'standard')",
            ((number * GAP, *row) for number, row in enumerate(made_up_results(players), 1)),
        )
        db.execute("UPDATE results SET race_server_id = ?, hard = 1 WHERE race_won", (SERVER,))
        db.execute(
            """INSERT INTO standings SELECT 'day', draw, day, iif(won AND NOT assisted, 0, 2),
            -own_score, -own_home, own_moves, player_id, 1, assisted, seconds, 0, '', stars
            FROM results WHERE board = 'dailies'"""
        )
        db.executemany(
            "INSERT INTO standings VALUES ('form', ?, 'all', 0, ?, 0, 0, ?, ?, 0, 0, 0, ?, 0)",
            form_lines(db),
        )
        keys = {
            Period.WEEK: "'week ' || date(day, 'weekday 0', '-6 days')",
            Period.MONTH: "'month ' || date(day, 'start of month')",
            Period.ALL: "'all'",
        }
        for period, key in keys.items():
            db.execute(
                f"""INSERT INTO standings SELECT board, draw, period, 0, -sum(points), 0, 0,
                    player_id, count(*), sum(assisted), 0, 0, '', 0
                FROM (SELECT *, row_number() OVER (PARTITION BY board, draw, period, player_id
                        ORDER BY points DESC, assisted) AS nth
                    FROM (SELECT board, draw, {key} AS period, player_id, assisted,
                        own_score AS points FROM results))
                WHERE nth <= {period.best} GROUP BY board, draw, period, player_id"""
            )
            db.execute(
                f"""INSERT INTO standings SELECT 'races', draw, {key} AS period, 0, -count(*), 0, 0,
                player_id, count(*), sum(assisted), 0, 0, '', 0
                FROM results WHERE race_won GROUP BY draw, period, player_id"""
            )
        db.execute(
            f"""INSERT INTO standings SELECT 'hard', draw, period, {", ".join(Line._fields)}
            FROM standings WHERE board = 'free'"""
        )
        db.execute(
            f"""WITH won AS (SELECT DISTINCT player_id, day FROM results
                WHERE board = 'dailies' AND won),
            gaps AS (SELECT *, julianday(day) - lag(julianday(day), 1, 0)
                OVER (PARTITION BY player_id ORDER BY day) AS gap FROM won),
            numbered AS (SELECT *, sum(gap > {STREAK_GAP.days})
                OVER (PARTITION BY player_id ORDER BY day) AS run FROM gaps),
            runs AS (SELECT player_id, count(*) AS days, max(day) AS last_day,
                max(count(*)) OVER (PARTITION BY player_id) AS longest
                FROM numbered GROUP BY player_id, run)
            INSERT INTO standings SELECT 'streaks', 0, 'all', 0, -days, 0, 0, player_id, days, 0, 0,
            longest, max(last_day), 0 FROM runs GROUP BY player_id"""
        )
        db.execute(
            "INSERT INTO members (server_id, player_id, name) SELECT ?, id, name FROM players",
            (SERVER,),
        )
        db.execute("INSERT INTO places SELECT ?, * FROM standings", (SERVER,))


def crowd(path, source):
    """Fill a second database with the first one's server and its copies, row among row."""
    ids = {"id", "game_id", "player_id", "server_id", "race_server_id"}
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        db.execute("ATTACH ? AS one", (str(source),))
        db.execute("CREATE TEMP TABLE copies (n)")
        db.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(OTHER_SERVERS + 1)])
        put_back = db.execute(
            """SELECT type, name, sql FROM sqlite_master
            WHERE type IN ('index', 'trigger') AND sql NOT NULL"""
        ).fetchall()
        for kind, name, _ in put_back:
            db.execute(f"DROP {kind} main.{name}")
        for table in ("servers", "players", "members", "results", "standings", "places"):
            names = [row[1] for row in db.execute(f"PRAGMA main.table_info({table})")]
            shifted = ", ".join(f"{name} + n" if name in ids else name for name in names)
            db.execute(
                f"INSERT INTO main.{table} SELECT {shifted} FROM one.{table} CROSS JOIN copies"
            )
        db.execute("INSERT INTO main.dailies SELECT * FROM one.dailies")
        for *_, statement in put_back:
            db.execute(statement)


async def check_standings(db, player_ids):
    """Have the bot's own code work these players' standings out anew: nothing may change."""
    stored = "SELECT * FROM places WHERE player_id = ? ORDER BY 1, 2, 3, 4"
    async with db.transaction() as tx:
        for one in player_ids:
            bulk = await tx.all(stored, [one])
            await tx.run("DELETE FROM standings WHERE player_id = ?", [one])
            await standings.relist(tx, SERVER, one)
            for game in await tx.column(THEIR_GAMES, [one]):
                await standings.count_in(tx, one, game)
            if not bulk or await tx.all(stored, [one]) != bulk:
                raise SystemExit(f"The bulk standings of player {one} are not the bot's own.")


async def moderate(db):
    random = Random(5)
    chosen = random.sample(range(PLAYERS - VETERANS), REMOVALS + BARS)
    async with db.transaction() as tx:
        for one in map(player_id, chosen[:REMOVALS]):
            game_id = random.choice(await tx.column(THEIR_GAMES, [one]))
            await moderation.set_removed(tx, SERVER, one, game_id, True)
        for one in map(player_id, chosen[REMOVALS:]):
            await bars.set_barred(tx, SERVER, one, "Barred", True)


def jobs(db):
    def clock():
        return start_of(TODAY) + 43200

    ranking, asker = Ranking(db, clock), player_id(PLAYERS - 1)
    queries = [Query(board, Period.WEEK, 1, TODAY) for board in Leaderboard if board not in TOTALS]
    queries += [Query(board, period, 1, TODAY - ONE_DAY) for board in TOTALS for period in Period]
    found = {}
    for query in queries:
        name = f"{query.board}, {query.period}" if query.board in TOTALS else query.board
        found[name] = partial(ranking.page, SERVER, query, asker)
    for number in (500, 1000):
        found[f"day, page {number}"] = partial(ranking.page, SERVER, queries[0], asker, number)
    deals = DailyDeals(db, Dealer(Workers(1)), clock)  # all are stored, so no worker starts
    points = TalkingPoints(db, Workers(1), time.monotonic)
    posts = Posts(db, ranking, deals, points, clock, time.monotonic)
    return found | {
        "own record": partial(ranking.own_record, asker, queries[0]),
        "server streak": partial(ranking.server_streak, SERVER, TODAY - ONE_DAY),
        "post": partial(posts.write, Server(SERVER), TODAY - ONE_DAY),
        "Monday's post": partial(posts.write, Server(SERVER), TODAY),
    }


async def timed(job):
    cpu, wall = time.process_time(), time.perf_counter()
    answer = await job()
    return (time.process_time() - cpu) * 1000, (time.perf_counter() - wall) * 1000, answer


async def compare(alone, crowded):
    """Print the medians of runs that take turns, and return what missed a target."""
    missed = []
    print(f"{'ms':18}{'CPU alone':>10}{'in crowd':>10}{'ratio':>7}{'wall':>8}{'slowest':>9}")
    for (name, first), second in zip(jobs(alone).items(), jobs(crowded).values(), strict=True):
        pairs = [(await timed(first), await timed(second)) for _ in range(RUNS)]
        if pairs[0][0][2] != pairs[0][1][2]:
            raise SystemExit(f"Other servers changed the answer for {name}.")
        cpu, cpu_crowded = (statistics.median(pair[n][0] for pair in pairs) for n in (0, 1))
        walls = [pair[1][1] for pair in pairs]
        wall = statistics.median(walls)
        # Pair by pair, since the machine's speed drifts.
        ratio = statistics.median(second[0] / first[0] for first, second in pairs)
        print(f"{name:18}{cpu:10.1f}{cpu_crowded:10.1f}{ratio:7.2f}{wall:8.1f}{max(walls):9.1f}")
        if wall > TARGET_MS:
            missed.append(f"{name} takes {wall:.0f} ms")
        if ratio > TARGET_RATIO:
            missed.append(f"{name} is {ratio:.2f} times as slow in the crowd")
    return missed


async def main(folder):
    paths = [folder / "alone.db", folder / "crowded.db"]
    for path in paths:
        await (await Database.open(path)).close()
    fill(paths[0], PLAYERS)
    crowd(paths[1], paths[0])
    alone, crowded = [await Database.open(path) for path in paths]
    try:
        for db in (alone, crowded):
            await check_standings(db, map(player_id, range(PLAYERS - 1, 0, -500)))
            await moderate(db)
            print(f"{await db.read.value('SELECT count(*) FROM results'):,} results")
        return await compare(alone, crowded)
    finally:
        await alone.close()
        await crowded.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        finish("\n".join(asyncio.run(main(Path(temporary)))))
