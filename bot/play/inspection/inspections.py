"""The facts about one result. Looking is logged, and changes nothing else."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.facts.games import Pace
from bot.facts.ranking import Ranked
from bot.facts.servers import AdminAction
from bot.play.accounts.players import Caller
from bot.play.games.games import Games
from bot.play.games.refusals import GameRefusal
from bot.play.games.summary import Summary
from bot.play.inspection import sources
from bot.play.inspection.refusals import InspectionRefusal
from bot.play.inspection.sources import Source, Withheld
from bot.play.inspection.work import Work
from bot.play.refusals import Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.moderation import Moderation
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.inspection import attempts
from bot.store.inspection.pace import pace_of
from bot.workers import jobs
from engine.coach.marking import marks_of
from engine.copies.field import Match
from engine.copies.reports import compare


class Compared(NamedTuple):
    nearest: Source | None = None  # among the earlier results that count here
    usual: float | None = None
    copied: Source | None = None  # why it is on the list of copies, if it is


class Inspected(NamedTuple):
    result: Ranked
    barred: bool
    game: Summary
    pace: Pace | None
    withheld: Withheld
    compared: Compared | None = None
    accuracy: float | None = None
    animation: bytes | None = None


@dataclass(eq=False, repr=False)
class Inspections:
    _db: Database
    _games: Games
    _moderation: Moderation
    _log: AdminLog
    _work: Work

    async def inspect(
        self, who: Caller, server_id: int, player_id: int, which: str, draw: jobs.Animator
    ) -> Inspected:
        """Gather the facts about a result, by default the last to end. A worker runs `draw`."""
        result = await self._moderation.pick(server_id, player_id, which, removed=None)
        # Whoever leaves a server stays in its events' standings.
        if not (
            result.event or await attempts.member_name(self._db.read, server_id, result.game_id)
        ):
            raise Refusal(InspectionRefusal.PLAYER_LEFT)
        barred = await self._moderation.is_barred(server_id, player_id)
        saved = await self._games.get(result.game_id)
        hidden = await sources.withheld(self._db.reports, self._games, who.id, saved)
        facts = Inspected(result, barred, self._games.summary(saved), pace_of(saved.pace), hidden)
        with self._work.admit(server_id):
            async with self._db.transaction() as tx:
                await self._log.write(
                    tx, who, AdminAction.INSPECTED, player_id=player_id, number=saved.id
                )
            if hidden is Withheld.CHOICES or not saved.game.moves:
                return facts
            facts = facts._replace(compared=await self._compare(server_id, saved))
            if hidden is Withheld.CARDS:
                return facts
            marks = await self._work.run(server_id, partial(marks_of, saved.game))
            return facts._replace(
                accuracy=marks.accuracy,
                animation=await self._work.run(server_id, partial(jobs.animate, saved.game, draw)),
            )

    async def _compare(self, server_id: int, saved: SavedGame) -> Compared:
        sql, deal = self._db.reports, sources.deal_of(saved)
        field = {one.id: one for one in await attempts.on_deal(sql, deal)}
        if saved.id not in field:
            raise Refusal(GameRefusal.GONE)
        here = frozenset(await attempts.counted_on_deal(sql, server_id, deal))
        start, earlier = sources.start_of(deal), await attempts.earlier_games(sql, saved.id)
        job = partial(compare, start, [*field.values()], field[saved.id], earlier, here)
        nearest, usual, copied = await self._work.run(server_id, job)

        async def told(match: Match | None) -> Source | None:
            if match is None:
                return None
            found = sources.found(match, field[saved.id], field[match.source])
            return await sources.source_of(sql, server_id, found, Withheld.NOTHING)

        return Compared(await told(nearest), usual, await told(copied))
