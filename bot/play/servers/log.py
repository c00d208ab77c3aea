"""The log of admins' decisions, so that each can see what the others did."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.facts.clock import Clock
from bot.facts.servers import AdminAction, LogEntry
from bot.play.accounts.players import Caller
from bot.store.database import Database, Sql
from bot.store.servers import log

LOG_KEPT_DAYS = 180
PAGE = 8


class LogPage(NamedTuple):
    entries: list[LogEntry]  # the newest first
    more: bool


@dataclass(eq=False, repr=False)
class AdminLog:
    _db: Database
    _clock: Clock

    async def write(
        self,
        tx: Sql,
        admin: Caller,
        action: AdminAction,
        *,
        player_id: int | None = None,
        number: int | None = None,
        detail: str = "",
    ) -> None:
        """Log an action in the transaction that makes it, so that neither is stored alone."""
        assert admin.server_id is not None, "admins act in a server"
        who = admin.id, admin.name
        await log.add(tx, admin.server_id, self._clock(), who, action, player_id, number, detail)

    async def page(self, server_id: int, before: int | None = None) -> LogPage:
        entries = await log.latest(self._db.read, server_id, before, PAGE + 1)
        return LogPage(entries[:PAGE], len(entries) > PAGE)
