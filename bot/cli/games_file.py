"""The JSON Lines that `replay`, `solve` and `coach` read: one game a line."""

import json
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NamedTuple

import click

from bot.text_files import LONGEST_LINE, read_lines
from engine import KlondikeError, MoveError, Position, Rules, read_deal, read_moves
from engine.errors import excerpt

_EXAMPLE = 'Each line is one object, like {"deck": "9D TD QD …", "draw": 1}.'


class Entry(NamedTuple):
    """A line's position after its moves, or before the refused one. None if it is no game."""

    line: int
    position: Position | None
    error: str | None


class BadLines:
    """Counts the lines that are no game, to fail the command once the others are done."""

    def __init__(self) -> None:
        self._count, self._first = 0, ""

    def note(self, entry: Entry) -> None:
        if entry.position is None:
            self._count += 1
            self._first = self._first or str(entry.error)

    def fail_if_any(self) -> None:
        if self._count:
            more = f" ({self._count:,} lines in all are not games.)" if self._count > 1 else ""
            raise click.ClickException(f"{self._first}{more}")


class _NoGame(ValueError):
    """The line is not in the format."""


def read_games(source: BinaryIO) -> Iterator[Entry]:
    """One entry for each line that is not blank. A bad line never stops the others."""
    for number, text in enumerate(read_lines(source), 1):
        if text is None:
            too_long = f"A line has at most {LONGEST_LINE:,} characters. {_EXAMPLE}"
            yield Entry(number, None, f"Line {number}: {too_long}")
            continue
        if not text.strip():
            continue
        try:
            position, moves = _read_game(text.strip())
        except (_NoGame, KlondikeError) as error:
            yield Entry(number, None, f"Line {number}: {error}")
        else:
            yield Entry(number, *_play(position, moves))


def print_results(file: BinaryIO, result_of: Callable[[Entry], dict[str, object]]) -> None:
    """A JSON line for each game as soon as it is done, with a progress bar on a terminal."""
    from tqdm import tqdm  # `replay` does without it, and starts sooner

    bad, total = BadLines(), None
    watched = sys.stderr.isatty()
    if watched and stat.S_ISREG(os.fstat(file.fileno()).st_mode):  # a device may never end
        start = file.tell()
        total = sum(1 for _ in read_games(file))
        file.seek(start)
    for entry in tqdm(read_games(file), total=total, unit=" games", disable=not watched):
        result = json.dumps(result_of(entry))
        with tqdm.external_write_mode():
            click.echo(result)
        bad.note(entry)
    bad.fail_if_any()


def _read_game(text: str) -> tuple[Position, list[str]]:
    try:
        game = json.loads(text)
    except json.JSONDecodeError as error:
        raise _NoGame(f"This is not JSON ({error.msg}: column {error.colno}). {_EXAMPLE}") from None
    except (ValueError, RecursionError):
        raise _NoGame(f"This JSON is nested too deep or has a huge number. {_EXAMPLE}") from None
    if not isinstance(game, dict):
        raise _NoGame(f"This is not a JSON object. {_EXAMPLE}")
    draw = _whole_number(game, "draw")
    if draw is None or game.get("deck") is None:
        raise _NoGame(f'"{"deck" if game.get("deck") is None else "draw"}" is missing. {_EXAMPLE}')
    scoring = game.get("scoring")
    if not isinstance(scoring, str | None):
        raise _NoGame(f'"scoring" is a name such as "vegas", not {_shown(scoring)}.')
    rules = Rules.of(draw, _whole_number(game, "passes"), scoring or "standard")
    return Position.deal(read_deal(" ".join(_texts(game, "deck"))), rules), _texts(game, "moves")


def _whole_number(game: dict[str, Any], key: str) -> int | None:
    """Exports from tables write 3 as 3.0 or "3", and nothing as ""."""
    value = game.get(key)
    if value is None or value == "":
        return None
    found = re.fullmatch(r"\s*(-?[0-9]{1,9})(\.0*)?\s*", str(value))
    if found is None:
        raise _NoGame(f'"{key}" is a small whole number, not {_shown(value)}.')
    return int(found[1])


def _texts(game: dict[str, Any], key: str) -> list[str]:
    value = game.get(key)
    if value is None or value == "":
        return []
    items = value if isinstance(value, list) else [value]
    for item in items:
        if not isinstance(item, str):
            raise _NoGame(f'"{key}" is text or a list of texts, and {_shown(item)} is neither.')
    return items


def _play(position: Position, items: list[str]) -> tuple[Position, str | None]:
    for number, item in enumerate(items, 1):
        try:
            position = position.play_all(read_moves(item, position, peek=True))
        except MoveError as error:
            return position, str(MoveError(error.reason, number, error.typed or item))
    return position, None


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return excerpt(value) if isinstance(value, str) else json.dumps(value)[:30]
