"""Who is asking, and their settings."""

from dataclasses import dataclass, replace
from typing import Any

from bot.play.memory import Locks, Recent
from bot.store.accounts import players
from bot.store.accounts.players import Player
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Caller:
    """Someone who has just sent a command or tapped a button."""

    id: int
    name: str  # everywhere
    nick: str  # in this server
    server_id: int | None = None  # None wherever the bot is no member
    channel_id: int = 0
    moderator: bool = False
    consent: int = 0  # they have said yes: to ending the game with this id, or to a question


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: Recent[int, Player] = Recent(4000)
        self.lock = Locks()

    async def find(self, player_id: int) -> Player | None:
        if known := self._known.get(player_id):
            return known
        async with self.lock(player_id):
            return await self._load(player_id)

    async def settings_of(self, who: Caller) -> Player:
        """Their settings, storing nothing about someone who has never played."""
        return await self.find(who.id) or Player(who.id, who.name)

    async def enter(self, who: Caller) -> Player:
        """Note that someone plays here, so that their results count in this server."""
        known = self._known.get(who.id)
        if known and _is_current(known, who):
            return known
        async with self.lock(who.id):
            found = await self._load(who.id)
            if found and _is_current(found, who):
                return found
            player = replace(found or Player(who.id, who.name), name=who.name)
            async with self._db.transaction() as tx:
                await players.save(tx, player)
                if who.server_id is not None:
                    await players.add_member(tx, who.server_id, who.id, who.nick)
                    player = replace(player, servers={**player.servers, who.server_id: who.nick})
            return self._known.put(who.id, player)

    async def change(self, who: Caller, **settings: Any) -> Player:
        async with self.lock(who.id):
            player = replace(await self._load(who.id) or Player(who.id, who.name), **settings)
            async with self._db.transaction() as tx:
                await players.save(tx, player)
            return self._known.put(who.id, player)

    def forget(self) -> None:
        """Drop the cache, after rows were deleted."""
        self._known.clear()

    async def _load(self, player_id: int) -> Player | None:
        player = self._known.get(player_id) or await players.load(self._db.read, player_id)
        return player and self._known.put(player_id, player)


def _is_current(player: Player, who: Caller) -> bool:
    return player.name == who.name and (
        who.server_id is None or player.servers.get(who.server_id) == who.nick
    )
