"""`klondike doctor`. Each check returns what it found, or raises what is wrong."""

import asyncio
import errno
import importlib
import os
import re
import shutil
import socket
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from bot.cli.fonts import need_fonts
from bot.cli.report import REINSTALL, Fault, Report
from bot.config import ConfigError, Settings, load_settings, pass_on_solver_choice
from bot.facts.errors import StoreError
from bot.store import schema
from bot.store.backup import JOURNALS, check_database
from bot.store.upgrade import need_sqlite
from engine import Position, Rules, numbered_deck
from engine.view import view_of

_LEAST_FREE = 50 * 2**20
_WINNABLE_DEAL = 2
_CHANNEL = re.compile(
    r"#?(?P<id>[0-9]{15,20})"
    r"|(https?://)?(\w+\.)?discord(app)?\.com/channels/([0-9]+|@me)/(?P<linked>[0-9]{15,20})"
    r"(/threads/(?P<thread>[0-9]{15,20}))?([/?#].*)?"
)


def _channel_id(_: click.Context, __: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    found = _CHANNEL.fullmatch(text.strip().strip("<>"))
    if found is None:
        raise click.BadParameter("Right-click the channel, choose Copy Link, and give that.")
    return int(found["thread"] or found["linked"] or found["id"])


@click.command()
@click.option("--online", is_flag=True, help="Also check the bot against Discord, with its token.")
@click.option(
    "--channel",
    metavar="ID",
    callback=_channel_id,
    help="Also post samples in this channel, and delete them. A link works too. Implies --online.",
)
def doctor(online: bool, channel: int | None) -> None:
    """Check the installation, and say how to mend what is wrong. It may run beside the bot."""
    checks: dict[str, Callable[[], str]] = {}
    try:
        settings = load_settings()
        pass_on_solver_choice()
    except ConfigError as error:
        report = Report(settings := Settings())
        report.fault("settings", f"{error} The token and the database were not checked.")
    else:
        report = Report(settings)
        for warning in settings.warnings:
            report.add("note", "settings", warning)
        checks |= {"settings": partial(_token, settings), "database": partial(_database, settings)}
        if settings.web_port is not None:
            checks["table"] = partial(_table, settings)
    checks |= {"program": _program, "font": _font, "solver": partial(_solver, settings)}
    for name, check in checks.items():
        try:
            report.add("ok", name, check())
        except Exception as error:
            known = isinstance(error, Fault | ConfigError | click.ClickException)
            report.fault(name, str(error) if known else f"{error!r}. {REINSTALL}")
    if online or channel is not None:
        if report.failed & {"settings", "program"}:
            report.add("note", "online", "Discord was not asked. Mend the faults above first.")
        else:
            from bot.cli.online.checks import check_online

            asyncio.run(check_online(settings, channel, report))
    if report.failed:
        sys.exit(1)


def _token(settings: Settings) -> str:
    if settings.required_token().count(".") != 2:
        raise Fault(
            "DISCORD_TOKEN lacks a bot token's three parts. Copy it from the developer portal's "
            "Bot page: the client secret and the public key won't do."
        )
    return "The token has the right form. `--online` asks whether Discord takes it."


def _database(settings: Settings) -> str:
    try:
        need_sqlite()
        return _inspect(settings.database.resolve())
    except StoreError as error:
        raise Fault(f"The database can't be used: {error}.") from None
    except OSError as error:
        raise Fault(f"{error}. Give this user access, or change KLONDIKE_DB.") from None


def _inspect(path: Path) -> str:
    if not path.parent.is_dir():
        raise Fault(f"There is no folder {path.parent}. Make it, or change KLONDIKE_DB.")
    tempfile.TemporaryFile(dir=path.parent).close()
    for part in (f"{path}{suffix}" for suffix in ("", ".lock", *JOURNALS)):
        if os.path.exists(part) and not os.access(part, os.W_OK):
            raise PermissionError(f"{part} can't be written")
    free = shutil.disk_usage(path.parent).free
    if free < _LEAST_FREE:
        raise Fault(f"Only {free // 2**20} MiB are free in {path.parent}. Make room.")
    try:
        version = check_database(path) if path.exists() else 0
    except StoreError as error:
        raise Fault(f"{error}. Check KLONDIKE_DB, or run `klondike restore`.") from None
    if version > schema.LATEST:
        raise Fault(f"{path} is from a newer release. Upgrade, or run `klondike restore`.")
    if version == 0:
        return f"{path} will be created at the first start."
    upgrade = " The next start backs it up and upgrades it." if version < schema.LATEST else ""
    return f"{path} is sound (format {version}).{upgrade}"


def _table(settings: Settings) -> str:
    from bot.web.files import find_sdk
    from bot.web.server import NO_SDK

    host, port = settings.web_host, settings.web_port
    if settings.client_secret and find_sdk() is None:
        raise Fault(NO_SDK)
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
        state = "is free"
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            mend = "Change KLONDIKE_WEB_PORT or KLONDIKE_WEB_HOST."
            raise Fault(f"Can't listen on {host} port {port}: {error}. {mend}") from None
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
        raise Fault(f"It did not win a deal that can be won. {REINSTALL}")
    if compiled:
        return "A worker won a deal. The compiled search is in use."
    mend = 'install the "fast" extra' if settings.fast else "leave KLONDIKE_FAST out"
    return f"A worker won a deal. The plain search is in use; for the compiled one, {mend}."
