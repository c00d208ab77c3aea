"""Where in a server boards are public."""

from collections.abc import Collection

from cachetools import TTLCache

from bot.facts.clock import Clock
from bot.facts.servers import AdminAction
from bot.play.accounts.players import Caller
from bot.play.locks import Locks
from bot.play.servers.log import AdminLog
from bot.store.database import Database
from bot.store.servers import channels


class PublicChannels:
    def __init__(self, db: Database, log: AdminLog, monotonic: Clock) -> None:
        self._db = db
        self._log = log
        # Every tap asks. Entries expire so that none outlives a server that is forgotten.
        self._known = TTLCache[int, tuple[int, ...]](4000, 3600, monotonic)
        self._lock = Locks()

    async def of(self, server_id: int) -> tuple[int, ...]:
        """List the channels where boards are public. With none chosen, they are everywhere."""
        chosen = self._known.get(server_id)
        if chosen is None:
            async with self._lock(server_id):
                chosen = self._known[server_id] = await channels.load(self._db.read, server_id)
        return chosen

    async def instead_of(self, server_id: int | None, channel_id: int) -> tuple[int, ...]:
        """Where boards are public, if they are not in this channel. For a thread, give its parent.

        A chosen channel counts even once deleted: boards never turn public by an accident.
        """
        chosen = () if server_id is None else await self.of(server_id)
        return () if channel_id in chosen else chosen

    async def choose(self, server_id: int, channel_ids: Collection[int], by: Caller) -> None:
        chosen = tuple(sorted(set(channel_ids)))
        async with self._lock(server_id):
            self._known.pop(server_id, None)
            async with self._db.transaction() as tx:
                if chosen != await channels.load(tx, server_id):
                    await channels.save(tx, server_id, chosen)
                    detail = " ".join(map(str, chosen))
                    await self._log.write(tx, by, AdminAction.PUBLIC_CHANNELS, detail=detail)
