"""A server's settings, its admins' decisions, and the bot's comings and goings."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from bot.play.dailies.days import Clock
from bot.play.refusals import Refusal
from bot.store import servers
from bot.store.database import Database
from bot.store.ranking import moderation
from bot.store.ranking.moderation import Ranked
from bot.store.servers import Server


@dataclass(frozen=True, slots=True)
class Overview:
    server: Server
    barred: list[str]
    removed: list[tuple[str, int]]  # whose results, and how many


class Servers:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def get(self, server_id: int) -> Server:
        return await servers.load(self._db.read, server_id)

    async def overview(self, server_id: int) -> Overview:
        sql = self._db.read
        barred = await moderation.barred(sql, server_id)
        removed = await moderation.removed_counts(sql, server_id)
        return Overview(await self.get(server_id), [*barred.values()], removed)

    async def set_channel(self, server_id: int, channel_id: int | None, hour: int = 0) -> None:
        if not 0 <= hour <= 23:
            raise Refusal("The hour is 0 to 23, in UTC.")
        await servers.set_channel(self._db, server_id, channel_id, hour)

    async def sending(self, server_id: int, since: float | None) -> None:
        await servers.set_sending(self._db, server_id, since)

    async def posted(self, server_id: int, day: date) -> None:
        await servers.set_posted(self._db, server_id, day)

    async def pause(self, server: Server, why: str) -> None:
        await servers.pause(self._db, server, why)

    async def results(self, server_id: int, player_id: int, removed: bool) -> list[Ranked]:
        return await moderation.ranked_results(self._db.reports, server_id, player_id, removed)

    async def set_removed(self, server_id: int, player_id: int, which: str, on: bool) -> Ranked:
        """Take a result off this server's boards, or put it back. No `which` means the latest."""
        found = await self.results(server_id, player_id, not on)
        state = "ranked" if on else "removed"
        if not found:
            raise Refusal(f"That player has no {state} result in this server.")
        if which.strip():
            # A number alone, or a line of the list. "24 Dec" is not result 24.
            number = re.match(r"\s*#?([0-9]{1,18})(: |\s*$)", which)
            found = [result for result in found if number and result.game_id == int(number[1])]
            if not found:
                raise Refusal(f"That is none of their {state} results. Pick one from the list.")
        async with self._db.transaction() as tx:
            await moderation.set_removed(tx, server_id, player_id, found[0].game_id, on)
        return found[0]

    async def set_barred(self, server_id: int, player_id: int, name: str, on: bool) -> None:
        if on == await self.is_barred(server_id, player_id):
            raise Refusal("That player is already barred." if on else "That player isn't barred.")
        async with self._db.transaction() as tx:
            await moderation.set_barred(tx, server_id, player_id, name, on)

    async def is_barred(self, server_id: int, player_id: int) -> bool:
        return await moderation.is_barred(self._db.read, server_id, player_id)

    async def set_present(self, server_id: int, present: bool) -> None:
        await servers.set_removed(self._db, server_id, None if present else self._clock())

    async def take_roll(self, present: Collection[int]) -> None:
        """Catch up with the servers that the bot joined or left while it was down."""
        for server_id in await servers.wrongly_marked(self._db.read, present):
            await self.set_present(server_id, server_id in present)
