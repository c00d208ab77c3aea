"""Upgrading a million games from format 1, against a small database in the same run.

It takes minutes, and 3 GB in the temporary folder. Give another number of games as an argument.
Exits with 1 if a target is missed.
"""

import asyncio
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path

from benchmarks.sizes import finish, size
from bot.logs import set_up_logging
from bot.store import schema
from bot.store.database import Database
from tests.bot.store.format_1 import grown

SMALL, LARGE = size(10_000, 100), 1_000_000
MEMORY_RATIO = 1.5
MIB = 2**20


async def upgrade(path):
    """What the bot does at its start."""
    set_up_logging("INFO", "no token")
    await (await Database.open(path)).close()
    # Not getrusage, whose peak is handed down from the parent.
    status = Path("/proc/self/status").read_text()
    print(status.split("VmHWM:")[1].split()[0])


def disk_in_use(folder):
    with suppress(FileNotFoundError):
        return sum(file.stat().st_size for file in folder.iterdir())
    return 0


def count_games(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(
            "SELECT user_version, count(*) FROM pragma_user_version, games"
        ).fetchone()


def measure(games):
    """Peak memory in MiB, how many lines told of progress, and whether every game is there."""
    with tempfile.TemporaryDirectory() as scratch:
        path = grown(Path(scratch, "klondike.db"), games)
        (_, stored), before_bytes = count_games(path), path.stat().st_size
        print(f"{stored:,} games in {before_bytes / MIB:,.0f} MiB")
        command = [sys.executable, "-m", "benchmarks.migration", "--upgrade", path]
        times, disk, lines, before = [time.monotonic()], before_bytes, 0, os.times()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as child:
            for line in child.stderr:
                print(" ", line, end="", flush=True)
                times.append(time.monotonic())
                disk, lines = max(disk, disk_in_use(path.parent)), lines + line.endswith("%\n")
            peak = int(child.stdout.read() or 0) / 1024
        cpu = sum(os.times()[2:4]) - sum(before[2:4])
        times.append(time.monotonic())
        print(
            f"  {times[-1] - times[0]:.1f} s ({cpu:.1f} s of CPU), {peak:.0f} MiB of memory, "
            f"{disk / before_bytes:.1f} times its size on disk, "
            f"at most {max(b - a for a, b in pairwise(times)):.0f} s without a line"
        )
        return peak, lines, count_games(path) == (schema.LATEST, stored)


def main(games):
    (small, _, _), (large, lines, whole) = measure(SMALL), measure(games)
    targets = {
        f"every game is there, in format {schema.LATEST}": whole,
        f"{lines} lines of progress": lines > 0,
        f"{large / small:.2f} times the small one's memory; at most {MEMORY_RATIO}": (
            large / small <= MEMORY_RATIO
        ),
    }
    for target, met in targets.items():
        print("ok    " if met else "MISSED", target)
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    if sys.argv[1:2] == ["--upgrade"]:
        asyncio.run(upgrade(Path(sys.argv[2])))
    else:
        finish(main(int(sys.argv[1]) if sys.argv[1:] else LARGE))
