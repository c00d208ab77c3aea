"""The daily post: which servers are due one, and what it says."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from bot.facts.clock import ONE_DAY, Clock, day_of, start_of
from bot.facts.ranking import Leaderboard, Period, Query
from bot.facts.servers import Purpose, Server
from bot.play.dailies.days import difficulty_on
from bot.play.dailies.deals import DailyDeals
from bot.play.ranking.leaderboards import LeaderboardPage, Ranking
from bot.play.servers.zones import post_time
from bot.store import dailies
from bot.store.dailies import Daily
from bot.store.database import Database
from bot.store.servers import roles
from bot.store.servers import settings as servers
from bot.workers.pool import WorkerFailed, WorkersBusy
from engine.rules import Difficulty

_FIRST_HOLD, _LONGEST_HOLD, _LONGEST_ASKED = 30, 900, 86_400


@dataclass(frozen=True, slots=True)
class Post:
    day: date
    difficulty: Difficulty
    pars: dict[int, int]  # by draw
    yesterday: list[LeaderboardPage]  # for each draw that anyone played
    week: list[LeaderboardPage]  # last week's boards, in the week's first post
    streak: int
    ping_role_id: int | None


@dataclass(eq=False, repr=False)
class Posts:
    _db: Database
    _ranking: Ranking
    _deals: DailyDeals
    _clock: Clock
    _monotonic: Clock
    _held_until: float = field(default=-math.inf, init=False)
    _back_off: int = field(default=0, init=False)

    def hold(self, asked: int) -> int:
        """Make every server's post wait as long as asked, and longer each time in a row.

        Returns the seconds, or 0 if they already wait that long.
        """
        now, asked = self._monotonic(), min(asked, _LONGEST_ASKED)
        if now >= self._held_until:
            in_a_row = now < self._held_until + _LONGEST_HOLD
            self._back_off = min(2 * self._back_off, _LONGEST_HOLD) if in_a_row else _FIRST_HOLD
        elif now + asked <= self._held_until + 1:
            return 0  # the answer to a post that was already under way
        seconds = max(asked, self._back_off)
        self._held_until = now + seconds
        return seconds

    @property
    def held(self) -> bool:
        return self._monotonic() < self._held_until

    async def due(self, only: int | None = None) -> list[Server]:
        """Servers whose hour has come today. Days missed during downtime are not made up."""
        if self.held:
            return []
        now = self._clock()
        today = day_of(now)
        due = await servers.due(self._db.read, today, int(now - start_of(today)) // 3600, only)
        due = [one for one in due if post_time(today, one.hour, one.time_zone) <= now]
        if not due:
            return []
        # A podium waits for yesterday's last attempts. They end within the day's first hour,
        # or after downtime as soon as the bot is back.
        playing = await dailies.servers_still_playing(self._db.read, today - ONE_DAY)
        return [server for server in due if server.id not in playing]

    async def write(self, server: Server, today: date) -> Post:
        yesterday, monday = today - ONE_DAY, Period.WEEK.span(today)[0]
        missed_monday = server.posted_day is not None and server.posted_day < monday.isoformat()
        weekly = (Leaderboard.DAILIES, Leaderboard.FREE) if today == monday or missed_monday else ()
        dealt: list[Daily] = []
        with suppress(WorkersBusy, WorkerFailed):  # the post is worth more than its pars
            for draw in (1, 3):
                dealt.append(await self._deals.get(today, draw))
        return Post(
            today,
            dealt[0].difficulty if dealt else difficulty_on(today),
            {daily.draw: daily.par for daily in dealt if daily.par},
            await self._played(server.id, (Leaderboard.DAY,), yesterday),
            await self._played(server.id, weekly, monday - ONE_DAY),
            await self._ranking.server_streak(server.id, yesterday),
            (await roles.load(self._db.read, server.id)).get(Purpose.PING),
        )

    async def _played(
        self, server_id: int, boards: tuple[Leaderboard, ...], day: date
    ) -> list[LeaderboardPage]:
        queries = [Query(board, Period.WEEK, draw, day) for board in boards for draw in (1, 3)]
        pages = [await self._ranking.page(server_id, query) for query in queries]
        return [page for page in pages if page.entries]
