"""Who stands where in an event, who won past ones, and the full results."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.facts.clock import Clock
from bot.facts.events import Entrant, Event
from bot.play.accounts.players import Caller
from bot.play.allowances import Allowances, Cost
from bot.play.events.events import Events
from bot.play.events.refusals import EventRefusal
from bot.play.refusals import Refusal
from bot.store.database import Database
from bot.store.events import entries, events, standings
from bot.store.ranking import bars, moderation

PAGE = 10
PODIUM = 3
HALL_PAGE = 8


class Stage(Enum):
    COMING = auto()
    RUNNING = auto()
    CLOSING = auto()  # its last games are being ended
    ENDED = auto()
    CANCELLED = auto()


@dataclass(frozen=True, slots=True)
class EventPage:
    event: Event
    stage: Stage
    entrants: list[Entrant]
    page: int
    pages: int
    total: int
    own: Entrant | None
    near: list[Entrant]  # the asker with those above and below, if they are on another page
    next_deal: int | None  # what Play would show the asker
    resumes: bool  # they have begun that deal
    barred: bool
    removed: list[int]  # the deals in which the asker's result was removed
    any_finished: bool = True  # someone has finished a deal, whether or not it counts


class Podium(NamedTuple):
    best: list[Entrant]  # each has a point
    tied: int  # how many more share the last of these places
    total: int


class Won(NamedTuple):
    event: Event
    winners: list[Entrant]


class Hall(NamedTuple):
    won: list[Won]
    page: int
    more: bool


class Result(NamedTuple):
    entrant: Entrant
    points: dict[int, int]  # by the deal's number


@dataclass(eq=False, repr=False)
class EventStandings:
    _db: Database
    _events: Events
    _allowances: Allowances
    _clock: Clock

    def stage(self, event: Event) -> Stage:
        if event.cancelled:
            return Stage.CANCELLED
        if event.is_over(self._clock()):
            return Stage.ENDED if event.closed else Stage.CLOSING
        return Stage.COMING if self._clock() < event.starts_at else Stage.RUNNING

    async def page(self, who: Caller, event_id: int, page: int = 1) -> EventPage:
        """Build a page of standings, for anyone in the event's server or an entrant anywhere."""
        sql, event = self._db.reports, await self._events.get(event_id)
        elsewhere = who.server_id != event.server_id
        if elsewhere and not await entries.has_entered(sql, event_id, who.id):
            raise Refusal(EventRefusal.OTHER_SERVER)
        total, stage = await standings.count(sql, event), self.stage(event)
        pages = max(math.ceil(total / PAGE), 1)
        page = min(max(page, 1), pages)
        resumes = bool(await entries.open_games(sql, event_id, who.id))
        number = await entries.begun(sql, event_id, who.id) + (0 if resumes else 1)
        barred = await bars.is_barred(sql, event.server_id, who.id)
        may_play = stage is Stage.RUNNING and (resumes or not barred)
        listed = await standings.in_order(sql, event, (page - 1) * PAGE, PAGE)
        own = await standings.of_player(sql, event, who.id)
        return EventPage(
            event=event,
            stage=stage,
            entrants=listed,
            page=page,
            pages=pages,
            total=total,
            own=own,
            near=await standings.around(sql, event, own) if own and own not in listed else [],
            next_deal=number if may_play and number <= event.terms.deals else None,
            resumes=resumes,
            barred=barred,
            removed=await moderation.removed_deals(sql, event.server_id, event_id, who.id),
            any_finished=bool(total) or await entries.any_finished(sql, event_id),
        )

    async def open_to(self, who: Caller) -> list[Event]:
        """This server's events, and those elsewhere that they have entered."""
        here = await self._events.current(who.server_id) if who.server_id else []
        entered = await events.entered_by(self._db.reports, who.id, closed=False)
        return here + [event for event in entered if event.server_id != who.server_id]

    async def podium(self, event: Event) -> Podium:
        sql = self._db.reports
        best = [one for one in await standings.in_order(sql, event, 0, PODIUM) if one.points]
        tied = await standings.count_as_good(sql, event, best[-1]) - len(best) if best else 0
        return Podium(best, tied, await standings.count(sql, event))

    async def winners(self, event: Event) -> list[Entrant]:
        """List an event's winners as of now. A later removal or bar passes the win on."""
        return await standings.winners(self._db.reports, event)

    async def hall(self, server_id: int, page: int = 1) -> Hall:
        page = min(max(page, 1), 10_000)
        past = await events.past(self._db.reports, server_id, (page - 1) * HALL_PAGE, HALL_PAGE + 1)
        won = [Won(event, await self.winners(event)) for event in past[:HALL_PAGE]]
        return Hall(won, page, len(past) > HALL_PAGE)

    async def won_by(self, player_id: int) -> list[Event]:
        """List the events that a player has won in any server, the latest first."""
        return [
            event
            for event in await events.entered_by(self._db.reports, player_id, closed=True)
            if any(one.player_id == player_id for one in await self.winners(event))
        ]

    async def results(self, by: Caller, event: Event) -> list[Result]:
        """List every entrant's points by deal, for an admin to download."""
        self._allowances.take(by.id, Cost.REPORT)
        await self._events.note_download(by, event)
        async with self._db.snapshot() as sql:
            points = await entries.points_by_deal(sql, event.id)
            entrants = await standings.in_order(sql, event)
        return [Result(one, points[one.player_id]) for one in entrants]
