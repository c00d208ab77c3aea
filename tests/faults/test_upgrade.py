"""The real process is stopped in the middle of upgrading a released database."""

import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from bot.store import schema
from bot.store.backup import check_database
from bot.store.database import Database
from tests.bot.store.format_1 import grown
from tests.faults.scene import SMALL
from tests.standin import BotProcess, StandIn

GAMES = 10_000  # enough that a migration spills into the log long before it commits
# `klondike run`, which freezes once uncommitted changes are on disk, so that no timing is needed.
RUN_AND_FREEZE = """
import logging, os, signal, time
from bot.cli import main
from bot.store import upgrade

def freeze(record):
    if "%%" in record.msg and record.args[1] and os.path.getsize("klondike.db-wal") > 100_000:
        logging.getLogger(record.name).removeFilter(freeze)
        os.kill(os.getpid(), signal.SIGSTOP)
        time.sleep(2)  # stands for the rest of a large database
    return True

upgrade.LOG_EVERY_SECONDS = 0
logging.getLogger(upgrade.__name__).addFilter(freeze)
main(["run"])
"""


def rows(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


def contents(path, tables=None):
    tables = tables or [
        name for (name,) in rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    ]
    found = {table: hash(tuple(rows(path, f"SELECT * FROM {table}"))) for table in tables}
    return found, rows(path, "SELECT sql FROM sqlite_master")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return grown(tmp_path_factory.mktemp("released") / "klondike.db", GAMES)


@pytest.mark.parametrize(("stop", "exit_code"), [("SIGKILL", -9), ("SIGTERM", 0)])
async def test_an_upgrade_that_is_cut_short_loses_nothing(released, tmp_path, stop, exit_code):
    async with StandIn() as discord:
        bot = BotProcess(discord, tmp_path, (sys.executable, "-c", RUN_AND_FREEZE), **SMALL)
        shutil.copyfile(released, bot.database)
        try:
            process = psutil.Process(bot.launch().pid)
            await discord.until(lambda: process.status() == psutil.STATUS_STOPPED, 120)
            bot.send_signal(getattr(signal, stop))
            bot.send_signal(signal.SIGCONT)
            assert await bot.exit_code() == exit_code
        finally:
            await bot.kill()
    assert "Traceback" not in bot.output
    assert "Upgrading the database to format 2" in bot.output
    assert check_database(bot.database) == 1
    assert contents(bot.database) == contents(tmp_path / "klondike.db.v1.bak") == contents(released)

    undisturbed = shutil.copyfile(released, tmp_path / "undisturbed.db")
    for path in (bot.database, undisturbed):
        await (await Database.open(path)).close()
    assert check_database(bot.database) == schema.LATEST
    assert rows(bot.database, "PRAGMA foreign_key_check") == []
    kept = ("players", "games", "results", "standings", "places")
    assert contents(bot.database, kept) == contents(undisturbed, kept)
    assert rows(bot.database, "SELECT id, log FROM games") == rows(
        released, "SELECT id, log FROM games"
    )
