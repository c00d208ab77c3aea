"""The daily post: which servers are due one, and what it says."""

import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.facts.clock import ONE_DAY, Clock, closes_at, day_of, start_of
from bot.facts.posts import LivePost, TalkingPoint, Turnout
from bot.facts.ranking import Leaderboard, Period, Query
from bot.facts.servers import Purpose, Server
from bot.play.dailies.days import difficulty_on
from bot.play.dailies.deals import DailyDeals
from bot.play.dailies.talking_points import TalkingPoints
from bot.play.ranking.leaderboards import LeaderboardPage, Ranking
from bot.play.servers.zones import post_time
from bot.store import dailies
from bot.store.database import Database
from bot.store.ranking.turnout import DayBoard, named_among
from bot.store.servers import live_posts, roles
from bot.store.servers import settings as servers
from bot.workers.pool import WorkerFailed, WorkersBusy
from engine.rules import Difficulty

_DRAWS = (1, 3)
_FIRST_HOLD, _LONGEST_HOLD, _LONGEST_ASKED = 30, 900, 86_400


class Results(NamedTuple):
    """How yesterday's daily went in one draw."""

    page: LeaderboardPage
    turnout: Turnout


@dataclass(frozen=True, slots=True)
class Post:
    """All that a post says. On its leaderboards, a player who stays out of posts has no name."""

    day: date
    difficulty: Difficulty
    pars: dict[int, int]  # by draw
    today: list[Turnout]
    closed: bool  # its daily is over
    yesterday: list[Results]  # for each draw that anyone played
    point: TalkingPoint | None
    weekly: bool  # it is the week's first post
    week: list[LeaderboardPage]  # last week's boards, if so
    streak: int
    ping_role_id: int | None

    @property
    def podium(self) -> Results | None:
        """The results for the picture: Draw 1's, unless only Draw 3 has anyone on its podium."""
        return max(self.yesterday, key=lambda results: bool(results.page.podium), default=None)

    @property
    def pictured(self) -> frozenset[int]:
        """The games whose players the picture names."""
        if self.podium is None:
            return frozenset()
        page, turnout = self.podium
        on_it = {entry.line.player_id for entry in page.podium}
        return frozenset(one.game_id for one in turnout.named if one.line.player_id in on_it)

    @property
    def named_yesterday(self) -> set[int]:
        """The games whose players the text names among yesterday's results."""
        return {one.game_id for _, turnout in self.yesterday for one in turnout.named}


@dataclass(eq=False, repr=False)
class Posts:
    _db: Database
    _ranking: Ranking
    _deals: DailyDeals
    _points: TalkingPoints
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
        """Gather a new post, with a talking point on a topic that the server has not had lately."""
        monday = Period.WEEK.span(today)[0]
        missed_monday = server.posted_day is not None and server.posted_day < monday.isoformat()
        with suppress(WorkersBusy, WorkerFailed):  # the post is worth more than its pars
            for draw in _DRAWS:
                if not await self._deals.exists(today, draw):
                    await self._deals.get(today, draw)
        used = await live_posts.topics(self._db.read, server.id)
        weekly = today == monday or missed_monday
        return await self._gather(server.id, today, weekly, partial(self._points.new, used=used))

    async def rewrite(self, live: LivePost) -> Post:
        """Gather what a post that has been sent should say now. It asks no worker."""
        find_point = partial(self._points.again, topic=live.topic)
        return await self._gather(live.server_id, live.day, live.weekly, find_point)

    async def _gather(
        self,
        server_id: int,
        day: date,
        weekly: bool,
        find_point: Callable[[DayBoard, Turnout], Awaitable[TalkingPoint | None]],
    ) -> Post:
        sql, yesterday = self._db.reports, day - ONE_DAY
        closed, terms = self._clock() >= closes_at(day), await dailies.terms(sql, day)
        board, results, point = partial(DayBoard, sql, server_id), [], None
        for page in await self._played(server_id, (Leaderboard.DAY,), yesterday):
            results.append(Results(page, await board(yesterday, page.query.draw).turnout(False)))
        if results:
            busiest = max((turnout for _, turnout in results), key=lambda one: one.finished)
            point = await find_point(board(yesterday, busiest.draw), busiest)
        totals = (Leaderboard.DAILIES, Leaderboard.FREE) if weekly else ()
        return Post(
            day=day,
            difficulty=terms[1][0] if 1 in terms else difficulty_on(day),
            pars={draw: par for draw, (_, par) in terms.items() if par},
            today=[await board(day, draw).turnout(not closed) for draw in _DRAWS],
            closed=closed,
            yesterday=results,
            point=point,
            weekly=weekly,
            week=await self._played(server_id, totals, Period.WEEK.span(day)[0] - ONE_DAY),
            streak=await self._ranking.server_streak(server_id, yesterday),
            ping_role_id=(await roles.load(sql, server_id)).get(Purpose.PING),
        )

    async def _played(
        self, server_id: int, boards: tuple[Leaderboard, ...], day: date
    ) -> list[LeaderboardPage]:
        queries = [Query(board, Period.WEEK, draw, day) for board in boards for draw in _DRAWS]
        pages = [await self._ranking.page(server_id, query) for query in queries]
        return [await self._without_hidden_names(page) for page in pages if page.entries]

    async def _without_hidden_names(self, page: LeaderboardPage) -> LeaderboardPage:
        named = await named_among(self._db.reports, [one.line.player_id for one in page.entries])
        return replace(
            page,
            entries=[e if e.line.player_id in named else e._replace(name="") for e in page.entries],
            usernames={one: name for one, name in page.usernames.items() if one in named},
        )
