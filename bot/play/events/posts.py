"""The posts that events owe their channels, and what follows when one can't be made."""

from bot.play.dailies.days import Clock
from bot.store.database import Database
from bot.store.events import events
from bot.store.events.events import Event, Owed
from bot.store.servers.settings import Cause, Pause

RETRY_SECONDS = 600
GIVEN_UP_AFTER_DAYS = 7


class EventPosts:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def due(self) -> list[int]:
        return await events.to_post(self._db.read, self._clock())

    async def owing(self, event_id: int) -> Event | None:
        """The event, if its post is still wanted. One that is over is not announced."""
        event = await events.load(self._db.read, event_id)
        if event is None or event.owed is None:
            return None
        return None if event.owed is Owed.ANNOUNCEMENT and event.is_over(self._clock()) else event

    async def sending(self, event: Event, since: float | None) -> None:
        await events.set_sending(self._db, event, since)

    async def posted(self, event: Event) -> None:
        await events.settle_post(self._db, event, None)

    async def failed(self, event: Event, why: Pause) -> None:
        """Play goes on. A lost permission may come back, and a deleted channel ends a series."""
        now = self._clock()
        if why.cause is Cause.DELETED:
            async with self._db.transaction() as tx:
                await events.stop_repeating(tx, event)
        if why.cause is Cause.DELETED or now > event.ends_at + GIVEN_UP_AFTER_DAYS * 86400:
            await events.settle_post(self._db, event, why)
        else:
            await events.put_off_post(self._db, event, why, now + RETRY_SECONDS)
