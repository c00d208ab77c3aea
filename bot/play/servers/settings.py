"""A server's daily post: where, when, and how the last one went."""

from datetime import date

from bot.play.refusals import Refusal
from bot.play.servers.refusals import WhyNot
from bot.store.database import Database
from bot.store.servers import language
from bot.store.servers import settings as servers
from bot.store.servers.settings import Pause, Server

DEFAULT_HOUR = 9


class Servers:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def language(self, server_id: int) -> str:
        """Empty unless its admins have chosen one."""
        return await language.chosen(self._db.read, server_id)

    async def set_language(self, server_id: int, code: str) -> None:
        async with self._db.transaction() as tx:
            await language.choose(tx, server_id, code)

    async def get(self, server_id: int) -> Server:
        return await servers.load(self._db.read, server_id)

    async def set_channel(self, server_id: int, channel_id: int, hour: int | None = None) -> int:
        """Start, move or resume the post. Returns its hour: if none is given, as last set."""
        if hour is None:
            before = await servers.chosen_hour(self._db.read, server_id)
            hour = DEFAULT_HOUR if before is None else before
        if not 0 <= hour <= 23:
            raise Refusal(WhyNot.NO_SUCH_HOUR)
        await servers.set_channel(self._db, server_id, channel_id, hour)
        return hour

    async def stop_posts(self, server_id: int) -> None:
        await servers.stop_posts(self._db, server_id)

    async def sending(self, server_id: int, since: float | None) -> None:
        await servers.set_sending(self._db, server_id, since)

    async def posted(self, server_id: int, day: date) -> None:
        await servers.set_posted(self._db, server_id, day)

    async def pause(self, server: Server, why: Pause) -> None:
        await servers.pause(self._db, server, why)
