"""The posts that events owe their channels, and what follows when one can't be made."""

from dataclasses import dataclass

from bot.facts.clock import Clock
from bot.facts.events import Event, EventPost
from bot.facts.servers import Cause, Pause
from bot.store.database import Database
from bot.store.events import events

RETRY_SECONDS = 600
GIVEN_UP_AFTER_DAYS = 7


@dataclass(eq=False, repr=False)
class EventPosts:
    _db: Database
    _clock: Clock

    async def due(self) -> list[int]:
        return await events.to_post(self._db.read, self._clock())

    async def owing(self, event_id: int) -> Event | None:
        """The event, if its post is still wanted. One that is over is not announced."""
        event = await events.load(self._db.read, event_id)
        if event is None or event.owed is None:
            return None
        too_late = event.owed is not EventPost.ENDING and event.is_over(self._clock())
        return None if too_late else event

    async def sending(self, event: Event, since: float | None) -> None:
        await events.set_sending(self._db, event, since)

    async def posted(self, event: Event) -> None:
        """Note that a post went out. One that came before the start is followed by an opening."""
        async with self._db.transaction() as tx:
            stored = await events.load(tx, event.id)
            if stored is None or stored.owed is not event.owed:
                return
            early = (stored.sending_since or self._clock()) < event.starts_at
            if early and event.owed in (EventPost.ANNOUNCEMENT, EventPost.LAST_ROUND):
                await events.owe(tx, event, EventPost.OPENING, event.starts_at)
            else:
                await events.settle_post(tx, event, None)

    async def failed(self, event: Event, why: Pause) -> None:
        """Retry a failed post later, or give it up. A deleted channel also ends the series."""
        now = self._clock()
        if why.cause is Cause.DELETED or now > event.ends_at + GIVEN_UP_AFTER_DAYS * 86400:
            async with self._db.transaction() as tx:
                if why.cause is Cause.DELETED:
                    await events.stop_repeating(tx, event)
                await events.settle_post(tx, event, why)
        else:
            await events.put_off_post(self._db, event, why, now + RETRY_SECONDS)
