"""Reading leaderboards and records. A server sees only its own members."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import product
from typing import NamedTuple

from bot.play.dailies.days import Clock
from bot.play.ranking.choices import When
from bot.store.accounts import players
from bot.store.database import Database
from bot.store.ranking import leaderboards as boards
from bot.store.ranking import results, stats
from bot.store.ranking.lines import Line, Query
from bot.store.ranking.periods import ONE_DAY, TOTALS, Leaderboard, Period, day_of
from bot.store.ranking.stats import Stats

PAGE = 10


class Entry(NamedTuple):
    place: int
    name: str
    line: Line

    @property
    def has_medal(self) -> bool:
        return self.place <= 3 and self.line.points > 0


@dataclass(frozen=True, slots=True)
class Page:
    query: Query
    entries: list[Entry]
    own: Entry | None
    number: int  # from 1
    players: int
    medals: int  # more than three where places are shared
    usernames: Mapping[int, str]  # by player, for the podium's picture

    @property
    def podium(self) -> list[Entry]:
        """Of a first page. It is empty if nobody has a point."""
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


class Ranking:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._sql = db.reports
        self._clock = clock

    async def page(self, server_id: int, query: Query, asker: int = 0, number: int = 1) -> Page:
        """Page `number` of a board, or the nearest that exists."""
        sql = self._sql
        if query.board is Leaderboard.STREAKS:
            query = query._replace(day=day_of(self._clock()))
        count, medals = await boards.size(sql, server_id, query)
        if not count:
            return Page(query, [], None, 1, 0, 0, {})
        number = max(min(number, -(-count // PAGE)), 1)
        shown = await boards.lines(sql, server_id, query, (number - 1) * PAGE, PAGE)
        own = [placed for placed in shown if placed[1].player_id == asker]
        if asker and not own:
            own = await boards.line_of(sql, server_id, query, asker)
        names = await players.names(sql, server_id, {line.player_id for _, line in shown + own})
        entries = [Entry(at, names.get(line.player_id, "?"), line) for at, line in shown + own]
        mine = entries[-1] if own else None
        usernames = await players.usernames(sql, names)
        return Page(query, entries[: len(shown)], mine, number, count, medals, usernames)

    async def own_record(self, player_id: int, asked: Query) -> OwnRecord:
        """The totals and the streak as they stand, with the daily or last week if asked for."""
        sql, today, draw = self._sql, day_of(self._clock()), asked.draw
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
        return OwnRecord(draw, day, daily, totals, *await results.streak(sql, player_id, today))

    async def stats(self, player_id: int, calendar_days: int) -> Stats:
        today = day_of(self._clock())
        since = today - (calendar_days - 1) * ONE_DAY
        return await stats.load(self._sql, player_id, today, since)

    async def server_streak(self, server_id: int, last_day: date) -> int:
        return await boards.server_streak(self._sql, server_id, last_day)
