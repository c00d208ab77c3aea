"""The facts about one result. Looking is logged, and changes nothing else."""

from functools import partial
from typing import NamedTuple

from bot.play.accounts.players import Caller
from bot.play.games.games import Games
from bot.play.games.refusals import WhyNot as OfGames
from bot.play.games.summary import Summary
from bot.play.inspection import sources
from bot.play.inspection.refusals import WhyNot
from bot.play.inspection.sources import Source, Withheld
from bot.play.inspection.work import Work
from bot.play.refusals import Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.moderation import Moderation
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.inspection import attempts
from bot.store.inspection.pace import Pace, pace_of
from bot.store.ranking.moderation import Ranked
from bot.store.servers.log import Deed
from bot.workers import jobs
from engine.coach.analysis import accuracy
from engine.copies.field import Match
from engine.copies.reports import compare


class Compared(NamedTuple):
    nearest: Source | None = None  # among the earlier results that count here
    usual: float | None = None
    copied: Source | None = None  # why it is on the list of copies, if it is


class Inspected(NamedTuple):
    result: Ranked
    game: Summary
    pace: Pace | None
    withheld: Withheld
    compared: Compared | None = None
    accuracy: float | None = None
    animation: bytes | None = None


class Inspections:
    def __init__(
        self, db: Database, games: Games, moderation: Moderation, log: AdminLog, work: Work
    ) -> None:
        self._db = db
        self._games = games
        self._moderation = moderation
        self._log = log
        self._work = work

    async def inspect(
        self, who: Caller, server_id: int, player_id: int, which: str, draw: jobs.Animator
    ) -> Inspected:
        """No `which` means the latest. `draw` runs in a worker."""
        result = await self._moderation.pick(server_id, player_id, which)
        if await attempts.listed_name(self._db.read, server_id, result.game_id) is None:
            raise Refusal(WhyNot.NOT_ON_THE_BOARDS)
        saved = await self._games.get(result.game_id)
        hidden = await sources.withheld(self._db.reports, self._games, who.id, saved)
        facts = Inspected(result, self._games.summary(saved), pace_of(saved.pace), hidden)
        with self._work.admit(server_id):
            async with self._db.transaction() as tx:
                await self._log.write(tx, who, Deed.INSPECTED, player_id=player_id, number=saved.id)
            if hidden is Withheld.CHOICES or not saved.game.moves:
                return facts
            facts = facts._replace(compared=await self._compare(server_id, saved))
            if hidden is Withheld.CARDS:
                return facts
            return facts._replace(
                accuracy=await self._work.run(server_id, partial(accuracy, saved.game)),
                animation=await self._work.run(server_id, partial(jobs.animate, saved.game, draw)),
            )

    async def _compare(self, server_id: int, saved: SavedGame) -> Compared:
        sql, deal = self._db.reports, sources.deal_of(saved)
        field = {one.id: one for one in await attempts.on_deal(sql, deal)}
        if saved.id not in field:
            raise Refusal(OfGames.GONE)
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
