"""`klondike run`."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial

import click

from bot.cli.fonts import need_fonts
from bot.config import ConfigError, Settings, load_settings, pass_on_solver_choice
from bot.facts.errors import StoreError
from bot.logs import redact, set_up_logging
from bot.loop import run_loop
from bot.open_files import allow_more_open_files
from bot.signals import stop_on_signals
from bot.store.lock import sole_use

_log = logging.getLogger(__name__)


@click.command()
def run() -> None:
    """Run the bot, with the settings in .env or the environment."""
    try:
        settings = load_settings()
        for warning in settings.warnings:
            click.echo(f"Warning: {warning}", err=True)
        token = settings.required_token()
        pass_on_solver_choice()
        need_fonts()
    except ConfigError as error:
        raise click.ClickException(str(error)) from None
    set_up_logging(settings.log_level, token)
    try:
        with sole_use(settings.database):
            failure = run_loop(serve(settings, click.echo))
    except (ConfigError, StoreError) as error:
        failure = str(error)
    except Exception:
        # Through the log, which hides tokens as Python's own traceback would not.
        _log.critical("The bot stopped on an unexpected error.", exc_info=True)
        sys.exit(1)
    if failure:
        raise click.ClickException(redact(failure, token))


async def serve(settings: Settings, announce: Callable[[str], None]) -> str | None:
    """Run until a signal says stop, or return why Discord can't be served."""
    stop = stop_on_signals()

    from bot.pictures.warm_up import warm_up
    from bot.play.accounts.privacy import Host
    from bot.play.services import Services
    from bot.store.database import Database
    from bot.ui import connection as running
    from bot.ui.client import KlondikeBot
    from bot.ui.core.library import quiet_about_voice
    from bot.workers.pool import Workers

    async with AsyncExitStack() as opened:
        # An upgrade may take minutes, and a signal takes it back.
        opening = asyncio.create_task(Database.open(settings.database))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([opening, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if opening.cancel():
            _log.info("Stopped before the database was ready.")
            return None
        db = opening.result()
        opened.push_async_callback(db.close)
        workers = Workers(settings.workers)
        opened.push_async_callback(workers.close)
        activity = settings.client_secret is not None
        host = Host(settings.privacy_url, settings.contact, settings.web_url, activity)
        services = Services(db, workers, host=host)
        await opened.enter_async_context(services.painter.in_own_process(warm_up))
        quiet_about_voice()
        if settings.monitor_port is None:
            bot = KlondikeBot(services, shard_count=settings.shards)
        else:
            from bot.monitoring import Monitor

            monitor = Monitor(db)
            bot = KlondikeBot(services, shard_count=settings.shards, observe=monitor.observe)

            def connected() -> bool:
                return running.is_connected(bot) and not stop.is_set()

            monitor.add_gauge("connected", "1 if every shard is connected.", connected)
            monitor.add_gauge("servers", "Servers that have the bot.", lambda: len(bot.guilds))
            monitor.add_gauge("in_flight", "Interactions in hand.", lambda: bot.in_flight)
            monitor.add_gauge("workers", "Live worker processes.", lambda: len(workers.pids))
            monitor.add_gauge("jobs_waiting", "Jobs with no worker yet.", lambda: workers.waiting)
            await opened.enter_async_context(
                monitor.serving(settings.monitor_host, settings.monitor_port, connected)
            )

        if settings.web_port is not None:
            from bot.ui.dailies.sharing import publish
            from bot.ui.table import member_roles
            from bot.web.request import Connection
            from bot.web.server import serving_table

            allow_more_open_files()
            link = Connection(
                lambda: bot.application_id,
                lambda n: bot.get_guild(n) is not None,
                partial(publish, bot, services),
                partial(member_roles, bot, services),
            )
            await opened.enter_async_context(serving_table(bot.entry, settings, link))
            _log.info("The table is at %s/", settings.web_url)

        def logged_in(greeting: str) -> None:
            announce(greeting)
            _log.info("The database is %s.", settings.database.resolve())
            opened.callback(asyncio.create_task(workers.tend()).cancel)
            services.dealer.stock_up()

        # Under load, a search for cycles stops the bot for 50 ms or more. A tap leaves none, so
        # with this threshold there is a search only when the bot has grown.
        gc.freeze()
        gc.set_threshold(20_000)
        try:
            await running.stay_connected(bot, settings, stop, logged_in)
        except running.ConnectionFailed as error:
            return str(error)
    _log.info("Stopped.")
    return None
