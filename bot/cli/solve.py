"""`klondike solve`."""

import json
import math
import os
import stat
import sys
import time
from typing import BinaryIO

import click
from tqdm import tqdm

from bot.cli.games_file import BadLines, Entry, read_games
from engine import solver
from engine.solver import speed


def _seconds(context: click.Context, option: click.Parameter, value: float) -> float:
    if not 0 < value < math.inf:
        raise click.BadParameter(f"give a number of seconds above 0, not {value:g}.")
    return value


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option(
    "--seconds",
    type=float,
    default=10.0,
    show_default=True,
    callback=_seconds,
    metavar="S",
    help="The most time for each game; after it the verdict is unknown.",
)
def solve(file: BinaryIO, seconds: float) -> None:
    """Decide whether each game can be won after its moves.

    Reads JSON Lines from FILE or standard input, and prints one JSON line per game.
    """
    bad, total = BadLines(), None
    watched = sys.stderr.isatty()
    if watched and stat.S_ISREG(os.fstat(file.fileno()).st_mode):  # a device may never end
        start = file.tell()
        total = sum(1 for _ in read_games(file))
        file.seek(start)
    for entry in tqdm(read_games(file), total=total, unit=" games", disable=not watched):
        result = json.dumps(_result(entry, seconds))
        with tqdm.external_write_mode():
            click.echo(result)
        bad.note(entry)
    bad.fail_if_any()


def _result(entry: Entry, seconds: float) -> dict[str, object]:
    # After a refused move, a verdict would be about another position than the one asked for.
    if entry.position is None or entry.error:
        return {"verdict": solver.Verdict.UNKNOWN, "moves": [], "ms": 0, "error": entry.error}
    speed.load()
    start = time.perf_counter()
    solution = solver.solve(entry.position, nodes=sys.maxsize, seconds=seconds)
    ms = round((time.perf_counter() - start) * 1000, 3)
    return {"verdict": solution.verdict, "moves": list(map(str, solution.moves)), "ms": ms}
