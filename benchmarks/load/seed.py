"""Databases to start from: players in the middle of their games, and a history behind them."""

import csv
import math
import random
import time
from dataclasses import replace
from functools import cache
from itertools import count

from bot.facts.clock import ONE_DAY, day_of
from bot.facts.games import Outcome
from bot.facts.players import Player
from bot.facts.ranking import Period
from bot.facts.servers import Server
from bot.play.puzzles.supply import KEPT_READY
from bot.store import games, puzzles
from bot.store.accounts import players
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.servers import settings
from engine.choices import offered_moves
from engine.deals import read_deck
from engine.game import Game
from engine.moves import DRAW, HOME
from engine.puzzles.finding import find_puzzle
from engine.puzzles.puzzle import Level
from engine.rules import Difficulty, Rules
from engine.stuck import is_stuck
from render.themes import THEMES
from tests.standin.process import ROOT

FIRST_ID = 10**17
GAMES_EACH = 20


def winnable_deals():
    with (ROOT / "tests/data/deals.tsv").open() as table:
        _, *rows = csv.reader(table, delimiter="\t")
    return [
        (read_deck(row[0]), Rules(draw))
        for row in rows
        for draw, verdict in zip((1, 3), row[1:3], strict=True)
        if verdict == "win"
    ]


def under_way(how_many):
    """Games of both draws, played greedily for up to 100 taps."""
    luck, deals = random.Random(0), winnable_deals()
    for _ in range(how_many):
        game, shifted = Game.start(*luck.choice(deals)), set()
        for _ in range(luck.randrange(100)):
            fresh = [
                m for m in offered_moves(game.position) if m.to == HOME or m.card not in shifted
            ]
            move = fresh[0] if fresh else DRAW
            after = game.tap([move]) if fresh or game.position.can_draw else None
            if after is None or after.position.won or is_stuck(after.position):
                break
            game, shifted = after, shifted | {move.card}
        yield game


async def seed(path, servers, open_games, stored=1000):
    """Player n has the id FIRST_ID + n, the nth open game, and takes servers and themes in turn."""
    db, now, themes = await Database.open(path), time.time(), list(THEMES)

    def saved(game, number):
        fields = {"difficulty": Difficulty.WINNABLE, "ranked": True, "version": game.taps}
        return SavedGame(game, FIRST_ID + number, now, now, **fields)

    try:
        async with db.transaction() as tx:
            population = max(len(open_games), stored // GAMES_EACH)
            for n in range(population):
                await players.save(tx, Player(FIRST_ID + n, f"Guest {n}", themes[n % len(themes)]))
                server = servers[n % len(servers)]
                await players.add_member(tx, server.id, FIRST_ID + n, f"Guest {n}")
            model = await games.add(tx, saved(max(under_way(20), key=lambda g: g.moves), 0))
            await games.update(tx, replace(model, outcome=Outcome.RESIGNED, ended_at=now), model)
            await _copy_history(tx, stored, population, day_of(now))
            for number, game in enumerate(open_games):
                await games.add(tx, saved(game, number))
    finally:
        await db.close()


@cache
def _three_puzzles():
    found = ((find_puzzle(level, seed=seed) for seed in count()) for level in Level)
    return [next(filter(None, tries)) for tries in found]


async def seed_dailies(path, servers):
    """Give each server a daily post, and store today's puzzles."""
    db = await Database.open(path)
    try:
        async with db.transaction() as tx:
            for server in servers:
                await settings.save_choices(tx, Server(server.id, server.channel.id))
        await seed_puzzles(db, day_of(time.time()))
    finally:
        await db.close()


async def seed_puzzles(db, today):
    """Store the puzzles that a new bot would otherwise spend a minute or two making."""
    for day in (today, today + ONE_DAY, *[None] * math.ceil(KEPT_READY / len(Level))):
        for puzzle in _three_puzzles():
            await puzzles.add(db, puzzle, day)


async def _copy_history(tx, stored, population, today):
    """Copies of game 1, shared out among the players, each with its result."""
    columns = await tx.column("SELECT name FROM pragma_table_info('games') WHERE cid > 1")
    await tx.run(
        f"""WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ? - 1)
        INSERT INTO games SELECT NULL, ? + i % ?, {", ".join(columns)}
        FROM n CROSS JOIN (SELECT * FROM games WHERE id = 1 LIMIT 1)""",
        (stored, FIRST_ID, population),
    )
    await tx.run(
        """INSERT INTO results
        (game_id, player_id, board, draw, scoring, day, won, assisted, score, moves, seconds,
            own_score, own_home, own_moves)
        SELECT id, player_id, 'free', 1, scoring, ?, 0, 0, id % 701, moves, 300,
            id % 701, own_home, own_moves FROM games""",
        (today.isoformat(),),
    )
    for period in Period:
        await tx.run(
            """INSERT INTO standings SELECT board, draw, ?, 0, -sum(own_score), 0, 0, player_id,
            count(*), 0, 0, 0, '', 0
            FROM (
                SELECT *, row_number() OVER (PARTITION BY player_id ORDER BY own_score DESC) AS nth
                FROM results) WHERE nth <= ? GROUP BY player_id""",
            (period.key(today), period.best),
        )
