"""An event's life: set up, found by its name, cancelled, closed, and held again."""

import re
import secrets
import unicodedata
from dataclasses import replace
from datetime import datetime

from bot.play.accounts.players import Caller
from bot.play.dailies.days import Clock
from bot.play.events import series
from bot.play.events.refusals import Limit, NoSuchEvent, OutOfRange, WhichEvent, WhyNot
from bot.play.events.start_times import read_start
from bot.play.games.games import Games
from bot.play.refusals import NoGame, Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.zones import clock_of
from bot.store.database import Database, Sql
from bot.store.events import entries, events
from bot.store.events.events import Event, Owed, Terms
from bot.store.games import Outcome
from bot.store.servers import settings
from bot.store.servers.log import Deed
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.rules import Difficulty, Rules

MOST_AT_ONCE = 5
MOST_DEALS, MOST_DAYS, LONGEST_NAME, OLDEST_ACCOUNT = 20, 31, 60, 3650
GRADES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)


def key_of(event: Event) -> str:
    """What `find` takes for this very event, as those of a series share a name."""
    return f"id:{event.id}"


class Events:
    def __init__(self, db: Database, games: Games, log: AdminLog, clock: Clock) -> None:
        self._db = db
        self._games = games
        self._log = log
        self._clock = clock

    async def create(
        self, by: Caller, terms: Terms, starts: str = "", phrasebook: Phrasebook = NO_PHRASES
    ) -> Event:
        """In the admin's channel, where its announcement is due at once. Raises BadDate too."""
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
                raise Refusal(WhyNot.NAME_TAKEN)
            if len(others) >= MOST_AT_ONCE:
                raise Refusal(OutOfRange(Limit.AT_ONCE, MOST_AT_ONCE))
            event = replace(event, id=await events.add(tx, event, secrets.token_bytes(32)))
            await self._note(tx, by, Deed.EVENT_CREATED, event)
        return event

    async def get(self, event_id: int) -> Event:
        """The caller answers for who sees it."""
        event = await events.load(self._db.read, event_id)
        if event is None:
            raise Refusal(WhyNot.GONE)
        return event

    async def current(self, server_id: int) -> list[Event]:
        """Running or still to start; the first to end comes first."""
        return await events.unclosed(self._db.read, server_id)

    async def past(self, server_id: int, most: int = -1) -> list[Event]:
        """The latest first."""
        return await events.past(self._db.reports, server_id, most=most)

    async def matching(self, server_id: int, typed: str, past_first: bool = False) -> list[Event]:
        current, past = await self.current(server_id), await self.past(server_id)
        every = past + current if past_first else current + past
        if re.fullmatch(r"id:[0-9]+", typed):
            return [event for event in every if key_of(event) == typed]
        return [event for event in every if _plain(typed) in _plain(event.terms.name)]

    async def find(self, server_id: int, typed: str, past_first: bool = False) -> Event:
        """By its key, its name, or a part that fits one name. Of a series, the latest."""
        found = await self.matching(server_id, typed, past_first)
        if not found:
            raise Refusal(NoSuchEvent(typed) if typed.strip() else WhyNot.NONE_YET)
        found = [event for event in found if _plain(event.terms.name) == _plain(typed)] or found
        names = {_plain(event.terms.name): event.terms.name for event in found}
        if len(names) > 1 and typed.strip():
            raise Refusal(WhichEvent(tuple(names.values())[:MOST_AT_ONCE]))
        return found[0]

    async def find_exactly(self, server_id: int, typed: str) -> Event:
        """By its key or its whole name, for what can't be taken back."""
        for event in await self.matching(server_id, typed):
            if typed == key_of(event) or _plain(typed) == _plain(event.terms.name):
                return event
        raise Refusal(NoSuchEvent(typed))

    async def cancel(self, by: Caller, event: Event) -> None:
        """It has no winner and is not held again. Its open games end when it is closed."""
        async with self._db.transaction() as tx:
            if not await events.cancel(tx, event.id, self._clock()):
                raise Refusal(WhyNot.OVER)
            await self._note(tx, by, Deed.EVENT_CANCELLED, event)

    async def stop_repeating(self, by: Caller, event: Event) -> None:
        if event.closed or event.terms.repeat is None:
            raise Refusal(WhyNot.OVER if event.closed else WhyNot.DOES_NOT_REPEAT)
        async with self._db.transaction() as tx:
            await events.stop_repeating(tx, event)
            await self._note(tx, by, Deed.EVENT_REPEAT_STOPPED, event)

    async def note_download(self, by: Caller, event: Event) -> None:
        async with self._db.transaction() as tx:
            await self._note(tx, by, Deed.EVENT_DOWNLOADED, event)

    async def to_close(self) -> list[int]:
        return await events.to_close(self._db.read, self._clock())

    async def close(self, event_id: int) -> None:
        """End its games one by one, so that taps get in between. It can be begun again."""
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
            unheard_of = event.owed is Owed.ANNOUNCEMENT and event.sending_since is None
            await events.close(tx, event, None if event.cancelled and unheard_of else Owed.ENDING)
            if following := series.following(event, self._clock()):
                await events.add(tx, following, secrets.token_bytes(32))

    async def _note(self, tx: Sql, by: Caller, deed: Deed, event: Event) -> None:
        await self._log.write(tx, by, deed, number=event.id, detail=event.terms.name)


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _checked(terms: Terms) -> Terms:
    name = " ".join(terms.name.split())
    # Hangul's fillers are letters, and the empty braille cell a symbol, but they show as nothing.
    shown = (one for one in name if not re.search("FILLER|BLANK", unicodedata.name(one, "")))
    if not any(unicodedata.category(letter)[0] in "LNS" for letter in shown):
        raise Refusal(WhyNot.NO_NAME)
    for limit, value, least, most in (
        (Limit.NAME, len(name), 1, LONGEST_NAME),
        (Limit.DEALS, terms.deals, 1, MOST_DEALS),
        (Limit.DAYS, terms.days, 1, MOST_DAYS),
        (Limit.ACCOUNT_AGE, terms.account_age, 0, OLDEST_ACCOUNT),
    ):
        if not least <= value <= most:
            raise Refusal(OutOfRange(limit, most))
    if terms.repeat is events.Repeat.WEEKLY and terms.days > 7:
        raise Refusal(WhyNot.WEEKLY_TOO_LONG)
    if terms.difficulty not in GRADES:
        raise Refusal(WhyNot.NOT_A_GRADE)
    return replace(terms, name=name, draw=Rules(terms.draw).draw)
