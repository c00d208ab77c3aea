"""Leaderboards and records. A server sees only its own members."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.play.days import Clock
from bot.store import boards, players, results, stats
from bot.store.boards import Line
from bot.store.database import Database
from bot.store.periods import ONE_DAY, Board, Period, day_of
from bot.store.results import Total
from bot.store.stats import Stats

PAGE = 10


class Query(NamedTuple):
    board: Board
    period: Period
    draw: int
    day: date  # the daily, or any day in the period


class Entry(NamedTuple):
    place: int
    name: str
    line: Line


@dataclass(frozen=True, slots=True)
class Page:
    query: Query
    entries: list[Entry]
    own: Entry | None
    number: int  # from 1
    players: int

    @property
    def pages(self) -> int:
        return max(-(-self.players // PAGE), 1)


@dataclass(frozen=True, slots=True)
class OwnRecord:
    day: Line | None
    totals: dict[Board, dict[Period, Total | None]]
    streak: int
    best_streak: int


class Ranking:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._sql = db.reports
        self._clock = clock

    async def page(self, server_id: int, query: Query, asker: int = 0, number: int = 1) -> Page:
        board, period, draw, day = query
        if board is Board.STREAKS:
            day = day_of(self._clock())
        rows = await boards.lines(self._sql, server_id, board, draw, period, day)
        rows.sort()
        number = max(min(number, -(-len(rows) // PAGE)), 1)
        shown = rows[(number - 1) * PAGE : number * PAGE]
        own = [row for row in rows if row[3] == asker]
        names = await players.names(self._sql, server_id, {row[3] for row in shown + own})
        entries = [
            Entry(bisect_left(rows, row[:3]) + 1, names.get(row[3], "?"), Line(*row))
            for row in shown + own
        ]
        return Page(query, entries[: len(shown)], entries[-1] if own else None, number, len(rows))

    async def own_record(self, player_id: int, draw: int, day: date) -> OwnRecord:
        sql = self._sql
        totals = {}
        for board in (Board.DAILIES, Board.FREE, Board.RACES):
            totals[board] = {
                period: await results.total(sql, player_id, board, draw, period, day)
                for period in Period
            }
        line = await boards.own_day_line(sql, player_id, draw, day)
        return OwnRecord(line, totals, *await results.streak(sql, player_id, day_of(self._clock())))

    async def stats(self, player_id: int, calendar_days: int) -> Stats:
        today = day_of(self._clock())
        return await stats.load(self._sql, player_id, today, today - calendar_days * ONE_DAY)

    async def server_streak(self, server_id: int, last_day: date) -> int:
        return await boards.server_streak(self._sql, server_id, last_day)
