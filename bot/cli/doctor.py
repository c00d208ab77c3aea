"""`klondike doctor`. Each check returns what it found, or raises what is wrong."""

import asyncio
import errno
import importlib
import os
import shutil
import socket
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from bot.cli.fonts import need_fonts
from bot.config import ConfigError, Settings, load_settings, pass_on_solver_choice
from bot.store import schema
from bot.store.backup import JOURNALS, check_database
from bot.store.errors import StoreError
from engine import Position, Rules, numbered_deck
from engine.view import view_of

_LEAST_FREE = 50 * 2**20
_WINNABLE_DEAL = 2
_REINSTALL = "Install Klondike again, in a new virtual environment."


class _Fault(Exception):
    """What is wrong, and how to mend it."""


@click.command()
def doctor() -> None:
    """Check the settings, the database, the font and the solver. Discord is not contacted."""
    checks: dict[str, Callable[[], str]] = {}
    try:
        settings = load_settings()
        pass_on_solver_choice()
    except ConfigError as error:
        _say("FAULT", "settings", f"{error} The token and the database were not checked.")
        settings, sound = Settings(), False
    else:
        sound = True
        for warning in settings.warnings:
            _say("note", "settings", warning)
        checks |= {"settings": partial(_token, settings), "database": partial(_database, settings)}
        if settings.web_port is not None:
            checks["table"] = partial(_table, settings)
    checks |= {"program": _program, "font": _font, "solver": partial(_solver, settings)}
    for name, check in checks.items():
        try:
            _say("ok", name, check())
        except Exception as error:
            known = isinstance(error, _Fault | ConfigError | click.ClickException)
            _say("FAULT", name, str(error) if known else f"{error!r}. {_REINSTALL}")
            sound = False
    if not sound:
        sys.exit(1)


def _say(verdict: str, name: str, text: str) -> None:
    click.echo(f"{verdict:<6}{name:<10}{text}")


def _token(settings: Settings) -> str:
    if settings.required_token().count(".") != 2:
        raise _Fault(
            "DISCORD_TOKEN lacks a bot token's three parts. Copy it from the developer portal's "
            "Bot page: the client secret and the public key won't do."
        )
    return "The token has the right form. Only `klondike run` can tell if Discord takes it."


def _database(settings: Settings) -> str:
    try:
        return _inspect(settings.database.resolve())
    except OSError as error:
        raise _Fault(f"{error}. Give this user access, or change KLONDIKE_DB.") from None


def _inspect(path: Path) -> str:
    if not path.parent.is_dir():
        raise _Fault(f"There is no folder {path.parent}. Make it, or change KLONDIKE_DB.")
    tempfile.TemporaryFile(dir=path.parent).close()
    for part in (f"{path}{suffix}" for suffix in ("", ".lock", *JOURNALS)):
        if os.path.exists(part) and not os.access(part, os.W_OK):
            raise PermissionError(f"{part} can't be written")
    free = shutil.disk_usage(path.parent).free
    if free < _LEAST_FREE:
        raise _Fault(f"Only {free // 2**20} MiB are free in {path.parent}. Make room.")
    try:
        version = check_database(path) if path.exists() else 0
    except StoreError as error:
        raise _Fault(f"{error}. Check KLONDIKE_DB, or run `klondike restore`.") from None
    if version > schema.LATEST:
        raise _Fault(f"{path} is from a newer release. Upgrade, or run `klondike restore`.")
    if version == 0:
        return f"{path} will be created at the first start."
    upgrade = " The next start backs it up and upgrades it." if version < schema.LATEST else ""
    return f"{path} is sound (format {version}).{upgrade}"


def _table(settings: Settings) -> str:
    from bot.web.files import find_sdk
    from bot.web.server import NO_SDK

    host, port = settings.web_host, settings.web_port
    if settings.client_secret and find_sdk() is None:
        raise _Fault(NO_SDK)
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
        state = "is free"
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            mend = "Change KLONDIKE_WEB_PORT or KLONDIKE_WEB_HOST."
            raise _Fault(f"Can't listen on {host} port {port}: {error}. {mend}") from None
        state = "is in use, as it should be only while the bot runs"
    activity = "on" if settings.client_secret else "off"
    route = f"{settings.web_url}/ must lead to {host} port {port}, which {state}."
    return f"{route} The Activity is {activity}."


def _program() -> str:
    from bot.store.database import Database

    async def migrate(folder: str) -> None:
        db = await Database.open(Path(folder, "trial.db"))
        try:
            await db.ping()
        finally:
            await db.close()

    for module in ("bot.ui.client", "bot.monitoring"):
        importlib.import_module(module)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(migrate(folder))
    return "The bot loads and its migrations run."


def _font() -> str:
    from bot.pictures.captions import captions
    from render.board import draw_board
    from render.fonts import can_shape

    need_fonts()
    draw_board(view_of(Position.deal(numbered_deck(_WINNABLE_DEAL), Rules())), captions=captions())
    if can_shape():
        return "A board can be drawn."
    return "A board can be drawn. For names in Arabic or Devanagari, install FriBiDi (libfribidi0)."


def _solver(settings: Settings) -> str:
    from bot.workers.pool import Workers
    from engine.solver import Solution, solve, speed

    position = Position.deal(numbered_deck(_WINNABLE_DEAL), Rules())
    compiled = speed.load() is not speed.PLAIN

    async def in_a_worker() -> Solution:
        workers = Workers(1)
        try:
            return await workers.run(solve, position)
        finally:
            await workers.close()

    if not position.play_all(asyncio.run(in_a_worker()).moves).won:
        raise _Fault(f"It did not win a deal that can be won. {_REINSTALL}")
    if compiled:
        return "A worker won a deal. The compiled search is in use."
    mend = 'install the "fast" extra' if settings.fast else "leave KLONDIKE_FAST out"
    return f"A worker won a deal. The plain search is in use; for the compiled one, {mend}."
