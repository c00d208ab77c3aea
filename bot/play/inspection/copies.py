"""A server's results that look copied. It is a list to read: nothing follows from being on it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.facts.clock import Clock
from bot.facts.servers import AdminAction
from bot.play.accounts.players import Caller
from bot.play.games.games import Games
from bot.play.games.summary import Summary
from bot.play.inspection import sources
from bot.play.inspection.sources import Found, Source
from bot.play.inspection.work import Work
from bot.play.refusals import NoGame
from bot.play.servers.log import AdminLog
from bot.store.database import Database
from bot.store.errors import reading_row
from bot.store.inspection import attempts
from bot.store.inspection.attempts import Deal
from engine.copies.field import Earlier
from engine.copies.reports import find_copies

PAGE = 8
JOB_SECONDS = 3.0  # of CPU
QUESTION_SECONDS = 20.0
_JOB_RESULTS = 200  # more than a job has time for
_MOST_KEPT = 300_000  # verdicts


class Listed(NamedTuple):
    name: str
    game: Summary
    source: Source


class CopyList(NamedTuple):
    entries: list[Listed]
    page: int
    pages: int
    listed: int
    checked: int
    results: int  # asking again checks more of them


@dataclass(eq=False, repr=False)
class Copies:
    _db: Database
    _games: Games
    _log: AdminLog
    _work: Work
    _clock: Clock
    # By game: the size of the field that it was checked against, and what was found.
    _verdicts: LRUCache[int, tuple[int, Found | None]] = field(
        default_factory=lambda: LRUCache(_MOST_KEPT), init=False
    )

    async def page(self, who: Caller, server_id: int, page: int) -> CopyList:
        """List a page of the results that look copied. A page past the end gives the last."""
        verdicts: dict[int, Found | None] = {}
        with self._work.admit(server_id):
            async with self._db.transaction() as tx:
                await self._log.write(tx, who, AdminAction.LISTED_COPIES)
            since = sources.listed_since(self._clock())
            results = await attempts.contest_results(self._db.reports, server_id, since)
            for deal, ids in results.items():
                verdicts |= await self._check(server_id, deal, ids)
        listed = [(game_id, found) for game_id, found in verdicts.items() if found]
        pages = max(-(-len(listed) // PAGE), 1)
        page = min(max(page, 1), pages)
        entries = []
        for game_id, found in listed[(page - 1) * PAGE :][:PAGE]:
            with suppress(NoGame):  # erased since, or damaged
                entries += await self._entry(who, server_id, game_id, found)
        total = sum(map(len, results.values()))
        return CopyList(entries, page, pages, len(listed), len(verdicts), total)

    async def _check(self, server_id: int, deal: Deal, ids: list[int]) -> dict[int, Found | None]:
        """Check as many results as there is time for. A verdict holds until the field doubles."""
        sql = self._db.reports
        size = await attempts.count_on_deal(sql, deal)
        kept = {n: self._verdicts[n] for n in ids if n in self._verdicts}
        verdicts = {n: found for n, (_, found) in kept.items()}
        due = [n for n in ids if n not in kept] + [n for n in kept if size >= 2 * kept[n][0]]
        if due and self._work.spent(server_id) < QUESTION_SECONDS:
            field = {one.id: one for one in await attempts.on_deal(sql, deal)}
            with reading_row("games", due[0]):
                start = sources.start_of(deal)
            due = [n for n in due if n in field]
            some: dict[int, list[Earlier]] = {}
            while due and self._work.spent(server_id) < QUESTION_SECONDS:
                # What the last job had no time for has been read already.
                some = {
                    n: some[n] if n in some else await attempts.earlier_games(sql, n)
                    for n in due[:_JOB_RESULTS]
                }
                job = partial(find_copies, start, [*field.values()], some, JOB_SECONDS)
                matches = await self._work.run(server_id, job)
                for n, match in matches.items():
                    verdicts[n] = match and sources.found(match, field[n], field[match.source])
                    self._verdicts[n] = size, verdicts[n]
                due = due[len(matches) :]
        return {n: verdicts[n] for n in ids if n in verdicts}

    async def _entry(self, who: Caller, server_id: int, game_id: int, found: Found) -> list[Listed]:
        sql, saved = self._db.reports, await self._games.get(game_id)
        name = await attempts.listed_name(sql, server_id, game_id)
        hidden = await sources.withheld(sql, self._games, who.id, saved)
        source = await sources.source_of(sql, server_id, found, hidden)
        return [] if name is None else [Listed(name, self._games.summary(saved), source)]
