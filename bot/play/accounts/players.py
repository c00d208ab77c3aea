"""Who is asking, and their settings."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cachetools import LRUCache

from bot.facts.players import Player
from bot.play.changes import Changes, SettingsChanged
from bot.play.locks import Locks
from bot.store.accounts import players
from bot.store.accounts.namesakes import told_apart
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
    confirmed: bool = False  # they have said yes to the question that this request raises
    gives_up: int = 0  # the game that they have agreed to replace
    username: str = ""  # empty where the screen doesn't know it
    at_table: bool = False  # in the browser, and not in chat
    locale: str = ""  # of their Discord app; empty where the screen doesn't know it


class Preferences(NamedTuple):
    """Settings to change. None leaves one as it is."""

    theme: str | None = None
    draw: int | None = None
    auto_play: bool | None = None
    text_only: bool | None = None
    tray: bool | None = None
    language: str | None = None  # empty for that of their Discord app
    private_boards: bool | None = None
    named_in_posts: bool | None = None


@dataclass(eq=False, repr=False)
class Players:
    _db: Database
    _changes: Changes
    _known: LRUCache[int, Player] = field(default_factory=lambda: LRUCache(4000), init=False)
    # Held while anything is written in a player's name, so that no erasure comes between.
    lock: Locks = field(default_factory=Locks, init=False)
    # Taken last, to keep the cache true.
    _row_lock: Locks = field(default_factory=Locks, init=False)

    async def find(self, player_id: int) -> Player | None:
        """Load a player. It is the same object until their rows change or the cache drops it."""
        if known := self._known.get(player_id):
            return known
        async with self._row_lock(player_id):
            return await self._load(player_id)

    async def settings_of(self, who: Caller) -> Player:
        """Load the caller's settings, storing nothing about someone who has never played."""
        return await self.find(who.id) or new_player(who)

    async def name_in(self, server_id: int | None, player_id: int, name: str) -> str:
        """Tag a player's name if another player in the server has it too."""
        return (await told_apart(self._db.read, server_id, {player_id: name}))[player_id]

    async def name_of(self, who: Caller) -> str:
        return await self.name_in(who.server_id, who.id, who.nick)

    async def draw_of(self, who: Caller, asked: int | None) -> int:
        """Return the draw that was asked for, or else the player's usual one."""
        return asked or (await self.settings_of(who)).draw

    async def enter(self, who: Caller) -> Player:
        """Note that someone plays here, so that their results count in this server."""
        known = self._known.get(who.id)
        if known and _is_current(known, who):
            return known
        async with self._row_lock(who.id):
            found = await self._load(who.id)
            if found and _is_current(found, who):
                return found
            player = found or new_player(who)
            username, locale = who.username or player.username, who.locale or player.locale
            player = replace(player, name=who.name, username=username, locale=locale)
            async with self._db.transaction(brief=True) as tx:
                await players.save(tx, player)
                if who.server_id is not None:
                    await players.add_member(tx, who.server_id, who.id, who.nick)
                    player = replace(player, servers={**player.servers, who.server_id: who.nick})
            self._known[who.id] = player
            return player

    async def change(self, who: Caller, wanted: Preferences) -> Player:
        settings = {name: value for name, value in wanted._asdict().items() if value is not None}
        async with self._row_lock(who.id):
            player = replace(await self._load(who.id) or new_player(who), **settings)
            async with self._db.transaction(brief=True) as tx:
                await players.save(tx, player)
            self._known[who.id] = player
        self._changes.announce(SettingsChanged(who.id))
        return player

    @asynccontextmanager
    async def deleting(self, player_id: int) -> AsyncIterator[None]:
        """Lock a player while rows of theirs are deleted, then drop them from the cache."""
        async with self._row_lock(player_id):
            try:
                yield
            finally:
                self.forget_one(player_id)

    def forget_one(self, player_id: int) -> None:
        self._known.pop(player_id, None)

    def forget(self) -> None:
        """Drop the cache, after rows were deleted."""
        self._known.clear()

    async def _load(self, player_id: int) -> Player | None:
        player = self._known.get(player_id) or await players.load(self._db.read, player_id)
        if player is not None:
            self._known[player_id] = player
        return player


def new_player(who: Caller) -> Player:
    return Player(who.id, who.name, newcomer=True)


def _is_current(player: Player, who: Caller) -> bool:
    return (
        player.name == who.name
        and who.username in ("", player.username)
        and who.locale in ("", player.locale)
        and (who.server_id is None or player.servers.get(who.server_id) == who.nick)
    )
