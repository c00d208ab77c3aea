"""The log of admins' decisions, so that each can see what the others did."""

from typing import NamedTuple

from bot.play.accounts.players import Caller
from bot.play.dailies.days import Clock
from bot.store.database import Database, Sql
from bot.store.servers import log
from bot.store.servers.log import Deed, Entry

LOG_KEPT_DAYS = 180
PAGE = 8


class LogPage(NamedTuple):
    entries: list[Entry]  # the newest first
    more: bool


class AdminLog:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def write(
        self,
        tx: Sql,
        admin: Caller,
        deed: Deed,
        *,
        player_id: int | None = None,
        number: int | None = None,
        detail: str = "",
    ) -> None:
        """In the transaction that makes the change, so that neither is stored without the other."""
        assert admin.server_id is not None, "admins act in a server"
        who = admin.id, admin.name
        await log.add(tx, admin.server_id, self._clock(), who, deed, player_id, number, detail)

    async def page(self, server_id: int, before: int | None = None) -> LogPage:
        entries = await log.latest(self._db.read, server_id, before, PAGE + 1)
        return LogPage(entries[:PAGE], len(entries) > PAGE)
