"""Exporting and erasing a player's data, and forgetting what is no longer needed."""

import asyncio
import gzip
import json
from contextlib import AsyncExitStack, suppress
from typing import Any

from bot.play.accounts.players import Players
from bot.play.dailies.days import GRACE_SECONDS, Clock
from bot.play.games.games import Games
from bot.play.refusals import NoGame, Refusal
from bot.play.together.races import Races
from bot.store import dailies, games, servers
from bot.store.accounts import privacy
from bot.store.database import Database
from bot.store.ranking.periods import day_of

SERVER_KEPT_DAYS = 30


class Privacy:
    def __init__(
        self, db: Database, games: Games, players: Players, races: Races, clock: Clock
    ) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._races = races
        self._clock = clock

    async def export(self, player_id: int, most_bytes: int) -> tuple[bytes, str]:
        """A file and its name: every row about a player, less the cards of what is still open."""
        sql = self._db.reports
        tables = await privacy.rows_about(sql, player_id)
        racing = await privacy.open_races(sql)
        first_open_day = day_of(self._clock() - GRACE_SECONDS).isoformat()
        for row in tables["games"]:
            del row["plan"]
            open_daily = str(row["day"] or "") >= first_open_day
            if row["outcome"] is None or open_daily or row["race_id"] in racing:
                row.update(deck=None, deal_number=None, log=None, undone=None)
        for row in tables["races"]:
            del row["deck"], row["plan"]
        for row in tables["coops"]:
            for column in ("starter_id", "turn_of"):
                row[column] = row[column] if row[column] == player_id else None
        return await asyncio.to_thread(_as_json, {"format": 1, **tables}, most_bytes)

    async def erase(self, player_id: int) -> bool:
        """Returns whether there was anything. If not, nobody else's game is reloaded for it."""
        await self._races.withdraw(player_id)
        async with AsyncExitStack() as held:
            await held.enter_async_context(self._games.player_lock(player_id))
            if game_id := await games.open_id(self._db.read, player_id):
                with suppress(NoGame):
                    await held.enter_async_context(self._games.hold(game_id))
            async with self._players.lock(player_id):
                async with self._db.transaction() as tx:
                    found = await privacy.erase(tx, player_id)
                if not found:
                    return False
                self._forget()
        self._races.redraw()
        await self._db.scrub()
        return True

    async def tidy(self) -> None:
        """Delete closed days' attempt marks, and the servers that the bot left long ago."""
        now = self._clock()
        async with self._db.transaction() as tx:
            await dailies.forget_attempts(tx, day_of(now))
            any_left = await servers.forget_removed(tx, now - SERVER_KEPT_DAYS * 86400)
        if any_left:
            self._forget()
        await self._db.scrub()  # also for an erasure whose own scrub met a busy reader

    def _forget(self) -> None:
        self._games.forget()
        self._players.forget()


def _as_json(tables: dict[str, Any], most_bytes: int) -> tuple[bytes, str]:
    data = json.dumps(tables, ensure_ascii=False, indent=1, default=repr).encode()
    if len(data) <= most_bytes:
        return data, "klondike.json"
    packed = gzip.compress(data)
    if len(packed) > most_bytes:
        raise Refusal(
            "Your data is too large for a Discord upload here, even compressed. "
            "Ask whoever hosts this bot for a copy."
        )
    return packed, "klondike.json.gz"
