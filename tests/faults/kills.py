"""Killing the bot under load, and holding its database against what players were shown."""

import asyncio
import random
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bot.store import games
from bot.store.database import Database
from bot.store.ranking.periods import Period
from bot.ui.core.ids import Route, read_id
from bot.words.figures import duration
from bot.words.games import moves_count
from bot.words.piles import alt_text
from engine.view import view_of
from tests.standin.guests import Guest, is_board

GUESTS = 24
MOST_TURNS = 1000  # for one guest between two kills


@dataclass
class Audit:
    faults: list = field(default_factory=list)
    turns: int = 0
    cut_off: int = 0
    boards: int = 0
    ahead: int = 0  # the move was saved, and the kill came before it was shown
    results: int = 0


async def kill_under_load(bot, times):
    """Games are short, so that kills also fall on deals, endings and results."""
    discord, luck, audit, checked = bot.discord, random.Random(0), Audit(), {}
    guests = [Guest(discord.player(f"Guest {n}"), n, patience=2 + n) for n in range(GUESTS)]

    async def play(guest):
        for _ in range(MOST_TURNS):
            turn = await guest.turn()
            audit.turns += 1
            if turn.outcome == "error":
                audit.faults.append(f"{guest.player.name} got an error for a {turn.kind}")

    for number in range(times):
        if number:
            await bot.start()
        tasks = [asyncio.create_task(play(guest)) for guest in guests]
        enough = audit.turns + luck.randrange(100, 400)
        try:
            await discord.until(lambda: audit.turns >= enough)  # noqa: B023
            await asyncio.sleep(luck.uniform(0, 0.05))
            await bot.kill()
            await asyncio.sleep(0.05)  # answers that were on their way still count as shown
        finally:
            audit.cut_off += sum(task.cancel() for task in tasks)
            with suppress(asyncio.CancelledError):
                await asyncio.gather(*tasks)
        last = number == times - 1
        await check(bot, audit, {} if last else checked)
    return audit


async def check(bot, audit, checked):
    """Look at a copy, so that the bot has to recover the real files by itself."""
    with tempfile.TemporaryDirectory() as folder:
        for file in bot.folder.glob(f"{bot.database.name}*"):
            shutil.copy(file, folder)
        db = await Database.open(Path(folder, bot.database.name))
        try:
            await _check_tables(db.read, audit)
            for channel in bot.discord.channels.values():
                for message in filter(is_board, list(channel.messages.values())):
                    if checked.get(message.id) != message.rows:
                        checked[message.id] = message.rows
                        await _check_board(db.read, message, audit)
        finally:
            await db.close()


async def _check_tables(sql, audit):
    audit.results = await sql.value("SELECT count(*) FROM results")
    for fault, query in {
        "integrity": "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
        "a broken reference": "PRAGMA foreign_key_check",
        "a damaged game": "SELECT id FROM games WHERE outcome = 'damaged'",
        "not one result for one ended game": """SELECT id FROM games WHERE (outcome IS NOT NULL)
            != (SELECT count(*) FROM results WHERE game_id = games.id)""",
        "a total that is not its results' sum": f"""SELECT * FROM (
            SELECT player_id, board, draw, sum(points), count(*) FROM (
                SELECT *, score / (1.0 + assisted) AS points, row_number() OVER (
                    PARTITION BY player_id, board, draw ORDER BY score / (1.0 + assisted) DESC) AS n
                FROM results WHERE board IS NOT NULL)
            WHERE n <= {Period.ALL.best} GROUP BY 1, 2, 3
            EXCEPT SELECT player_id, board, draw, -negated_points, counted FROM standings
            WHERE period = 'all')""",
    }.items():
        audit.faults += [f"{fault}: {row}" for row in await sql.all(query)]


def _figures(saved):
    return f"Score {saved.score:,} · {moves_count(saved.game.moves)} · {duration(saved.seconds)}"


async def _check_board(sql, message, audit):
    actions = [read_id(item["custom_id"]) for item in message.controls if item["type"] == 2]
    naming = (Route.TAP, Route.TRY, Route.SHARE, Route.REPLAY)
    named = next(action for action in actions if action.route in naming)
    saved = await games.load(sql, named.fields[0])
    audit.boards += 1
    if saved is None:
        kept = False
    elif named.route is not Route.TAP:
        kept = saved.outcome is not None and _figures(saved) in message.content
    elif saved.version == named.fields[1]:
        kept = saved.outcome or message.files[0].alt_text == alt_text(
            view_of(saved.game.position), tray=True
        )
    else:
        kept = saved.version > named.fields[1]
        audit.ahead += kept
    if not kept:
        audit.faults.append(f"shown and then lost: {message}")
