"""Exporting and erasing a player's data, and forgetting what is no longer needed."""

import asyncio
import gzip
from typing import NamedTuple

from bot.play.accounts.players import Players
from bot.play.accounts.refusals import WhyNot
from bot.play.allowances import Allowances, Cost
from bot.play.changes import Changes, PlayerErased
from bot.play.dailies.days import GRACE_SECONDS, Clock
from bot.play.games.games import Games
from bot.play.inspection.sources import listed_since
from bot.play.refusals import Refusal
from bot.play.servers.log import LOG_KEPT_DAYS
from bot.play.together.races import Races
from bot.store import dailies
from bot.store.accounts import export, privacy, sign_ins
from bot.store.database import Database
from bot.store.inspection import attempts
from bot.store.ranking.periods import day_of
from bot.store.servers import log
from bot.store.servers import settings as servers

SERVER_KEPT_DAYS = 30


class Host(NamedTuple):
    """Whoever runs the bot, as far as they have said."""

    policy_url: str | None = None
    contact: str | None = None
    table_url: str | None = None
    activity: bool = False  # the table also opens inside Discord


class Export(NamedTuple):
    data: bytes
    name: str


class Privacy:
    def __init__(
        self,
        db: Database,
        games: Games,
        players: Players,
        races: Races,
        allowances: Allowances,
        changes: Changes,
        clock: Clock,
    ) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._races = races
        self._allowances = allowances
        self._changes = changes
        self._clock = clock

    async def export(self, player_id: int, most_bytes: int) -> Export:
        self._allowances.take(player_id, Cost.EXPORT)
        first_open_day = day_of(self._clock() - GRACE_SECONDS)
        data = await export.as_json(self._db.reports, player_id, first_open_day)
        if len(data) <= most_bytes:
            return Export(data, "klondike.json")
        packed = await asyncio.to_thread(gzip.compress, data)
        if len(packed) > most_bytes:
            raise Refusal(WhyNot.EXPORT_TOO_LARGE)
        return Export(packed, "klondike.json.gz")

    async def erase(self, player_id: int) -> bool:
        """Returns whether there was anything. If not, nobody else's game is reloaded for it."""
        self._allowances.take(player_id, Cost.ERASURE)
        async with self._players.lock(player_id):
            await self._races.withdraw(player_id)
            async with self._games.hold_open(player_id), self._players.deleting(player_id):
                async with self._db.transaction() as tx:
                    await attempts.keep_nameless(tx, player_id, listed_since(self._clock()))
                    found = await privacy.erase(tx, player_id)
                if not found:
                    return False
                self._forget()
        self._changes.announce(PlayerErased(player_id))
        await self._db.scrub()
        return True

    async def tidy(self) -> None:
        """Delete closed days' attempt marks, and the servers that the bot left long ago."""
        now = self._clock()
        async with self._db.transaction() as tx:
            await sign_ins.remove_expired(tx, now)
            await dailies.forget_attempts(tx, day_of(now))
            await log.forget(tx, now - LOG_KEPT_DAYS * 86400)
            await attempts.forget_nameless(tx, listed_since(now))
            any_left = await servers.forget_removed(tx, now - SERVER_KEPT_DAYS * 86400)
        if any_left:
            self._forget()
        await self._db.scrub()  # also for an erasure whose own scrub met a busy reader

    def _forget(self) -> None:
        self._games.forget()
        self._players.forget()
