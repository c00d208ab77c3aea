"""What a server's admins take off its boards: single results, and whole players."""

import re
from dataclasses import dataclass

from bot.facts.ranking import Query, Ranked
from bot.facts.servers import AdminAction
from bot.play.accounts.players import Caller
from bot.play.refusals import Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.refusals import AdminRefusal
from bot.store.database import Database
from bot.store.ranking import bars, moderation
from bot.store.servers import roles

# A number alone, or a line of the list. "24 Dec" is not result 24.
_RESULT = re.compile(r"\s*#?([0-9]{1,18})(: |\s*$)")


@dataclass(frozen=True, slots=True)
class Decisions:
    barred: list[str]
    barred_and_erased: int
    removed: list[tuple[str, int]]  # whose results, and how many


@dataclass(eq=False, repr=False)
class Moderation:
    _db: Database
    _log: AdminLog

    async def decisions(self, server_id: int) -> Decisions:
        sql = self._db.read
        return Decisions(
            await bars.names(sql, server_id),
            await bars.count_erased(sql, server_id),
            await moderation.removed_counts(sql, server_id),
        )

    async def results(self, server_id: int, player_id: int, removed: bool | None) -> list[Ranked]:
        return await moderation.ranked_results(self._db.reports, server_id, player_id, removed)

    async def pick(
        self, server_id: int, player_id: int, which: str, removed: bool | None
    ) -> Ranked:
        """Find the result that `which` names, or else the last to end. None looks at all."""
        found = await self.results(server_id, player_id, removed)
        none, wrong = AdminRefusal.NOTHING_TO_REMOVE, AdminRefusal.NOT_A_RANKED_RESULT
        if removed:
            none, wrong = AdminRefusal.NOTHING_TO_RESTORE, AdminRefusal.NOT_A_REMOVED_RESULT
        if not found:
            raise Refusal(none)
        if which.strip():
            number = _RESULT.match(which)
            found = [result for result in found if number and result.game_id == int(number[1])]
            if not found:
                raise Refusal(wrong)
        return found[0]

    async def set_removed(
        self, server_id: int, player_id: int, which: str, on: bool, by: Caller | None = None
    ) -> Ranked:
        """Take a result off this server's boards, or put it back. `which` is as for `pick`."""
        result = await self.pick(server_id, player_id, which, removed=not on)
        async with self._db.transaction() as tx:
            await moderation.set_removed(tx, server_id, player_id, result.game_id, on)
            await roles.award_anew(tx, server_id)
            if by:
                action = AdminAction.REMOVED if on else AdminAction.RESTORED
                await self._log.write(tx, by, action, player_id=player_id, number=result.game_id)
        return result

    async def set_barred(
        self, server_id: int, player_id: int, name: str, on: bool, by: Caller | None = None
    ) -> None:
        if on == await self.is_barred(server_id, player_id):
            raise Refusal(AdminRefusal.ALREADY_BARRED if on else AdminRefusal.NOT_BARRED)
        async with self._db.transaction() as tx:
            await bars.set_barred(tx, server_id, player_id, name, on)
            await roles.award_anew(tx, server_id)
            if by:
                action = AdminAction.BARRED if on else AdminAction.UNBARRED
                await self._log.write(tx, by, action, player_id=player_id)

    async def is_barred(self, server_id: int, player_id: int) -> bool:
        return await bars.is_barred(self._db.read, server_id, player_id)

    async def removed_from(self, server_id: int, player_id: int, query: Query) -> bool:
        return await moderation.removed_from(self._db.read, server_id, player_id, query)
