"""The demo's life: a database of its own, one channel with two players, and a clean end."""

import asyncio
import sqlite3
import threading
import time
import webbrowser
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import discord
import simcord

from bot.config import ConfigError, load_settings, pass_on_solver_choice
from bot.demo.page import LivePage
from bot.logs import set_up_logging
from bot.play.services import Services
from bot.signals import stop_on_signals
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.lock import sole_use
from bot.ui.client import KlondikeBot
from bot.ui.core.library import quiet_about_voice
from bot.workers.pool import Workers

# Older than Discord, so that no real server has it.
_SERVER_ID = 52
_TOPIC = "Type /solitaire for the commands. Change player under “Viewing as”."
_TO_TRY = (
    "Tap the buttons under the board, or type /solitaire for the daily, a race, co-op and more.\n"
    'Change player under "Viewing as"; Player One may use /solitaire-admin. Ctrl-C stops the demo.'
)


def run(port: int, open_browser: bool, database: Path | None) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises ClickException with one line if it can't."""
    set_up_logging("WARNING", "simcord.fake.token")
    quiet_about_voice()
    with suppress(ConfigError):  # the demo needs no setting
        pass_on_solver_choice()
    try:
        with ExitStack() as held:
            if database is None:
                database = Path(held.enter_context(TemporaryDirectory(prefix="klondike-"))) / "db"
            elif _is_foreign(database):
                raise click.ClickException(
                    f"{database} isn't a demo's database, so I left it alone. Give --db a new file."
                )
            held.enter_context(sole_use(database))
            asyncio.run(_serve(port, open_browser, database))
    except StoreError as error:
        raise click.ClickException(str(error)) from None


def _is_foreign(database: Path) -> bool:
    """A bot's own file must not be opened: the demo would mark all its servers as left."""
    with suppress(ConfigError):
        if database.resolve() == load_settings().database.resolve():
            return True
    if not database.is_file() or not database.stat().st_size:
        return False
    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as file:
            return any(row != (_SERVER_ID,) for row in file.execute("SELECT id FROM servers"))
    except sqlite3.Error:
        return True


async def _serve(port: int, open_browser: bool, database: Path) -> None:
    stop = stop_on_signals()
    async with AsyncExitStack() as opened:
        db = await Database.open(database)
        opened.push_async_callback(db.close)
        workers = Workers()
        opened.push_async_callback(workers.close)
        opened.callback(asyncio.create_task(workers.warm()).cancel)
        env = simcord.Env(KlondikeBot(Services(db, workers), shard_count=1), settle_timeout=90)
        channel, players = _furnish(env)
        env.backend.advance_clock(time.time() - env.now().timestamp())
        await env.start()
        opened.push_async_callback(env.shutdown)
        page = LivePage(env, channel, players, port)
        try:
            await opened.enter_async_context(page)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise click.ClickException(
                f"Port {port} is taken or not allowed. Give another --port, or leave it out."
            ) from None
        await players[0].slash(channel, "solitaire play")
        click.echo(f"Klondike is at {page.url}\n{_TO_TRY}")
        if open_browser:
            # Opening some browsers blocks until they are closed.
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await page.keep_time(stop)


def _furnish(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Call this before the clock is set: ids come from it, and a kept database needs the same."""
    env.backend.bot_user.name = "Klondike"
    guild = env.create_guild("Card Room", id=_SERVER_ID)
    admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    one = guild.add_member(env.create_user("one", global_name="Player One"), roles=[admin])
    two = guild.add_member(env.create_user("two", global_name="Player Two"))
    return guild.create_text_channel("solitaire", topic=_TOPIC), [one, two]
