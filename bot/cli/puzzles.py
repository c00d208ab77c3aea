"""`klondike puzzles`."""

import json
import sys
from collections.abc import Iterator
from itertools import cycle, islice

import click
from tqdm import tqdm

from engine.puzzles.finding import find_puzzle
from engine.puzzles.puzzle import Idea, Level, Puzzle


# Without this setting, -1 would be reported as an unknown option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("count", metavar="N")
def puzzles(count: str) -> None:
    """Make N new puzzles: easy, medium and hard in turn.

    Prints one JSON line for each, with its deck, draw, moves, choices and answer.
    """
    if not (count.isdecimal() and len(count) <= 9):
        raise click.UsageError(f"N is how many puzzles to make, such as 3, and not {count!r}.")
    total, watched = int(count), sys.stderr.isatty()
    for puzzle in tqdm(islice(_made(), total), total=total, unit=" puzzles", disable=not watched):
        with tqdm.external_write_mode():
            click.echo(json.dumps(puzzle.fields()))


def _made() -> Iterator[Puzzle]:
    """Make puzzles without end, each with another idea than the two before it."""
    ideas: list[Idea] = []
    for level in cycle(Level):
        while (puzzle := find_puzzle(level, avoid=ideas)) is None:
            pass
        ideas = [*ideas[-1:], puzzle.idea]
        yield puzzle
