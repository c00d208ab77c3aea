"""`klondike replay`."""

import json
from pathlib import Path
from typing import BinaryIO

import click

from bot.cli.fonts import need_fonts
from bot.cli.games_file import BadLines, Entry, read_games
from engine import Position
from engine.view import view_of


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option(
    "--image",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="PATH",
    help="Draw the last position as a PNG.",
)
def replay(file: BinaryIO, image: Path | None) -> None:
    """Apply each game's moves and print the result.

    Reads JSON Lines from FILE or standard input, and prints one JSON line per game.
    """
    if image and image.exists() and Path(getattr(file, "name", "-")).resolve() == image.resolve():
        raise click.ClickException(f"--image would overwrite the games in {image}.")
    last, bad = None, BadLines()
    for entry in read_games(file):
        click.echo(json.dumps(_result(entry)))
        bad.note(entry)
        if entry.position is not None:
            last = entry.position
    if image and last:
        _draw(last, image)
    bad.fail_if_any()
    if image and last is None:
        raise click.ClickException("There is no game to draw: the input is empty.")


def _result(entry: Entry) -> dict[str, object]:
    position = entry.position
    if position is None:
        return {"score": None, "won": False, "legal": [], "error": entry.error}
    legal = [str(move) for move in position.legal_moves()]
    return {"score": position.score, "won": position.won, "legal": legal, "error": entry.error}


def _draw(position: Position, path: Path) -> None:
    from bot.pictures.captions import captions
    from render.board import draw_board

    need_fonts()
    picture = draw_board(view_of(position), captions=captions())
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise click.ClickException(f"Can't write {path}: {error.strerror}.") from None
