"""Reading leaderboards and records. A server sees only its own members."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import product
from typing import NamedTuple

from bot.facts.clock import Clock, day_of
from bot.facts.progress import Progress
from bot.facts.ranking import TOTALS, Leaderboard, Line, Period, Query
from bot.facts.stats import Stats
from bot.play.ranking.choices import When
from bot.store import progress
from bot.store.accounts import players
from bot.store.database import Database
from bot.store.ranking import leaderboards as boards
from bot.store.ranking import results, standings, stats
from bot.store.ranking.lines import work_out

PAGE = 10
_RENEWED_AT_ONCE = 10


class Entry(NamedTuple):
    place: int
    name: str
    line: Line

    @property
    def has_medal(self) -> bool:
        return self.place <= 3 and self.line.points > 0


@dataclass(frozen=True, slots=True)
class LeaderboardPage:
    query: Query
    entries: list[Entry]
    own: Entry | None
    near: list[Entry]  # the asker's own with those above and below, if it is on another page
    number: int  # from 1
    players: int
    medals: int  # more than three where places are shared
    usernames: Mapping[int, str]  # by player, for the podium's picture

    @property
    def podium(self) -> list[Entry]:
        """The medallists at the top of a first page. It is empty if nobody has a point."""
        return [entry for entry in self.entries[:3] if entry.has_medal]

    @property
    def pages(self) -> int:
        return max(-(-self.players // PAGE), 1)


@dataclass(frozen=True, slots=True)
class OwnRecord:
    draw: int
    day: date
    daily: Line | None
    totals: list[tuple[Leaderboard, When, Line]]
    streak: int
    best_streak: int
    form: Line | None


@dataclass(eq=False, repr=False)
class Ranking:
    _db: Database
    _clock: Clock

    async def page(
        self, server_id: int, query: Query, asker: int = 0, number: int = 1
    ) -> LeaderboardPage:
        """Page `number` of a board, or the nearest that exists."""
        sql = self._db.reports
        if query.board in (Leaderboard.STREAKS, Leaderboard.FORM):
            query = query._replace(day=day_of(self._clock()))
        if query.board is Leaderboard.FORM:
            await self._renew_form(server_id, query)
        count, medals = await boards.size(sql, server_id, query)
        if not count:
            return LeaderboardPage(query, [], None, [], 1, 0, 0, {})
        number = max(min(number, -(-count // PAGE)), 1)
        shown = await boards.lines(sql, server_id, query, (number - 1) * PAGE, PAGE)
        near = []
        if asker and all(line.player_id != asker for _, line in shown):
            for _, line in await boards.line_of(sql, server_id, query, asker):
                near = await boards.around(sql, server_id, query, line)
        names = await players.names(sql, server_id, {line.player_id for _, line in shown + near})
        entries = [Entry(at, names.get(line.player_id, "?"), line) for at, line in shown + near]
        own = next((entry for entry in entries if entry.line.player_id == asker), None)
        listed, others = entries[: len(shown)], entries[len(shown) :]
        usernames = await players.usernames(sql, names)
        return LeaderboardPage(query, listed, own, others, number, count, medals, usernames)

    async def _renew_form(self, server_id: int, query: Query) -> None:
        """Work out again the lines that time has outdated, in steps that hold up no tap."""
        outdated = await standings.outdated_form(self._db.reports, server_id, query)
        for first in range(0, len(outdated), _RENEWED_AT_ONCE):
            async with self._db.transaction() as tx:
                for player_id in outdated[first : first + _RENEWED_AT_ONCE]:
                    await standings.renew(tx, player_id, [query])

    async def own_record(self, player_id: int, asked: Query) -> OwnRecord:
        """Load a player's own totals, daily and streak, which are shown outside a server."""
        sql, today, draw = self._db.reports, day_of(self._clock()), asked.draw
        whens = [When.THIS_WEEK, When.THIS_MONTH, When.ALL_TIME]
        if asked.board in TOTALS and asked.key == When.LAST_WEEK.of(asked.board, draw, today).key:
            whens.insert(0, When.LAST_WEEK)
        totals = [
            (board, when, line)
            for board, when in product(TOTALS, whens)
            if (line := await boards.own_line(sql, player_id, when.of(board, draw, today)))
        ]
        day = asked.day if asked.board is Leaderboard.DAY else today
        daily = await boards.own_line(sql, player_id, Query(Leaderboard.DAY, Period.ALL, draw, day))
        streak, best = await results.streak(sql, player_id, today)
        form = await work_out(
            sql, None, player_id, Query(Leaderboard.FORM, Period.ALL, draw, today)
        )
        return OwnRecord(draw, day, daily, totals, streak, best, form)

    async def stats(self, player_id: int) -> Stats:
        return await stats.load(self._db.reports, player_id, day_of(self._clock()))

    async def progress(self, player_id: int, day: date) -> Progress:
        return await progress.load(self._db.reports, player_id, day)

    async def server_streak(self, server_id: int, last_day: date) -> int:
        return await boards.server_streak(self._db.reports, server_id, last_day)
