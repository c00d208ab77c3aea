"""A server's daily post: where, when, and how the last one went."""

from dataclasses import dataclass
from datetime import date

from bot.facts.servers import AdminAction, Pause, Server
from bot.play.accounts.players import Caller
from bot.play.refusals import Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.refusals import AdminRefusal
from bot.play.servers.zones import read_zone
from bot.store.database import Database, Sql
from bot.store.servers import settings as servers

DEFAULT_HOUR = 9


@dataclass(eq=False, repr=False)
class Servers:
    _db: Database
    _log: AdminLog

    async def language(self, server_id: int) -> str:
        """Load the language that a server's admins chose. It is empty if they chose none."""
        return await servers.language(self._db.read, server_id)

    async def set_language(self, server_id: int, code: str, by: Caller) -> None:
        async with self._db.transaction() as tx:
            if code != await servers.language(tx, server_id):
                await servers.set_language(tx, server_id, code)
                await self._log.write(tx, by, AdminAction.LANGUAGE, detail=code)

    async def get(self, server_id: int) -> Server:
        return await _load(self._db.read, server_id)

    async def set_channel(
        self,
        server_id: int,
        channel_id: int,
        hour: int | None = None,
        zone: str | None = None,
        by: Caller | None = None,
    ) -> Server:
        """Post the daily in this channel, and end any pause. An hour or zone left out is kept."""
        async with self._db.transaction() as tx:
            before = await _load(tx, server_id)
            after = _timed(before, hour, zone)._replace(channel_id=channel_id, paused=None)
            await self._save(tx, before, after, by)
        return after

    async def set_time(
        self, server_id: int, hour: int | None, zone: str | None, by: Caller
    ) -> None:
        async with self._db.transaction() as tx:
            before = await _load(tx, server_id)
            await self._save(tx, before, _timed(before, hour, zone), by)

    async def stop_posts(self, server_id: int, by: Caller | None = None) -> None:
        async with self._db.transaction() as tx:
            before = await _load(tx, server_id)
            await self._save(tx, before, before._replace(channel_id=None, paused=None), by)

    async def claim_offer(self, server_id: int) -> bool:
        """Return True once for a server that has never had a daily post, and then never again."""
        if await servers.was_offered(self._db.read, server_id):
            return False
        async with self._db.transaction() as tx:
            return await servers.set_offered(tx, server_id)

    async def sending(self, server_id: int, since: float | None) -> None:
        await servers.set_sending(self._db, server_id, since)

    async def posted(self, server_id: int, day: date) -> None:
        await servers.set_posted(self._db, server_id, day)

    async def pause(self, server: Server, why: Pause) -> None:
        await servers.pause(self._db, server, why)

    async def _save(self, tx: Sql, before: Server, after: Server, by: Caller | None) -> None:
        await servers.save_choices(tx, after)
        if by is None:
            return
        if after.time_zone != before.time_zone:
            await self._log.write(tx, by, AdminAction.TIME_ZONE, detail=after.time_zone or "")
        if after.hour != before.hour:
            await self._log.write(tx, by, AdminAction.POST_HOUR, number=after.hour)
        if (after.channel_id, after.paused) != (before.channel_id, before.paused):
            await self._log.write(tx, by, AdminAction.POST_CHANNEL, number=after.channel_id)


async def _load(sql: Sql, server_id: int) -> Server:
    hour, server = await servers.chosen_hour(sql, server_id), await servers.load(sql, server_id)
    return server._replace(hour=DEFAULT_HOUR if hour is None else hour)


def _timed(server: Server, hour: int | None, zone: str | None) -> Server:
    if hour is not None and not 0 <= hour <= 23:
        raise Refusal(AdminRefusal.NO_SUCH_HOUR)
    return server._replace(
        hour=server.hour if hour is None else hour,
        time_zone=server.time_zone if zone is None else read_zone(zone),
    )
