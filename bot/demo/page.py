"""simcord's preview, made into a place to play.

The preview shows a test's frozen moment. Here time passes, and the bot's own edits appear by
themselves. That takes private parts of simcord, which is why its version is pinned exactly.
"""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

_BEAT_SECONDS = 0.5
# After a laptop's sleep the bot's timer has many ticks to catch up on; clicks get in between.
_LONGEST_STEP = 60
_ADDED = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if name := _ADDED.get(request.path):
            response.text += files("bot.demo").joinpath(name).read_text(encoding="utf-8")
        return response


class LivePage(Preview):
    def __init__(
        self,
        env: simcord.Env,
        channel: simcord.ChannelHandle,
        players: Sequence[simcord.MemberActor],
        port: int,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(players),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        # simcord does one thing at a time and refuses the second, so each waits its turn here.
        self._turn = asyncio.Lock()
        self._outdated: set[str] = set()
        # For each page and message: its buttons, and the page's first revision that had them.
        self._buttons: dict[str, dict[str, tuple[Any, int]]] = {}
        env.backend.subscribers.append(lambda *_: self._outdated.update(self._pages))

    async def keep_time(self, stop: asyncio.Event) -> None:
        """Hold simcord's clock to the real one and show what changes, until stopped or closed."""
        while not stop.is_set() and not self._closed:
            async with self._turn:
                behind = time.time() - self.env.now().timestamp()
                await self.env.advance_time(min(max(behind, 0), _LONGEST_STEP))
                for page_id in tuple(self._outdated):
                    if page := self._pages.get(page_id):
                        self._publish(page, reason="refresh")
                self._outdated.clear()
                self._forget()
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _BEAT_SECONDS)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            page = self._get_page(context_id)
            if isinstance(body, Mapping) and self._still_stands(page, body):
                body = {**body, "published_revision": page.revision}
            return await super()._action(context_id, body)

    def _still_stands(self, page: _Page, body: Mapping[str, Any]) -> bool:
        """Whether an action means what it did, though the page has been updated since.

        A click names its button by position, so it stands only if the buttons are the same.
        """
        seen = body.get("published_revision")
        _, since = self._buttons.get(page.id, {}).get(str(body.get("target_id")), (None, 0))
        return isinstance(seen, int) and seen >= since

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self.capture_time = datetime.now(UTC)
        self._outdated.discard(page.id)
        before = self._buttons.get(page.id, {})
        newest = self._initial_target(page.viewer, page.channel_id)
        if reason == "action" and newest and newest > max(map(int, before), default=0):
            page.target_id = page.window_end_id = newest  # scroll to the answer
        super()._publish(page, reason=reason)
        self._buttons[page.id] = now = {}
        for message_id, message in page.snapshot["messages"].items():
            old = before.get(message_id)
            same = old is not None and old[0] == message["components"]
            now[message_id] = old if old and same else (message["components"], page.revision)

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **options: Any
    ) -> tuple[str, bytes, str]:
        # The pictures are the bot's own. Vetting each in a new process would slow every tap.
        _, record, data = self._authorized_asset(context_id, asset_id)
        if record.contentType in ("image/png", "image/gif", "image/webp"):
            return record.contentType, data, record.filename
        return await super()._prepare_asset(context_id, asset_id, **options)

    def _forget(self) -> None:
        """simcord keeps every request and every picture, for a test to look at afterwards."""
        backend = self.env.backend
        if not backend.transcript:
            return
        backend.transcript.clear()
        backend.http_requests.clear()
        shown = {
            attachment["url"]
            for channel in backend.messages.values()
            for message in channel.values()
            for attachment in message.attachments
        }
        backend.cdn._blobs = {url: data for url, data in backend.cdn._blobs.items() if url in shown}
        self._buttons = {key: seen for key, seen in self._buttons.items() if key in self._pages}
