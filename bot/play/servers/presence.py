"""Which servers the bot is in."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field

from bot.facts.clock import Clock
from bot.store.database import Database
from bot.store.servers import settings as servers


@dataclass(eq=False, repr=False)
class Presence:
    _db: Database
    _clock: Clock
    _heard_from: set[int] = field(default_factory=set, init=False)  # since the last roll began
    roll_due: bool = field(default=False, init=False)

    async def set_present(self, server_id: int, present: bool) -> None:
        self._heard_from.add(server_id)
        await servers.set_removed(self._db, server_id, None if present else self._clock())

    async def take_roll(self, listed: Callable[[], Awaitable[Collection[int]]]) -> None:
        """Catch up with the servers that the bot joined or left while it was not listening."""
        self.roll_due = False
        self._heard_from.clear()
        try:
            present = await listed()
            for server_id in await servers.wrongly_marked(self._db.read, present):
                if server_id not in self._heard_from:  # or the list is the older news
                    await self.set_present(server_id, server_id in present)
        except Exception:
            self.roll_due = True
            raise
