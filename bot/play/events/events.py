"""An event's life: set up, found by its name, cancelled, closed, and held again."""

import re
import secrets
import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime

from bot.facts.clock import Clock
from bot.facts.events import Event, EventPost, Repeat, Terms
from bot.facts.games import Outcome
from bot.facts.servers import AdminAction
from bot.play.accounts.players import Caller
from bot.play.events import series
from bot.play.events.refusals import (
    EventRefusal,
    Limit,
    NoSuchEvent,
    OutOfRange,
    PartOfName,
    WhichEvent,
)
from bot.play.events.start_times import read_start
from bot.play.games.games import Games
from bot.play.refusals import NoGame, Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.zones import clock_of
from bot.store.database import Database, Sql
from bot.store.events import entries, events
from bot.store.servers import settings
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.rules import Difficulty, Rules

MOST_AT_ONCE = 5
MOST_DEALS, MOST_DAYS, LONGEST_NAME, OLDEST_ACCOUNT = 20, 31, 60, 3650
GRADES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)


def key_of(event: Event) -> str:
    """Make the key by which `find` tells this event from others of the same name."""
    return f"id:{event.id}"


@dataclass(eq=False, repr=False)
class Events:
    _db: Database
    _games: Games
    _log: AdminLog
    _clock: Clock

    async def create(
        self, by: Caller, terms: Terms, starts: str = "", phrasebook: Phrasebook = NO_PHRASES
    ) -> Event:
        """Create an event, to be announced at once in the admin's channel. Raises BadDate too."""
        assert by.server_id is not None, "admins act in a server"
        server_id, terms, now = by.server_id, _checked(terms), self._clock()
        zone = (await settings.load(self._db.read, server_id)).time_zone or "UTC"
        local = datetime.fromtimestamp(now, clock_of(zone))
        first = read_start(starts, local, phrasebook) if starts.strip() else now
        _, end = series.span(terms, zone, first)
        event = Event(server_id, by.channel_id, terms, zone, first, first, end, post_at=now)
        async with self._db.transaction() as tx:
            others = await events.unclosed(tx, server_id)
            if any(_plain(other.terms.name) == _plain(terms.name) for other in others):
                raise Refusal(EventRefusal.NAME_TAKEN)
            if len(others) >= MOST_AT_ONCE:
                raise Refusal(OutOfRange(Limit.AT_ONCE, MOST_AT_ONCE))
            event = replace(event, id=await events.add(tx, event, secrets.token_bytes(32)))
            await self._note(tx, by, AdminAction.EVENT_CREATED, event)
        return event

    async def get(self, event_id: int) -> Event:
        """Load an event. The caller must check who may see it."""
        event = await events.load(self._db.read, event_id)
        if event is None:
            raise Refusal(EventRefusal.GONE)
        return event

    async def current(self, server_id: int) -> list[Event]:
        """List the events that are running or still to start, the first to end first."""
        return await events.unclosed(self._db.read, server_id)

    async def past(self, server_id: int, most: int = -1) -> list[Event]:
        """List the events that ran to their end, the latest first."""
        return await events.past(self._db.reports, server_id, most=most)

    async def matching(self, server_id: int, typed: str, past_first: bool = False) -> list[Event]:
        """List the events that a key or a part of a name fits, including cancelled ones."""
        every = await self.current(server_id) + await events.over(self._db.reports, server_id)
        if past_first:  # one that was cancelled before its start has no results, so it comes last
            every.sort(
                key=lambda one: (one.ends_at < one.starts_at, not (one.closed or one.cancelled))
            )
        if re.fullmatch(r"id:[0-9]+", typed):
            return [event for event in every if key_of(event) == typed]
        return [event for event in every if _plain(typed) in _plain(event.terms.name)]

    async def find(self, server_id: int, typed: str, past_first: bool = False) -> Event:
        """Find an event by key, name, or a part that fits one name. Of a series, the latest."""
        found = await self.matching(server_id, typed, past_first)
        if not found:
            raise Refusal(NoSuchEvent(typed) if typed.strip() else EventRefusal.NONE_YET)
        found = [event for event in found if _plain(event.terms.name) == _plain(typed)] or found
        if len(names := _names(found)) > 1 and typed.strip():
            raise Refusal(WhichEvent(names))
        return found[0]

    async def find_exactly(self, server_id: int, typed: str) -> Event:
        """Find an event by its key or its whole name, for actions that can't be taken back."""
        found = await self.matching(server_id, typed)
        for event in found:
            if typed == key_of(event) or _plain(typed) == _plain(event.terms.name):
                return event
        raise Refusal(PartOfName(_names(found)) if found else NoSuchEvent(typed))

    async def cancel(self, by: Caller, event_id: int, let_finish: bool) -> Event:
        """Stop an event's series, and return the event as it then is.

        Unless it may finish, it ends with no winner, and its open games end when it is closed.
        Between two rounds there is nothing to finish, so the next is cancelled either way.
        """
        async with self._db.transaction() as tx:
            event, now = await events.load(tx, event_id), self._clock()
            if event is None or event.cancelled:
                raise Refusal(EventRefusal.CANCELLED if event else EventRefusal.GONE)
            if event.closed or (event.is_over(now) and not let_finish):
                raise Refusal(EventRefusal.OVER)
            if not let_finish or (event.is_later_round and now < event.starts_at):
                await events.cancel(tx, event_id, now)
                await self._note(tx, by, AdminAction.EVENT_CANCELLED, event)
            elif event.terms.repeat is None:
                raise Refusal(EventRefusal.DOES_NOT_REPEAT)
            else:
                await events.stop_repeating(tx, event)
                await events.owe(tx, event, EventPost.LAST_ROUND, now)
                await self._note(tx, by, AdminAction.EVENT_REPEAT_STOPPED, event)
        return await self.get(event_id)

    async def note_download(self, by: Caller, event: Event) -> None:
        async with self._db.transaction() as tx:
            await self._note(tx, by, AdminAction.EVENT_DOWNLOADED, event)

    async def to_close(self) -> list[int]:
        return await events.to_close(self._db.read, self._clock())

    async def close(self, event_id: int) -> None:
        """Close an event, ending its games singly so that taps get in between. Safe to retry."""
        for game_id in await entries.open_games(self._db.reports, event_id):
            try:
                async with self._games.hold(game_id) as saved:
                    if not saved.outcome:
                        ended = await self._games.ended(saved, Outcome.EXPIRED)
                        await self._games.save(saved, ended)
            except NoGame:
                continue  # erased or damaged
        async with self._db.transaction() as tx:
            event = await events.load(tx, event_id)
            if event is None or event.closed or await entries.open_games(tx, event_id):
                return
            unannounced = event.owed is EventPost.ANNOUNCEMENT and event.sending_since is None
            unheard_of = unannounced and not event.is_later_round
            owed = None if event.cancelled and unheard_of else EventPost.ENDING
            await events.close(tx, event, owed)
            if following := series.following(event, self._clock()):
                await events.add(tx, following, secrets.token_bytes(32))

    async def _note(self, tx: Sql, by: Caller, action: AdminAction, event: Event) -> None:
        await self._log.write(tx, by, action, number=event.id, detail=event.terms.name)


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _names(found: list[Event]) -> tuple[str, ...]:
    """List the first few different names among some events."""
    return tuple({_plain(one.terms.name): one.terms.name for one in found}.values())[:MOST_AT_ONCE]


def _checked(terms: Terms) -> Terms:
    name = " ".join(terms.name.split())
    # Hangul's fillers are letters, and the empty braille cell a symbol, but they show as nothing.
    shown = (one for one in name if not re.search("FILLER|BLANK", unicodedata.name(one, "")))
    if not any(unicodedata.category(letter)[0] in "LNS" for letter in shown):
        raise Refusal(EventRefusal.NO_NAME)
    for limit, value, least, most in (
        (Limit.NAME, len(name), 1, LONGEST_NAME),
        (Limit.DEALS, terms.deals, 1, MOST_DEALS),
        (Limit.DAYS, terms.days, 1, MOST_DAYS),
        (Limit.ACCOUNT_AGE, terms.account_age, 0, OLDEST_ACCOUNT),
    ):
        if not least <= value <= most:
            raise Refusal(OutOfRange(limit, most))
    if terms.repeat is Repeat.WEEKLY and terms.days > 7:
        raise Refusal(EventRefusal.WEEKLY_TOO_LONG)
    if terms.difficulty not in GRADES:
        raise Refusal(EventRefusal.NOT_A_GRADE)
    return replace(terms, name=name, draw=Rules(terms.draw).draw)
