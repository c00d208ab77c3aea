"""What a server's admins take off its boards: single results, and whole players."""

import re
from dataclasses import dataclass

from bot.play.accounts.players import Caller
from bot.play.refusals import Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.refusals import WhyNot
from bot.store.database import Database
from bot.store.ranking import bars, moderation
from bot.store.ranking.moderation import Ranked
from bot.store.servers import roles
from bot.store.servers.log import Deed

# A number alone, or a line of the list. "24 Dec" is not result 24.
_RESULT = re.compile(r"\s*#?([0-9]{1,18})(: |\s*$)")


@dataclass(frozen=True, slots=True)
class Decisions:
    barred: list[str]
    barred_and_erased: int
    removed: list[tuple[str, int]]  # whose results, and how many


class Moderation:
    def __init__(self, db: Database, log: AdminLog) -> None:
        self._db = db
        self._log = log

    async def decisions(self, server_id: int) -> Decisions:
        sql = self._db.read
        return Decisions(
            await bars.names(sql, server_id),
            await bars.count_erased(sql, server_id),
            await moderation.removed_counts(sql, server_id),
        )

    async def results(self, server_id: int, player_id: int, removed: bool) -> list[Ranked]:
        return await moderation.ranked_results(self._db.reports, server_id, player_id, removed)

    async def pick(self, server_id: int, player_id: int, which: str, counts: bool = True) -> Ranked:
        """The result that `which` names, or the latest, of those that count or were removed."""
        found = await self.results(server_id, player_id, not counts)
        if not found:
            raise Refusal(WhyNot.NOTHING_TO_REMOVE if counts else WhyNot.NOTHING_TO_RESTORE)
        if which.strip():
            number = _RESULT.match(which)
            found = [result for result in found if number and result.game_id == int(number[1])]
            if not found:
                raise Refusal(WhyNot.NOT_A_RANKED_RESULT if counts else WhyNot.NOT_A_REMOVED_RESULT)
        return found[0]

    async def set_removed(
        self, server_id: int, player_id: int, which: str, on: bool, by: Caller | None = None
    ) -> Ranked:
        """Take a result off this server's boards, or put it back. No `which` means the latest."""
        result = await self.pick(server_id, player_id, which, on)
        async with self._db.transaction() as tx:
            await moderation.set_removed(tx, server_id, player_id, result.game_id, on)
            await roles.award_anew(tx, server_id)
            if by:
                deed = Deed.REMOVED if on else Deed.RESTORED
                await self._log.write(tx, by, deed, player_id=player_id, number=result.game_id)
        return result

    async def set_barred(
        self, server_id: int, player_id: int, name: str, on: bool, by: Caller | None = None
    ) -> None:
        if on == await self.is_barred(server_id, player_id):
            raise Refusal(WhyNot.ALREADY_BARRED if on else WhyNot.NOT_BARRED)
        async with self._db.transaction() as tx:
            await bars.set_barred(tx, server_id, player_id, name, on)
            await roles.award_anew(tx, server_id)
            if by:
                deed = Deed.BARRED if on else Deed.UNBARRED
                await self._log.write(tx, by, deed, player_id=player_id)

    async def is_barred(self, server_id: int, player_id: int) -> bool:
        return await bars.is_barred(self._db.read, server_id, player_id)
