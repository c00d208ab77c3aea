"""The optional /health and /metrics endpoints."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.facts.errors import StoreError
from bot.listening import listening
from bot.store.database import Database

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)
_PING_SECONDS = 2
_MOST_CONNECTIONS = 32


class Monitor:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._seconds = Histogram(
            "klondike_interaction_seconds",
            "Time spent on an interaction.",
            ["kind", "outcome"],
            buckets=_BUCKETS,
            registry=self._registry,
        )

    def observe(self, kind: str, outcome: str, seconds: float) -> None:
        self._seconds.labels(kind, outcome).observe(seconds)

    def add_gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"klondike_{name}", meaning, registry=self._registry).set_function(read)

    @asynccontextmanager
    async def serving(
        self, host: str, port: int, connected: Callable[[], bool]
    ) -> AsyncIterator[None]:
        """Serve /health and /metrics. Raises ConfigError if the address can't be listened on."""

        async def health(_: web.Request) -> web.Response:
            checks = {"discord": connected(), "database": await self._database_answers()}
            return web.json_response(checks, status=200 if all(checks.values()) else 503)

        app = web.Application()
        app.router.add_get("/health", health)
        app.router.add_get("/metrics", self._metrics)
        async with listening(app, host, port, "KLONDIKE_MONITOR", _MOST_CONNECTIONS):
            yield

    async def _metrics(self, _: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(self._registry), headers=headers)

    async def _database_answers(self) -> bool:
        try:
            await asyncio.wait_for(self._db.ping(), _PING_SECONDS)
        except (StoreError, TimeoutError):
            return False
        return True
