"""The real bot's memory, and another player's taps, while a player exports 20,000 games.

    python -m benchmarks.export [games]

Exits with 1 if the target is missed.
"""

import asyncio
import gzip
import json
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.load.seed import FIRST_ID, seed, under_way
from benchmarks.sizes import finish, size
from engine import deck_text, numbered_deck
from tests.faults.scene import SMALL, dealt
from tests.standin import BotProcess, StandIn

GAMES, TARGET_MB = size(20_000, 100), 30


def give_games_to_one(path, games):
    """Each gets its own deck and one of 200 lines of play, or they would compress to nothing."""
    logs = [game.log for game in under_way(size(200, 2))]
    with closing(sqlite3.connect(path)) as db, db:
        db.create_function("deck", 1, lambda n: deck_text(numbered_deck(n)))
        db.create_function("line", 1, lambda n: logs[n % len(logs)])
        seeded = FIRST_ID, games
        db.execute(
            "UPDATE games SET player_id = ?, deck = deck(id), log = line(id) WHERE id <= ?", seeded
        )
        db.execute("UPDATE results SET player_id = ? WHERE game_id <= ?", seeded)


def megabytes(bot, field):
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 10**6


async def slowest_tap(player, board, until):
    """Tap ten times a second until a task is done, and return the longest wait in ms."""
    slowest = 0
    while True:
        start = time.monotonic()
        await player.click(board, "Draw" if "Draw" in board.labels else "Undo").shown()
        slowest = max(slowest, time.monotonic() - start)
        if (await asyncio.wait([until], timeout=0.1))[0]:
            return slowest * 1000


async def exported(player):
    tap = player.click(await player.slash("solitaire privacy").shown(), "Export")
    return (await tap.shown()).files[0]


async def main(games):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            bot, channel = BotProcess(discord, folder, **SMALL), discord.servers[0].channel
            await seed(bot.database, discord.servers, [], games)
            give_games_to_one(bot.database, games)
            ann, bob = (
                discord.player("Ann", channel, user_id=FIRST_ID),
                discord.player("Bob", channel),
            )
            async with bot:
                board = await dealt(bob)
                usual = await slowest_tap(bob, board, asyncio.create_task(asyncio.sleep(2)))
                Path(f"/proc/{bot.pid}/clear_refs").write_text("5")  # resets the peak
                before, start = megabytes(bot, "VmRSS"), time.monotonic()
                export = asyncio.create_task(exported(ann))
                slowest = await slowest_tap(bob, board, export)
                seconds = time.monotonic() - start
                peak, after = megabytes(bot, "VmHWM"), megabytes(bot, "VmRSS")
    content = export.result().content
    whole = content if content.startswith(b"{") else gzip.decompress(content)
    assert len(json.loads(whole)["games"]) == games
    print(f"{games:,} games: {len(whole) / 10**6:.1f} MB, sent as {len(content) / 10**6:.1f}")
    print(f"{seconds:.1f} s; the slowest tap took {slowest:.0f} ms, and {usual:.0f} ms beforehand")
    print(f"The bot held {before:.0f} MB before, {peak:.0f} at the peak and {after:.0f} after")
    met = peak - before < TARGET_MB
    print("ok    " if met else "MISSED", f"{peak - before:.0f} MB more; under {TARGET_MB}")
    return met


if __name__ == "__main__":
    finish(not asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else GAMES)))
