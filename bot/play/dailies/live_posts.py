"""Keeping today's and yesterday's posts up to date: which may be edited, and when."""

import math
from dataclasses import dataclass, field
from datetime import date

from bot.facts.clock import GRACE_SECONDS, ONE_DAY, Clock, day_of
from bot.facts.posts import LivePost
from bot.facts.servers import Server
from bot.play.dailies.posts import Post, Posts
from bot.store.database import Database
from bot.store.servers import live_posts

EDIT_SECONDS = 60
RETRY_SECONDS = 600
_GIVEN_UP_AFTER = 7 * ONE_DAY


@dataclass(eq=False, repr=False)
class LivePosts:
    _db: Database
    _posts: Posts
    _clock: Clock
    _monotonic: Clock
    _held_until: float = field(default=-math.inf, init=False)

    @property
    def held(self) -> bool:
        return self._posts.held or self._monotonic() < self._held_until

    def hold(self) -> None:
        """Make every server's edits wait for a minute. New posts still go out."""
        self._held_until = self._monotonic() + EDIT_SECONDS

    async def sending(self, server: Server, post: Post, shown: str) -> None:
        """Remember what a post says before it is sent, so that a crash can't lose track of it."""
        live = LivePost(
            server_id=server.id,
            day=post.day,
            channel_id=server.channel_id or 0,
            weekly=post.weekly,
            topic=post.point.topic if post.point else None,
            pictured=post.pictured,
            shown=shown,
        )
        async with self._db.transaction() as tx:
            await live_posts.add(tx, live)

    async def arrived(self, server_id: int, day: date, message_id: int) -> None:
        at = self._clock() + EDIT_SECONDS
        await live_posts.set_message(self._db, server_id, day, message_id, at)

    async def due(self) -> list[int]:
        if self.held:
            return []
        now = self._clock()
        first_open_day = day_of(now - GRACE_SECONDS)
        return await live_posts.outdated(self._db.reports, now, RETRY_SECONDS, first_open_day)

    async def get(self, post_id: int) -> LivePost | None:
        return await live_posts.load(self._db.read, post_id)

    async def editing(self, live: LivePost) -> None:
        """Start the minute before the edit is sent, so that it holds after a failure or a crash."""
        await live_posts.set_next_edit(self._db, live.id, self._clock() + EDIT_SECONDS)

    async def shows(self, live: LivePost, post: Post, edited: bool) -> None:
        """Note that the message now shows `post`. A change since `live` was read stays due."""
        at = self._clock() + EDIT_SECONDS if edited else None
        await live_posts.set_shown(self._db, live, post.closed, at)

    async def put_off(self, live: LivePost) -> None:
        """Try again later a post that can't be edited now, unless it is a week old."""
        if live.day + _GIVEN_UP_AFTER <= day_of(self._clock()):
            await self.drop(live)
        else:
            await live_posts.set_next_edit(self._db, live.id, self._clock() + RETRY_SECONDS)

    async def drop(self, live: LivePost) -> None:
        await live_posts.remove(self._db, live.id)
