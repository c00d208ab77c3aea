"""The demo's life: a database of its own, the real bot, the page, and a clean end."""

import asyncio
import socket
import sqlite3
import threading
import webbrowser
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from aiohttp import web

from bot.config import ConfigError, Settings, load_settings
from bot.demo.history import History
from bot.demo.page import chat_page
from bot.demo.room import SERVER_ID, Room
from bot.demo.standin.interactions import Unanswered
from bot.demo.standin.world import EVERYONE
from bot.demo.table import Table
from bot.facts.errors import StoreError
from bot.logs import set_up_logging
from bot.store.lock import sole_use

Serve = Callable[[Settings, Callable[[str], None]], Coroutine[None, None, str | None]]
"""Runs the bot until a signal says stop, or returns why it can't."""

_TO_TRY = (
    "Tap the buttons under the board, open the table, or type / for the daily, a race and more.\n"
    "Change player at the top; Player One may use /solitaire-admin. Ctrl-C stops the demo."
)


def run(serve: Serve, port: int, open_browser: bool, database: Path | None) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises ClickException with one line if it can't."""
    try:
        with ExitStack() as held:
            if database is None:
                database = Path(held.enter_context(TemporaryDirectory(prefix="klondike-"))) / "db"
            elif _is_foreign(database):
                raise click.ClickException(
                    f"{database} isn't a demo's database, so I left it alone. Give --db a new file."
                )
            listener = held.enter_context(_listen(port))
            held.enter_context(sole_use(database))
            room = Room(_history(database))
            set_up_logging("WARNING", room.token)
            failure = asyncio.run(_serve(serve, room, database, listener, open_browser))
    except (ConfigError, StoreError) as error:
        failure = str(error)
    if failure:
        raise click.ClickException(failure)


def _is_foreign(database: Path) -> bool:
    """Whether this isn't a demo's file. The demo would mark a real bot's servers as left."""
    with suppress(ConfigError):
        if database.resolve() == load_settings().database.resolve():
            return True
    if not database.is_file() or not database.stat().st_size:
        return False
    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as file:
            return any(row != (SERVER_ID,) for row in file.execute("SELECT id FROM servers"))
    except sqlite3.Error:
        return True


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        raise click.ClickException(
            f"Port {port} is taken or not allowed. Give another --port, or leave it out."
        ) from None


def _history(database: Path) -> History:
    try:
        return History(database)
    except OSError as error:
        raise click.ClickException(f"Can't keep the demo's messages: {error}.") from None


async def _serve(
    serve: Serve, room: Room, database: Path, listener: socket.socket, open_browser: bool
) -> str | None:
    origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
    address, table, app = f"{origin}/", Table(origin), chat_page(room)
    table.add_to(app)
    page = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    async def open_page() -> None:
        await _wait_for_bot(room)
        await web.SockSite(page, listener).start()
        click.echo(f"Klondike is at {address}\n{_TO_TRY}")
        if open_browser:
            # Opening some browsers blocks until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    async with room:
        settings = Settings(
            token=room.token,
            database=database,
            api_url=room.api_url,
            gateway_url=room.gateway_url,
            web_port=table.port,
            web_url=table.url,
        )
        await page.setup()
        opening = asyncio.create_task(open_page())
        try:
            return await serve(settings, lambda _invitation: None)
        finally:
            opening.cancel()
            await page.cleanup()


async def _wait_for_bot(room: Room) -> None:
    """Wait until the bot takes commands, then deal a game if the room is empty."""
    while not (room.gateway.connected and room.commands):
        await asyncio.sleep(0.02)
    if not room.messages():
        # As an admin, they would be offered the daily post, which would push the board out of view.
        player = room.players[0]
        granted, player.permissions = player.permissions, EVERYONE
        with suppress(Unanswered, TimeoutError):  # the page is still of use without it
            await player.slash("solitaire play").shown()
        player.permissions = granted
