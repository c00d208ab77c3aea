"""The real bot in simcord, with a clock and deals that a test chooses."""

import json
import re
import sqlite3
import threading
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from discord import Permissions
from simcord.backend.models import Overwrite
from simcord.results import ResponseMessage

from bot.play.games.dealer import Dealer
from bot.play.services import Services
from bot.store.database import Database
from bot.store.upgrade import upgrade
from bot.ui.client import KlondikeBot
from bot.ui.timer import TICK_SECONDS
from engine import read_deck
from engine.coach.playing import ParDeal, Played
from engine.solver.dealing import Deal

DATA = Path(__file__).parent / "data"
WINS = [json.loads(line) for line in (DATA / "wins.jsonl").read_text().splitlines()]

# Every column falls in rank and the stock rises, so nothing but moves home is needed.
# Tapping "A♣ → home" lets auto-play clear the columns, and Finish then wins with 625 points
# in 76 moves.
EASY = (
    "AC 2D AD 3H 2H AH 4S 3S 2S AS 6C 5C 4C 3C 2C 7D 6D 5D 4H 4D 3D 7S 7H 7C 6S 6H 5S 5H "
    "8C 8D 8H 8S 9C 9D 9H 9S TC TD TH TS JC JD JH JS QC QD QH QS KC KD KH KS"
)
# No card on the table or in the stock can ever move.
STUCK = (
    "2C AC 2S AD AH 4C AS 3D 3H 4S 5D 5H 7D 7H 6C 9D 9H JD JH QC 6S KC KD KH KS QS QD 8C "
    "2D 2H 3C 3S 4D 4H 5C 5S 6D 6H 7C 7S 8D 8H 8S 9C 9S TC TD TH TS JC JS QH"
)


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        upgrade(path := Path(folder, "klondike.db"), 1, threading.Event())
        return path.read_bytes()


async def open_database(path):
    """Without the migrations of a new file or the waits for the disk, which no test can see."""
    if not path.exists():
        path.write_bytes(_empty_database())
    db = await Database.open(path)
    await db._writer.run("PRAGMA synchronous = OFF")
    return db


class Clock:
    def __init__(self):
        self.set("2026-12-21 12:00")  # a Monday
        self._read_at, self._elapsed = self.now, 0.0

    def __call__(self):
        return self.now

    def monotonic(self):
        """It follows the clock forwards, and never back."""
        self._elapsed += max(self.now - self._read_at, 0)
        self._read_at = self.now
        return self._elapsed

    def set(self, moment):
        self.now = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()


PAR = 650  # of a daily, unless a test sets the dealer's


class StackedDealer(Dealer):
    """Deals `deck` as every fresh deal, or really deals once that is set to None."""

    deck, par = EASY, None
    puzzles = mistakes = ()

    async def deal(self, rules, difficulty):
        self.asked = (rules, difficulty)
        if self.deck is None:
            return await super().deal(rules, difficulty)
        return Deal(read_deck(self.deck), "")

    async def par_deal(self, rules, difficulty, ahead):
        """Until `par` is set it deals none ahead, so that a test can still choose today's deck."""
        if self.par is None and ahead:
            return None
        if self.deck is None:
            return await super().par_deal(rules, difficulty, ahead)
        return ParDeal(*await self.deal(rules, difficulty), Played(True, self.par or PAR, ()))

    async def puzzle(self, level, avoid):
        """The first of `puzzles` that fits. With that set to None, it really searches."""
        if self.puzzles is None:
            return await super().puzzle(level, avoid)
        fitting = (one for one in self.puzzles if one.level is level and one.idea not in avoid)
        return next(fitting, None)

    async def puzzles_in(self, game):
        return await super().puzzles_in(game) if self.mistakes is None else self.mistakes


def components(message):
    """A message's rows, as lists of plain dicts."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [row["components"] for row in rows]


def buttons(message):
    return {item["label"]: item for row in components(message) for item in row if "label" in item}


def listed(message):
    """The moves in a board's select, by label, and the select's id."""
    (select,) = [item for row in components(message) for item in row if "options" in item]
    options = [] if select.get("disabled") else select["options"]
    return {option["label"]: option["value"] for option in options}, select["custom_id"]


def labels(message):
    return list(buttons(message))


def unmentioned(words):
    """With each tappable command back in code marks, as the source has it."""
    return re.sub(r"</([a-z -]+):\d+>", r"`/\1`", words)


def text(message):
    """All that a message says, embeds included."""
    parts = [message.content, *(embed.description for embed in message.embeds)]
    return unmentioned("\n".join(parts))


def check_limits(message):
    """Discord's limits, some of which simcord lets pass."""
    assert len(message.content.encode("utf-16-le")) <= 4000
    assert all(len(embed.description.encode("utf-16-le")) <= 8192 for embed in message.embeds)
    assert all(len(file.description or "") <= 1024 for file in message.attachments)
    assert all(len(item.get("label", "")) <= 80 for row in components(message) for item in row)
    ids = [item["custom_id"] for row in components(message) for item in row if "url" not in item]
    assert len(set(ids)) == len(ids) and all(len(one) <= 100 for one in ids)


def _offers_the_post(message):
    """It follows an admin's first board, which is the answer that a test wants."""
    ids = [item.get("custom_id", "") for row in components(message) for item in row]
    return len(ids) == 1 and ids[0].startswith("k1:setup:channel:")


class Seat:
    """One person in one channel. Each call checks that it was answered, and returns the answer."""

    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel, self.id = world, actor, channel, actor.id

    async def slash(self, name, /, **options):
        where = () if self.channel is None else (self.channel,)
        name = name if name.startswith("solitaire") else f"solitaire {name}"
        return self._answer(await self.actor.slash(*where, name, **options))

    async def tap(self, message, label):
        return self._answer(await self.actor.click(message, label=label))

    async def pick(self, message, label):
        """Choose a move from a board's select."""
        values, custom_id = listed(message)
        return self._answer(await self.actor.select(message, [values[label]], custom_id=custom_id))

    async def send_id(self, message, custom_id):
        """Tap a button that the message doesn't have now: an outdated or a made-up one."""
        stored = self.world.env.backend.get_message(self._channel_id(message), message.id)
        real = stored.components
        fake = {"type": 2, "style": 2, "label": "x", "custom_id": custom_id}
        stored.components = forged = [{"type": 1, "components": [fake]}]
        result = await self.actor.click(message, custom_id=custom_id)
        if stored.components is forged:
            stored.components = real
        return self._answer(result)

    async def win(self, board):
        """Win a game on the EASY deck by its buttons."""
        return await self.tap(await self.tap(board, "A♣ → home"), "Finish")

    async def resign(self):
        return await self.tap(await self.slash("resign"), "Resign")

    def _channel_id(self, message):
        return getattr(message, "channel_id", None) or message.channel.id

    def _answer(self, result):
        assert result.acknowledged
        self.last = result
        answers = [*filter(None, [result.response]), *result.followups]
        answers += self._posted_plainly(result)
        for message in answers:
            check_limits(message)
        answers = [one for one in answers if not _offers_the_post(one)]
        return answers[-1] if answers else None

    def _posted_plainly(self, result):
        """A public answer under a private message is a post, whose nonce names the interaction."""
        env, interaction = self.world.env, result._interaction
        count = sum(
            str(call.json.get("nonce")).startswith(f"{interaction.id}-")
            for call in env.http_requests[-20:]
            if isinstance(call.json, dict)
        )
        messages = list(env.backend.messages[interaction.channel_id].values())
        return [ResponseMessage(env, message) for message in messages[len(messages) - count :]]


class InProcess:
    """A bot in the test's own process, and the outcome of each interaction that it has had."""

    def __init__(self, path, workers):
        self.path, self.workers = path, workers
        self.clock = Clock()
        self.dealer = StackedDealer(workers)
        self.outcomes = []

    async def new_bot(self):
        self.db = await open_database(self.path)
        self.services = Services(
            self.db, self.workers, self.clock, self.dealer, monotonic=self.clock.monotonic
        )
        self.bot = KlondikeBot(
            self.services,
            shard_count=1,
            observe=lambda _, outcome, __: self.outcomes.append(outcome),
        )
        self.bot.timer.post_seconds = 0  # so that one tick sends every post
        return self.bot


class World(InProcess):
    def server(self, name):
        guild = self.env.create_guild(name)
        return guild, guild.create_text_channel("general")

    def person(self, name, **member):
        """Someone new in the first server."""
        return self.seat(self.env.create_user(name), self.guild, self.channel, **member)

    def seat(self, user, guild=None, channel=None, **member):
        """A user in a server's channel, or with neither in their DM with the bot."""
        seat = Seat(self, guild.add_member(user, **member) if guild else user, channel)
        seat.user = user
        return seat

    def deny(self, **flags):
        """The bot lacks just these permissions in the first channel."""
        overwrite = Overwrite(self.bot.user.id, 1, deny=Permissions(**flags).value)
        self.env.backend.set_overwrite(self.channel.id, overwrite)

    @asynccontextmanager
    async def running(self, settle_timeout):
        """Run the bot with one server, and then fail if any request ended in an error."""
        self.env = simcord.Env(await self.new_bot(), settle_timeout=settle_timeout)
        try:
            await self.env.start()
            self.guild, self.channel = self.server("Card Room")
            await self.env.settle()
            yield self
        finally:
            await self.env.shutdown()
            await self.db.close()
        self.env.raise_errors()
        assert "error" not in self.outcomes

    async def restart(self):
        """A new bot with nothing in memory, on the same file."""
        await self.env.settle()
        old = self.db
        await self.env.restart_bot(await self.new_bot())
        await old.close()

    async def tick(self, seconds=TICK_SECONDS):
        """Move the bot's clock on by any amount, and let its timer fire once."""
        self.clock.now += seconds
        await self.env.advance_time(TICK_SECONDS)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(statement, values).fetchall()


def score(message):
    return int(re.search(r"Score (-?[\d,]+)", message.content)[1].replace(",", ""))
