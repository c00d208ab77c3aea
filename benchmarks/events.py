"""An event with 10,000 entrants: a page of its standings, and taps while it closes.

    python -m benchmarks.events [games open at the end]

Unless told otherwise, every entrant has a game open at the end, 60 moves in and not in memory.
It takes a few minutes. Exits with 1 if a target is missed.
"""

import asyncio
import json
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.sizes import finish, size
from bot.facts.events import Event, Terms
from bot.play.accounts.players import Caller
from bot.play.games.verbs import Tap, Verb
from bot.play.services import Services
from bot.store.database import Database
from bot.workers.pool import Workers
from engine import Game, Rules, deck_text, parse_move, read_deck

ENTRANTS, PAGE_TARGET_MS = size(10_000, 100), 20
# How much later than usual the slowest taps in a hundred may be. Discord allows 3,000 ms.
TAP_TARGET_MS = 50
SERVER, FIRST_ID, RUNS = 1, 700_000_000_000_000_000, 51
BYSTANDER = Caller(1, "Bystander", "Bystander", SERVER)
WINS = Path(__file__).parent.parent / "tests/data/wins.jsonl"


def half_played() -> Game:
    win = json.loads(WINS.read_text().splitlines()[0])
    game = Game.start(read_deck(win["deck"]), Rules(win["draw"]))
    for move in win["moves"][:60]:
        game = game.tap([parse_move(move)], auto_play=False)
    return game


def fill(path: Path, event: Event, open_games: int) -> None:
    game, luck = half_played(), Random(1)
    ids = [FIRST_ID + n for n in range(ENTRANTS)]
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany("INSERT INTO players (id, name) VALUES (?, 'Entrant')", zip(ids))
        db.executemany(
            "INSERT INTO members (server_id, player_id, name) VALUES (?, ?, 'Entrant')",
            ((SERVER, one) for one in ids),
        )
        db.executemany("INSERT INTO bars VALUES (?, ?, '')", ((SERVER, one) for one in ids[::100]))
        db.executemany(
            "INSERT INTO entrants VALUES (?, ?, ?, ?, ?, 4)",
            (
                (event.id, one, -5 * luck.randrange(500), -luck.randrange(5), luck.randrange(600))
                for one in ids
            ),
        )
        db.executemany(
            """INSERT INTO games (player_id, kind, deck, draw, scoring, difficulty, ranked,
                started_at, deadline, version, undos, assisted, seconds, tapped_at, score, moves,
                home, plan, log, undone)
            VALUES (?, 'event', ?, ?, 'standard', 'medium', 1, 0, ?, 60, 0, 0, 0, 0, 0, 0, 0, '', ?,
                '')""",
            (
                (one, deck_text(game.deck), game.rules.draw, event.ends_at, game.log)
                for one in ids[:open_games]
            ),
        )
        db.execute(
            "INSERT INTO event_games SELECT id, ?, player_id, 5, NULL, NULL FROM games", (event.id,)
        )


async def slowest_page(services: Services, event: Event) -> float:
    """Of the first, middle and last page, asked for by the entrant in last place."""
    standings, last = services.event_standings, ENTRANTS // 10
    tail = (await standings.page(BYSTANDER, event.id, last)).entrants[-1]
    asker, medians = Caller(tail.player_id, "", "", SERVER), []
    for number in (1, last // 2, last):
        wall, cpu = [], time.process_time()
        for _ in range(RUNS):
            began = time.perf_counter()
            await standings.page(asker, event.id, number)
            wall.append(1000 * (time.perf_counter() - began))
        cpu = 1000 * (time.process_time() - cpu) / RUNS
        medians.append(statistics.median(wall))
        print(f"Page {number}: {medians[-1]:.1f} ms, {cpu:.1f} ms of CPU")
    return max(medians)


async def taps_during(services: Services, name: str, work: asyncio.Future[object]) -> float:
    """The 99th percentile of a tap every 20 ms, from when it was due until it is committed."""
    board, waits = await services.starts.new(BYSTANDER, Rules(1), deal="1"), []
    while not work.done() or len(waits) < 2:
        due = time.perf_counter() + 0.02
        await asyncio.sleep(0.02)
        verb = Verb.UNDO if board.game.moves else Verb.DRAW
        board = await services.taps.tap(BYSTANDER, Tap(board.game.id, board.game.version, verb))
        waits.append(1000 * (time.perf_counter() - due))
    await work
    await services.in_play.command(Caller(BYSTANDER.id, "", "", confirmed=True), Verb.RESIGN)
    slow = statistics.quantiles(waits, n=100)[98]
    print(
        f"{len(waits)} taps {name}: median {statistics.median(waits):.1f} ms, "
        f"99th percentile {slow:.1f} ms, slowest {max(waits):.0f} ms"
    )
    return slow


async def main(open_games: int = ENTRANTS) -> bool:
    now = time.time()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "events.db"
        db = await Database.open(path)
        try:
            services = Services(db, Workers(1), lambda: now)
            event = await services.events.create(BYSTANDER, Terms("Cup"))
            fill(path, event, open_games)
            page = await slowest_page(services, event)
            usual = await taps_during(
                services, "at rest", asyncio.ensure_future(asyncio.sleep(size(15, 0.1)))
            )
            now, began, cpu = event.ends_at, time.perf_counter(), time.process_time()
            # The timer starts both.
            both = asyncio.gather(services.games.expire(), services.events.close(event.id))
            closing_too = await taps_during(services, "while it closes", both)
            print(
                f"Closing took {time.perf_counter() - began:.0f} s, "
                f"{time.process_time() - cpu:.0f} s of CPU with the taps"
            )
            assert (await services.events.get(event.id)).closed
        finally:
            await db.close()
    print(f"Taps' 99th percentile while it closes: {closing_too / usual:.1f} times the usual")
    return page < PAGE_TARGET_MS and closing_too - usual < TAP_TARGET_MS


if __name__ == "__main__":
    finish(not asyncio.run(main(*map(int, sys.argv[1:]))))
