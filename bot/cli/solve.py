"""`klondike solve`."""

import math
import sys
import time
from typing import BinaryIO

import click

from bot.cli.games_file import Entry, print_results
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
    print_results(file, lambda entry: _result(entry, seconds))


def _result(entry: Entry, seconds: float) -> dict[str, object]:
    # After a refused move, a verdict would be about another position than the one asked for.
    if entry.position is None or entry.error:
        return {"verdict": solver.Verdict.UNKNOWN, "moves": [], "ms": 0, "error": entry.error}
    speed.load()
    start = time.perf_counter()
    solution = solver.solve(entry.position, nodes=sys.maxsize, seconds=seconds)
    ms = round((time.perf_counter() - start) * 1000, 3)
    return {"verdict": solution.verdict, "moves": list(map(str, solution.moves)), "ms": ms}
