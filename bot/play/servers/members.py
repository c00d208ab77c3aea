"""Taking those who have left a server off its boards, and putting them back when they return.

The bot is not told of either, and can only ask about one person at a time. So it asks about those
on a first page that someone has looked at, after the answer has gone out.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.facts.clock import Clock
from bot.facts.ranking import Query
from bot.play.accounts.players import Players
from bot.play.ranking.leaderboards import PAGE
from bot.store.accounts import members
from bot.store.database import Database
from bot.store.ranking import leaderboards

RECHECK_SECONDS = 86400
MOST_ON_BOARDS = 30  # at one go; each who has left brings another onto the page
MOST_LEAVERS = 5


@dataclass(eq=False, repr=False)
class Members:
    _db: Database
    _players: Players
    _clock: Clock
    _shown: dict[int, set[Query]] = field(default_factory=dict, init=False)

    def note_first_page(self, server_id: int, query: Query) -> None:
        self._shown.setdefault(server_id, set()).add(query)

    async def note_seen(self, server_id: int, player_id: int) -> None:
        """Note that someone is still in this server, because they have just acted in it."""
        if await members.has_left(self._db.read, server_id, player_id):
            await self._set(server_id, player_id, left=False)

    async def note_left(self, server_id: int, player_id: int) -> None:
        await self._set(server_id, player_id, left=True)

    def due(self) -> list[int]:
        return [*self._shown]

    def skip(self, server_id: int) -> None:
        self._shown.pop(server_id, None)

    async def check(self, server_id: int, is_member: Callable[[int], Awaitable[bool]]) -> None:
        sql, since = self._db.reports, self._clock() - RECHECK_SECONDS
        queries, asked = self._shown.pop(server_id, set()), 0

        async def ask(player_ids: list[int]) -> None:
            for player_id in player_ids:
                await self._set(server_id, player_id, left=not await is_member(player_id))

        await ask(await members.unchecked_leavers(sql, server_id, since, MOST_LEAVERS))
        for query in queries:
            while asked < MOST_ON_BOARDS:
                page = await leaderboards.lines(sql, server_id, query, 0, PAGE)
                shown = [line.player_id for _, line in page]
                unchecked = await members.unchecked(sql, server_id, shown, since)
                if not unchecked:
                    break
                await ask(unchecked[: MOST_ON_BOARDS - asked])
                asked += len(unchecked)

    async def _set(self, server_id: int, player_id: int, left: bool) -> None:
        async with self._players.deleting(player_id), self._db.transaction() as tx:
            await members.set_checked(tx, server_id, player_id, left, self._clock())
