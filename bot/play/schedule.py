"""What is due when. A screen's timer asks, and does the jobs that need a message."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.facts.clock import Clock
from bot.play.dailies.deals import DailyDeals
from bot.play.dailies.live_posts import LivePosts
from bot.play.dailies.posts import Posts
from bot.play.events.deals import EventDeals
from bot.play.events.events import Events
from bot.play.events.posts import EventPosts
from bot.play.puzzles.mistakes import Mistakes
from bot.play.puzzles.supply import PuzzleSupply
from bot.play.servers.members import Members
from bot.play.servers.presence import Presence
from bot.play.servers.roles import Roles
from bot.play.together.coops import Coops
from bot.play.together.races import Races

_TIDY_SECONDS = 3600


class Work(StrEnum):
    EXPIRY = "expiry"  # end the games whose deadline has passed
    TIDYING = "tidying"
    DAILY_DEALS = "daily deals"  # find today's and tomorrow's
    PUZZLES = "puzzles"  # make today's and tomorrow's, and top up the pool
    MISTAKES = "mistakes"  # search players' own games for puzzles
    ROLL = "roll"  # find out which servers still have the bot
    MEMBERS = "members"  # find out who on a server's boards has left it
    RACE = "race"  # a race's lobby or time has run out
    IDLE_TURN = "idle turn"  # it has passed on, in a co-op game
    POST = "post"  # a server's daily post
    POST_EDIT = "post edit"  # bring one up to date
    ROLES = "roles"  # move a server's winners' roles on
    EVENT_END = "event end"
    EVENT_POST = "event post"
    EVENT_DEALS = "event deals"  # prepare entrants' own deals


class Job(NamedTuple):
    work: Work
    id: int = 0  # of the race, game, server, post or event


@dataclass(eq=False, repr=False)
class Schedule:
    _deals: DailyDeals
    _puzzles: PuzzleSupply
    _mistakes: Mistakes
    _races: Races
    _coops: Coops
    _posts: Posts
    _live_posts: LivePosts
    _presence: Presence
    _members: Members
    _roles: Roles
    _events: Events
    _event_deals: EventDeals
    _event_posts: EventPosts
    _clock: Clock
    _tidied_hour: float = field(default=0.0, init=False)

    async def due(self) -> list[Job]:
        """List the jobs due. Each stays due until done, except idle turns and member checks."""
        jobs = [Job(Work.EXPIRY)]
        if self._tidied_hour != self._clock() // _TIDY_SECONDS:
            jobs.append(Job(Work.TIDYING))
        if not self._deals.prepared:
            jobs.append(Job(Work.DAILY_DEALS))
        if not self._puzzles.prepared:
            jobs.append(Job(Work.PUZZLES))
        if self._mistakes.wanted:
            jobs.append(Job(Work.MISTAKES))
        if self._presence.roll_due:
            jobs.append(Job(Work.ROLL))
        jobs += [Job(Work.MEMBERS, server_id) for server_id in self._members.due()]
        jobs += [Job(Work.RACE, race_id) for race_id in await self._races.overdue()]
        jobs += [Job(Work.POST, server.id) for server in await self._posts.due()]
        jobs += [Job(Work.POST_EDIT, post_id) for post_id in await self._live_posts.due()]
        jobs += [Job(Work.ROLES, server_id) for server_id in await self._roles.due()]
        jobs += [Job(Work.EVENT_END, event_id) for event_id in await self._events.to_close()]
        if not self._posts.held:
            jobs += [Job(Work.EVENT_POST, event_id) for event_id in await self._event_posts.due()]
        if await self._event_deals.short():
            jobs.append(Job(Work.EVENT_DEALS))
        return jobs + [Job(Work.IDLE_TURN, game_id) for game_id in await self._coops.passed_on()]

    def done(self, job: Job) -> None:
        if job.work is Work.TIDYING:
            self._tidied_hour = self._clock() // _TIDY_SECONDS
