"""A bot in 3,000 servers: as it starts, and as their daily posts go out."""

import asyncio
import signal
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import replace

from benchmarks.load.rig import Cost, Rig, all_ok, percentile, spread, tally
from benchmarks.load.seed import FIRST_ID, seed, seed_puzzles, under_way
from benchmarks.sizes import size
from bot.demo.standin import world
from bot.facts.clock import ONE_DAY, day_of, start_of
from bot.facts.games import Kind, Outcome
from bot.facts.players import Player
from bot.facts.ranking import Leaderboard
from bot.facts.servers import Server
from bot.store import games
from bot.store.accounts import players
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.ranking import results
from bot.store.servers import settings
from tests.standin import BotProcess, StandIn
from tests.standin.guests import Guest, flat_out, paced

SERVERS, PLAYERS = size((3000, 200), (60, 10))
CHANNELS, ROLES, RANKED = 30, 20, 4  # in each server
_FIRST_RANKED_ID, _RANKED_IN_ALL = 2 * FIRST_ID, size(500, 10)
_ROUND_SECONDS = 3


class _Regular(Guest):
    """Starts the daily within some ten taps of its opening, and none before."""

    def __init__(self, player, seed):
        super().__init__(player, seed)
        # An open attempt at the old day's would hold back the post of its server.
        self._had_daily, self.daily_is_open = True, False

    def _choose(self):
        if self.daily_is_open and self.random.random() < 0.2:
            self.daily_is_open = False
            return "daily", self.player.slash("solitaire daily")
        return super()._choose()


@asynccontextmanager
async def _in_many_servers(count):
    """Late on a Sunday, since Monday's post is the week's largest."""
    today = day_of(time.time())
    sunday = today + (13 - today.weekday()) * ONE_DAY
    command = (sys.executable, "-m", "benchmarks.load.shifted_bot", str(sunday))
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(count) as discord:
            for server in discord.servers:
                server.channels += [world.Channel(world.TEXT, server) for _ in range(CHANNELS - 1)]
                server.roles += [world.Role(f"Role {n}") for n in range(ROLES)]
            bot = BotProcess(discord, folder, command)
            await seed(bot.database, discord.servers, list(under_way(PLAYERS)))
            await _seed_posts(bot.database, discord.servers, sunday)
            channels = [discord.servers[n % count].channel for n in range(PLAYERS)]
            guests = [
                _Regular(discord.player(f"Guest {n}", channel, user_id=FIRST_ID + n), n)
                for n, channel in enumerate(channels)
            ]
            async with bot:
                rig = Rig(discord, bot, guests)
                await asyncio.sleep(3)  # discord.py waits two seconds for more servers
                await rig.settle()
                await flat_out(guests, 5 * PLAYERS)
                yield rig
            assert "Traceback" not in bot.output, bot.output[-3000:]


async def _seed_posts(path, servers, day):
    """Each server has had this day's post, is due the next at midnight, and has its own podium."""
    db, noon = await Database.open(path), start_of(day) + 12 * 3600
    try:
        async with db.transaction() as tx:
            for n, game in enumerate(under_way(_RANKED_IN_ALL)):
                await players.save(tx, Player(_FIRST_RANKED_ID + n, f"Regular {n}"))
                daily = SavedGame(game, _FIRST_RANKED_ID + n, noon, noon, ranked=True)
                saved = await games.add(tx, replace(daily, kind=Kind.DAILY, day=day))
                ended = replace(saved, outcome=Outcome.RESIGNED, ended_at=noon)
                await games.update(tx, ended, saved)
                await results.record(tx, ended, Leaderboard.DAILIES)
            for number, server in enumerate(servers):
                await settings.save_choices(tx, Server(server.id, server.channel.id))
                for n in range(number * RANKED, (number + 1) * RANKED):
                    player_id = _FIRST_RANKED_ID + n % _RANKED_IN_ALL
                    await players.add_member(tx, server.id, player_id, f"Member {n}")
            await tx.run("UPDATE servers SET posted_day = ?", (day.isoformat(),))
        await seed_puzzles(db, day)
    finally:
        await db.close()


def _posts_in(server):
    return sum("Play Draw 3" in message.labels for message in server.channel.messages.values())


async def _play_while(guests, condition):
    rounds = []
    while condition():
        rounds.append(asyncio.create_task(paced(guests, _ROUND_SECONDS, _ROUND_SECONDS)))
        await asyncio.sleep(_ROUND_SECONDS)
    return [turn for turns in await asyncio.gather(*rounds) for turn in turns]


async def posts(scale):
    count = int(SERVERS * scale)
    async with _in_many_servers(count) as rig:
        quiet, busy, calls = Cost(), Cost(), rig.discord.calls
        await quiet.add(rig, paced(rig.guests, 60 * scale))
        rig.bot.send_signal(signal.SIGUSR1)
        for guest in rig.guests:
            guest.daily_is_open = True
        began, sent = time.monotonic(), calls["post"]

        def going_out():
            done = calls["post"] >= sent + count and all(map(_posts_in, rig.discord.servers))
            return not done and time.monotonic() < began + 900 * scale

        await busy.add(rig, _play_while(rig.guests, going_out))
        took = time.monotonic() - began
        for name, cost in (("Quiet", quiet), ("With the posts", busy)):
            print(f"{name}: {tally(cost.turns, 'kind')}; {spread(cost.turns)}")
        share = len(busy.turns) / len(quiet.turns)
        own, workers = busy.own - share * quiet.own, busy.workers - share * quiet.workers
        print(f"A post: {own * 1000 / count:.0f} ms, and {workers * 1000 / count:.0f} in children")
        once = sum(_posts_in(server) == 1 for server in rig.discord.servers)
        yield f"{once:,} of {count:,} servers got one post, in {took:.0f} s", once == count
        ratio = percentile(busy.turns, 0.99) / percentile(quiet.turns, 0.99)
        yield f"p99 is {ratio:.2f} times the quiet one; at most 2", ratio <= 2
        yield f"with the posts: {tally(busy.turns)}", all_ok(busy.turns)


async def start(scale):
    """Players tap on from the moment that the bot is back, behind all the news of its servers.

    That is the worst case: Discord would spread so many over several shards.
    """
    async with _in_many_servers(int(SERVERS * scale)) as rig:
        turns = []
        for _ in range(size(3, 1)):
            await rig.bot.kill()
            began = time.monotonic()
            await rig.bot.start()
            took, first = time.monotonic() - began, await paced(rig.guests, 6)
            own, children = rig.cpu()
            print(f"Connected in {took:.1f} s; {tally(first)}; {spread(first)}")
            print(
                f"  CPU {own:.1f} s, and {children:.1f} in children; {rig.mebibytes()[0]:.0f} MiB"
            )
            turns += first
        lost = sum(turn.outcome in ("unanswered", "error") for turn in turns)
        yield f"{lost} late or failed after three starts; {tally(turns)}", not lost
