"""`klondike coach`."""

import time
from typing import BinaryIO

import click

from bot.cli.games_file import Entry, print_results
from engine.coach import speed
from engine.coach.playing import play_out


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
def coach(file: BinaryIO) -> None:
    """Play each game on from its moves, seeing no hidden card.

    Reads JSON Lines from FILE or standard input, and prints one JSON line per game.
    """
    if speed.load() is speed.PLAIN:
        click.echo("The fast search is not running, so the coach plays less well.", err=True)
    print_results(file, _result)


def _result(entry: Entry) -> dict[str, object]:
    position = entry.position
    # After a refused move, the coach would play another game than the one asked for.
    if position is None or entry.error:
        won, score = (position.won, position.score) if position else (False, None)
        return {"moves": [], "won": won, "score": score, "ms": 0, "error": entry.error}
    start = time.perf_counter()
    won, score, moves = play_out(position)
    ms = round((time.perf_counter() - start) * 1000, 3)
    return {"moves": list(map(str, moves)), "won": won, "score": score, "ms": ms}
