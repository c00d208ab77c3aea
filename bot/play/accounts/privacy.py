"""Exporting and erasing a player's data, and forgetting what is no longer needed."""

import asyncio
import gzip
import io
from dataclasses import dataclass
from typing import NamedTuple

from bot.facts.clock import GRACE_SECONDS, ONE_DAY, Clock, day_of
from bot.play.accounts.players import Players
from bot.play.accounts.refusals import AccountRefusal
from bot.play.allowances import Allowances, Cost
from bot.play.changes import Changes, PlayerErased
from bot.play.games.games import Games
from bot.play.inspection.sources import listed_since
from bot.play.refusals import Refusal
from bot.play.servers.log import LOG_KEPT_DAYS
from bot.play.together.races import Races
from bot.store import dailies
from bot.store.accounts import export, privacy, sign_ins
from bot.store.database import Database
from bot.store.inspection import attempts
from bot.store.servers import live_posts, log
from bot.store.servers import settings as servers

SERVER_KEPT_DAYS = 30
LARGEST_PLAIN_EXPORT = 4 * 2**20  # Discord may take 500 MB, but sending it would cost that memory


class Host(NamedTuple):
    """What the bot's host has set up: a privacy policy, a contact and the table."""

    policy_url: str | None = None
    contact: str | None = None
    table_url: str | None = None
    activity: bool = False  # the table also opens inside Discord


class Export(NamedTuple):
    data: bytes
    name: str


@dataclass(eq=False, repr=False)
class Privacy:
    _db: Database
    _games: Games
    _players: Players
    _races: Races
    _allowances: Allowances
    _changes: Changes
    _clock: Clock

    async def export(self, player_id: int, most_bytes: int) -> Export:
        """Export a player's data. It is compressed as it is read, so a large one is never whole."""
        self._allowances.take(player_id, Cost.EXPORT)
        first_open_day = day_of(self._clock() - GRACE_SECONDS)
        packed, size = io.BytesIO(), 0
        with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as packer:
            async with self._db.snapshot() as sql:
                async for piece in export.as_json(sql, player_id, first_open_day):
                    size += await asyncio.to_thread(packer.write, piece.encode())
                    if packed.tell() > most_bytes:
                        break
        if packed.tell() > most_bytes:
            raise Refusal(AccountRefusal.EXPORT_TOO_LARGE)
        if size > min(most_bytes, LARGEST_PLAIN_EXPORT):
            return Export(packed.getvalue(), "klondike.json.gz")
        return Export(await asyncio.to_thread(gzip.decompress, packed.getvalue()), "klondike.json")

    async def erase(self, player_id: int) -> bool:
        """Erase a player's data, and return whether there was any. Only then are caches dropped."""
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
            await live_posts.forget(tx, day_of(now) - ONE_DAY)
            await log.forget(tx, now - LOG_KEPT_DAYS * 86400)
            await attempts.forget_nameless(tx, listed_since(now))
            any_left = await servers.forget_removed(tx, now - SERVER_KEPT_DAYS * 86400)
        if any_left:
            self._forget()
        await self._db.scrub()  # also for an erasure whose own scrub met a busy reader

    def _forget(self) -> None:
        self._games.forget()
        self._players.forget()
