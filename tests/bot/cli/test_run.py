"""The real `klondike run`, against the stand-in."""

import asyncio
import math
import os
import signal
import socket
import sys

import aiohttp
import psutil
import pytest

from bot.demo.standin.world import BOT_ID
from tests.bot.cli import databases
from tests.faults.scene import query
from tests.ports import free_port
from tests.standin import BotProcess, StandIn
from tests.standin.server import TOKEN

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows can't be sent these signals")


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin
    assert standin.violations == []


@pytest.fixture
def process(discord, tmp_path):
    def make(*command, **settings):
        """With no command, it is a bot that makes nothing ahead."""
        options = {"command": (sys.executable, "-m", "bot", *command)} if command else {}
        small = {"KLONDIKE_WORKERS": 1, "KLONDIKE_FAST": 0}
        return BotProcess(discord, tmp_path, **options, **small | settings)

    return make


async def refusal(bot):
    """The one line with which the bot declines to start."""
    assert await bot.launch().exit_code() == 1
    (line,) = bot.output.splitlines()
    assert TOKEN not in line
    return line


def alt_text(board):
    (picture,) = board.files
    assert picture.content.startswith(b"\x89PNG")
    return picture.alt_text


async def test_a_game_is_played_everywhere_and_outlives_a_reconnect_and_a_kill(
    discord, process, tmp_path
):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN = "{TOKEN}"\r\nKLONDIKE_DB=a.db', "utf-16")
    async with process(DISCORD_TOKEN=None) as bot:
        assert f"client_id={BOT_ID}" in bot.output
        assert (tmp_path / "a.db").exists()
        ann = discord.player("Ann")
        board = await ann.slash("solitaire play").shown()
        # If the deal was slow, its placeholder is still to be deleted.
        await discord.until(lambda: list(ann.channel.messages.values()) == [board])
        dealt, calls = alt_text(board), discord.calls.total()
        assert await ann.click(board, "Draw").shown() is board
        assert discord.calls.total() == calls + 1
        drawn = alt_text(board)
        assert drawn != dealt

        discord.gateway.reconnect()
        await ann.click(board, "Undo").shown()
        assert (alt_text(board), discord.gateway.resumes) == (dealt, 1)

        workers = psutil.Process(bot.pid).children()
        await bot.kill()
        await bot.start()
        await ann.click(board, "Draw").shown()
        assert alt_text(board) == drawn
        assert workers
        await discord.until(lambda: not any(map(is_alive, workers)))

        for channel in (
            discord.servers[0].thread,
            discord.dm(ann),
            discord.dm(ann, discord.player("Bob")),
            discord.add_server(has_bot=False).channel,
        ):
            ann.channel = channel
            assert alt_text(await ann.slash("solitaire play").shown()) == drawn
    assert "ERROR" not in bot.output


def is_alive(worker):
    try:
        return worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@posix_only
async def test_sigterm_finishes_what_is_in_flight(discord, process):
    async with process("run", KLONDIKE_LOG_LEVEL="debug") as bot:
        ann = discord.player()
        board = await ann.slash("solitaire play").shown()
        # The answer has to be sent again after the signal, which a bot that just quit would not do.
        discord.fail("callback", 429, retry_after=0.5)
        calls, tap = discord.calls["callback"], ann.click(board, "Draw")
        await discord.until(lambda: discord.calls["callback"] > calls)
        bot.send_signal(signal.SIGTERM)
        await tap.shown()
        assert await bot.exit_code() == 0
    assert discord.gateway.close_codes == [1000, 1000]  # the trial connection, then the shard
    assert not bot.database.with_name("klondike.db-wal").exists()
    for unwanted in (TOKEN, tap.token, "Traceback", "ERROR"):
        assert unwanted not in bot.output


@posix_only
async def test_ctrl_c_while_logging_in_stops_cleanly(discord, process):
    discord.delay("login", 60)
    bot = process().launch()
    await discord.until(lambda: discord.calls["login"])
    bot.send_signal(signal.SIGINT)
    assert await bot.exit_code() == 0
    assert "Traceback" not in bot.output


async def test_a_running_bot_can_be_backed_up_but_not_doubled_or_restored(discord, process):
    async with process() as bot:
        ann = discord.player()
        board = await ann.slash("solitaire play").shown()
        saved = alt_text(board)
        assert await process("backup", "saved.bak").launch().exit_code() == 0
        await ann.click(board, "Draw").shown()
        for line in await asyncio.gather(
            refusal(process()), refusal(process("restore", "saved.bak"))
        ):
            assert "a running Klondike has it" in line
        await bot.kill()
        assert await process("restore", "saved.bak").launch().exit_code() == 0
        await bot.start()
        assert alt_text(await ann.slash("solitaire play").shown()) == saved


async def test_health_and_metrics_follow_the_bot(discord, process):
    port = free_port()

    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as reply:
            return reply.status, await reply.text()

    async with process(KLONDIKE_MONITOR_PORT=port) as bot:
        await discord.player().slash("solitaire help").shown()
        assert listening(bot) == [("127.0.0.1", port)]
        assert await get("/health") == (200, '{"discord": true, "database": true}')
        _, metrics = await get("/metrics")
        assert "klondike_servers 1.0" in metrics
        assert "klondike_connected 1.0" in metrics
        assert "klondike_interaction_seconds_count{" in metrics

        discord.fail("gateway", 503, times=math.inf)
        attempts = discord.calls["gateway"]
        await discord.gateway.close()
        await discord.until(lambda: discord.calls["gateway"] > attempts)
        assert await get("/health") == (503, '{"discord": false, "database": true}')


def listening(bot):
    sockets = psutil.Process(bot.pid).net_connections()
    return [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]


async def test_the_shard_count_is_discords_and_nothing_listens_by_default(discord, process):
    discord.shards = 2
    bot = process().launch()
    try:
        # discord.py waits five seconds before the second shard.
        await discord.until(lambda: discord.gateway.identifies)
        assert discord.gateway.shard_count == 2
        assert listening(bot) == []
    finally:
        await bot.kill()


async def test_a_token_that_is_reset_later_ends_the_bot(discord, process):
    async with process() as bot:
        await discord.gateway.close(4004)
        assert await bot.exit_code() == 1
    assert "rejected DISCORD_TOKEN" in bot.output.splitlines()[-1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "x"}, "Discord rejected DISCORD_TOKEN"),
        ({"KLONDIKE_WORKERS": "many"}, "KLONDIKE_WORKERS is a whole number"),
        ({"KLONDIKE_DB": "nowhere/k.db"}, "there is no folder nowhere"),
        ({"KLONDIKE_DB": "."}, "it is a folder"),
    ],
)
async def test_a_bad_setting_is_one_line(process, settings, cause):
    assert cause in await refusal(process(**settings))


@pytest.mark.parametrize(
    ("make", "cause"), [(databases.newer, "newer release"), (databases.text, "not a database")]
)
async def test_a_database_that_cannot_be_used_is_left_untouched(process, make, cause):
    bot = process()
    make(bot.database)
    before = bot.database.read_bytes()
    assert cause in await refusal(bot)
    assert bot.database.read_bytes() == before


async def test_a_folder_that_cannot_be_written_is_one_line(process, tmp_path):
    tmp_path.joinpath("klondike.db.lock").mkdir()  # permissions would not stop root
    assert "can't be written" in await refusal(process())


async def test_a_taken_port_is_one_line(process):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in await refusal(process(KLONDIKE_MONITOR_PORT=port))


async def test_an_unreachable_discord_is_one_line(tmp_path):
    async with StandIn() as gone:
        pass
    assert f"Can't reach Discord at {gone.api_url}" in await refusal(BotProcess(gone, tmp_path))


@pytest.mark.parametrize(("route", "cause"), [("gateway", "Can't reach"), ("put_commands", "403")])
async def test_a_refusal_at_the_start_is_one_line(discord, process, route, cause):
    discord.fail(route, 403)
    assert cause in await refusal(process())


async def test_a_crash_loop_stops_short_of_the_daily_login_limit(discord, process):
    discord.identifies_allowed = 1
    assert "logins are used up" in await refusal(process())
    assert discord.gateway.identifies == 0


async def test_corruption_is_logged_fails_health_and_is_told_truly(discord, process):
    port, ann = free_port(), discord.player()
    async with process(KLONDIKE_MONITOR_PORT=port) as bot:
        await ann.slash("solitaire play").shown()
        assert await bot.stop() == 0
        databases.overwrite_root_of_games(bot.database)
        await bot.start()
        told = await ann.slash("solitaire play").shown()
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as reply:
            assert (reply.status, (await reply.json())["database"]) == (503, False)
    assert "saved data is damaged" in told.content and "safe" not in told.content
    assert "The database is damaged" in bot.output and "Traceback" not in bot.output


async def test_two_days_of_dailies_are_made_with_nobody_asking(discord, process):
    async with process("run") as bot:
        statement = "SELECT count(*) FROM dailies WHERE par > 0"
        await discord.until(lambda: query(bot, statement)[0][0] >= 4, 300)
    assert "ERROR" not in bot.output
