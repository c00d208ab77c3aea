"""A bot process with its stand-in and its players, and the measures taken of them."""

import asyncio
import sys
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass

import psutil

from benchmarks.load.seed import FIRST_ID, seed, seed_dailies, under_way
from benchmarks.sizes import size
from tests.faults.scene import query
from tests.standin import BotProcess, Message, StandIn
from tests.standin.guests import Guest, flat_out, hold_event, timed

SERVERS, PLAYERS = size((50, 500), (2, 10))
_WHOLE_BOT = (sys.executable, "-m", "bot", "run")
_PREPARING_SECONDS = 300
_CLOCK_TICK = 0.01  # the least CPU time, in seconds, that the system can tell from none


@dataclass
class Rig:
    discord: StandIn
    bot: BotProcess
    guests: list

    def cpu(self):
        """CPU seconds so far: the bot's own, and its workers'."""
        process = psutil.Process(self.bot.pid)
        try:
            own = process.cpu_times()
            workers = sum(sum(child.cpu_times()[:4]) for child in process.children())
        except psutil.NoSuchProcess as gone:  # an idle worker has just been ended
            assert gone.pid != process.pid
            return self.cpu()
        return own.user + own.system, workers + own.children_user + own.children_system

    def answers(self):
        """API calls so far, less the timer's: daily posts, and checks on who has left a server."""
        calls = self.discord.calls
        return calls.total() - calls["get_member"] - calls["post"] - calls["edit_post"]

    def moves(self):
        """Taps so far that changed the cards, as the database has them."""
        return query(self.bot, "SELECT sum(version) FROM games")[0][0]

    def mebibytes(self):
        """Resident memory: the bot's own, then each worker's."""
        process = psutil.Process(self.bot.pid)
        return [each.memory_info().rss / 2**20 for each in (process, *process.children())]

    def is_prepared(self):
        """Whether the work of a first start is done: two days' dailies, and today's posts."""
        counts = "SELECT (SELECT count(*) FROM dailies), count(posted_day) FROM servers"
        return query(self.bot, counts) == [(4, SERVERS)]

    async def settle(self):
        """Wait until it is idle: a new bot compiles its search, and makes deals and puzzles."""
        for _ in range(2 * _PREPARING_SECONDS):
            before = sum(self.cpu())
            await asyncio.sleep(0.5)
            if sum(self.cpu()) - before < 0.025:
                return
        raise TimeoutError("The bot never came to rest.")


class Cost:
    """CPU time and API calls, added up over several rounds."""

    def __init__(self):
        self.turns, self.own, self.workers, self.calls = [], 0, 0, 0

    async def add(self, rig, play):
        (own, workers), calls = rig.cpu(), rig.answers()
        self.turns += await play
        own_now, workers_now = rig.cpu()
        self.own += own_now - own
        self.workers += workers_now - workers
        self.calls += rig.answers() - calls

    @property
    def ms(self):
        return max(self.own + self.workers, _CLOCK_TICK) * 1000 / len(self.turns)


@asynccontextmanager
async def klondike(players=PLAYERS, *, open_games=None, stored=1000, hints=True, **settings):
    """The bot with its default settings, warm, and each guest looking at their board."""
    open_games = open_games or list(under_way(players))
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(SERVERS) as discord:
            bot = BotProcess(discord, folder, _WHOLE_BOT, **settings)
            await seed(bot.database, discord.servers, open_games, stored)
            await seed_dailies(bot.database, discord.servers)
            guests = [
                Guest(_player(discord, n), n, hints=hints, events=True, puzzles=True)
                for n in range(len(open_games))
            ]
            async with bot:
                rig = Rig(discord, bot, guests)
                for server in discord.servers:
                    await hold_event(discord, server)
                await discord.until(rig.is_prepared, _PREPARING_SECONDS)
                await rig.settle()
                if hints:
                    await _load_the_solver(discord)
                await flat_out(guests, len(guests))
                yield rig
            assert "Traceback" not in bot.output, bot.output[-3000:]


@asynccontextmanager
async def empty_bot(*arguments):
    command = (sys.executable, "-m", "benchmarks.load.empty_bot", *arguments)
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(SERVERS) as discord, BotProcess(discord, folder, command) as bot:
            guests = [_Tapper(_player(discord, n)) for n in range(PLAYERS)]
            await flat_out(guests, PLAYERS)
            yield Rig(discord, bot, guests)


async def _load_the_solver(discord):
    """The first hint does, which is no part of a tap's cost."""
    player = discord.player("Early")
    await player.click(await player.slash("solitaire play").shown(), "Hint").shown()


class _Tapper:
    def __init__(self, player):
        self.player, self.board = player, Message(player.channel)
        player.channel.messages[self.board.id] = self.board

    async def turn(self):
        return (await timed("move", self.player.press(self.board, "0")))[0]


def _player(discord, number):
    channel = discord.servers[number % SERVERS].channel
    return discord.player(f"Guest {number}", channel, user_id=FIRST_ID + number)


def percentile(turns, share):
    """In milliseconds."""
    seconds = sorted(turn.seconds for turn in turns)
    return seconds[min(int(len(seconds) * share), len(seconds) - 1)] * 1000


def spread(turns):
    p50, p99, worst = (percentile(turns, share) for share in (0.5, 0.99, 1))
    return f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms"


def tally(turns, field="outcome"):
    counts = Counter(getattr(turn, field) for turn in turns)
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())


def all_ok(turns):
    return all(turn.outcome == "ok" for turn in turns)
