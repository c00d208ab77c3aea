"""`python -m benchmarks.load [PART ...] [--scale 0.2]`. Exits with 1 if a target is missed."""

import argparse
import gc
import subprocess
import sys

from benchmarks.load import costs, crowds, kills, memory, posts, tables
from benchmarks.sizes import finish
from bot.loop import run_loop
from bot.open_files import allow_more_open_files

# Each prints its figures, and yields a line and a verdict for each target.
PARTS = {
    "cpu": costs.cpu,
    "crowd": crowds.crowd,
    "ceiling": crowds.ceiling,
    "spam": crowds.spam,
    "rush": crowds.rush,
    "table-cpu": tables.cpu,
    "tables": tables.tables,
    "flood": tables.flood,
    "long-game": costs.long_game,
    "large-database": costs.large_database,
    "memory": memory.together,
    "memory-peak": memory.peak,
    "memory-growth": memory.growth,
    "posts": posts.posts,
    "start": posts.start,
    "kills": kills.kills,
}


async def run(names, scale, baseline):
    missed = 0
    for name in names:
        if baseline:  # a release that lacks the part says so, and the run goes on
            print(f"\n== {name}, in {baseline}")
            command = [sys.executable, "-m", "benchmarks.load", name, "--scale", str(scale)]
            subprocess.run(command, cwd=baseline, check=False)
        print(f"\n== {name}")
        async for line, met in PARTS[name](scale):
            print(f"[{'met' if met else 'MISSED'}] {line}")
            missed += not met
        gc.collect()
    return missed


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--scale", type=float, default=1, help="of times and counts, 0.05 to 10")
    parser.add_argument("--baseline", help="another release's checkout, to run each part in first")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; choose from {', '.join(PARTS)}")
    if not 0.05 <= options.scale <= 10:
        parser.error("--scale is from 0.05 to 10")
    sys.stdout.reconfigure(line_buffering=True)
    allow_more_open_files()  # the stand-in holds the other end of every connection
    gc.disable()  # a pause in the stand-in would be charged to the bot
    finish(bool(run_loop(run(options.parts or PARTS, options.scale, options.baseline))))


if __name__ == "__main__":
    main()
