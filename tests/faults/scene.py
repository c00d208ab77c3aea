"""What the fault tests do to a bot, and how they look at its games."""

import re
import signal
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

import psutil

SMALL = {"KLONDIKE_WORKERS": 1, "KLONDIKE_FAST": 0}
NO_DATABASE = "I couldn't do that because I can't reach the saved games right now."


async def dealt(player):
    """A board on which every Draw is exactly one move."""
    await player.slash("solitaire settings", auto_play=False).shown()
    return await public(player.slash("solitaire new", deal="1"))


def no_newcomer(bot, player):
    """Store a player who has yet to be seen as one whose free games are ranked."""
    query(bot, "INSERT INTO players (id, name) VALUES (?, ?)", player.id, player.name)


async def public(interaction):
    """A command's public answer, which comes as a follow-up if the command was deferred."""
    message = await interaction.shown()
    if message.content == "Ready.":
        return await followup(interaction)
    return message


async def resigned_daily(player):
    """A private board with a Share button."""
    board = await player.slash("solitaire daily").shown()
    for label in ("Draw", "More", "Resign", "Resign"):
        await player.click(board, label).shown()
    return board


def posts_daily(bot, *servers):
    """Make today's post due in each server."""
    for server in servers:
        statement = "INSERT OR REPLACE INTO servers (id, channel_id, hour) VALUES (?, ?, 0)"
        query(bot, statement, server.id, server.channel.id)


async def followup(interaction):
    await interaction.player.discord.until(lambda: interaction.followups)
    return interaction.followups[0]


def moves_shown(board):
    return int(re.search(r"(\d+) moves?\b", board.content)[1])


def query(bot, statement, *values):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def moves_saved(bot, player):
    ((moves,),) = query(
        bot, "SELECT moves FROM games WHERE player_id = ? AND outcome IS NULL", player.id
    )
    return moves


async def plays_on(bot, player, board):
    """One more Draw is both shown and saved."""
    before = moves_shown(board)
    assert await player.click(board, "Draw").shown() is board
    assert moves_shown(board) == moves_saved(bot, player) == before + 1


@contextmanager
def locked(bot):
    """Another program holds the database's write lock."""
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def all_at_once(bot):
    """The bot stands still, and then finds together whatever was sent meanwhile."""
    process = psutil.Process(bot.pid)
    bot.send_signal(signal.SIGSTOP)
    try:
        await bot.discord.until(lambda: process.status() == psutil.STATUS_STOPPED)
        yield
        outbox = bot.discord.gateway.sessions[0].connection.outbox
        await bot.discord.until(outbox.empty)
    finally:
        bot.send_signal(signal.SIGCONT)


@asynccontextmanager
async def logs(bot, text):
    """Wait, at the end of the block, until the bot has logged this once more."""
    before = bot.output.count(text)
    yield
    await bot.discord.until(lambda: bot.output.count(text) > before)
