"""Who is at the table: a link that works once, and the token that a browser gets for it."""

import hashlib
import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import LRUCache

from bot.facts.clock import Clock
from bot.facts.players import Player
from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.store.accounts import sign_ins
from bot.store.accounts.sign_ins import Kind, Place
from bot.store.database import Database, Sql
from bot.store.together import coops

LINK_MINUTES = 10
BROWSER_DAYS = 30
MOST_OF_A_KIND = 10
_SECONDS = {
    Kind.LINK: LINK_MINUTES * 60,
    Kind.BROWSER: BROWSER_DAYS * 86400,
    Kind.ACTIVITY: 12 * 3600,
}


class Visitor(NamedTuple):
    """Someone signed in at the table. Never a moderator, as that right may have gone since."""

    who: Caller
    coop_id: int | None  # the co-op game that their table opens on
    expires_at: float
    read_after: Player | None = None  # the player as cached just before this was read


@dataclass(eq=False, repr=False)
class SignIns:
    _db: Database
    _players: Players
    _allowances: Allowances
    _clock: Clock
    _launched_from_coop: LRUCache[int, bool] = field(
        default_factory=lambda: LRUCache(4000), init=False
    )
    _new_links: LRUCache[bytes, bool] = field(default_factory=lambda: LRUCache(4000), init=False)

    async def new_link(self, who: Caller, coop: bool = False) -> str:
        """Make the secret of a link. With `coop`, it opens on their channel's co-op game."""
        link = await self._issue(who, Kind.LINK, coop)
        self._new_links[_hashed(link)] = True
        return link

    def is_new(self, link: str) -> bool:
        """Tell, once and without the database, whether this process gave a link out."""
        return self._new_links.pop(_hashed(link), False)

    def expect_activity(self, player_id: int, coop: bool) -> None:
        """Note which game the Activity should open on, since Discord passes nothing to it."""
        self._launched_from_coop[player_id] = coop

    async def from_activity(self, who: Caller) -> str:
        """Issue a token for someone whom Discord has just vouched for."""
        return await self._issue(who, Kind.ACTIVITY, self._launched_from_coop.pop(who.id, False))

    async def spend(self, link: str, replaces: str = "") -> str | None:
        """Exchange a link for a browser's token.

        `replaces` is the token that the browser has. If it is the same player's it is renewed, with
        the link's place, so that their open tabs play on. Anyone else's is ended.
        """
        found = await sign_ins.load(self._db.read, _hashed(link), self._clock())
        if found is None or found.kind is not Kind.LINK:
            return None
        async with self._db.transaction(brief=True) as tx:
            if not await sign_ins.remove(tx, _hashed(link)):
                return None
            old = await sign_ins.load(tx, _hashed(replaces), self._clock())
            renews = old is not None and (old.kind, old.player_id) == (
                Kind.BROWSER,
                found.player_id,
            )
            replaced_for = await sign_ins.remove(tx, _hashed(replaces))
            token = replaces if renews else _secret()
            await self._add(tx, token, Kind.BROWSER, found.player_id, found.place)
        self._outdate(found.player_id, replaced_for)
        return token

    async def visitor(self, token: str, last: Visitor | None = None) -> Visitor | None:
        """Look up a token. `last` is reused until the player's name, servers or sign-ins change.

        It does not notice that the bot has left their server.
        """
        player = await self._players.find(last.who.id) if last else None
        if last and player and player is last.read_after and self._clock() < last.expires_at:
            return last
        found = await sign_ins.load(self._db.read, _hashed(token), self._clock())
        if found is None or found.kind is Kind.LINK:
            return None
        server_id, channel_id, coop_id = found.place if found.place.server_id else (None,) * 3
        who = Caller(
            found.player_id, found.name, found.nick, server_id, channel_id or 0, at_table=True
        )
        return Visitor(who, coop_id, found.expires_at, player)

    async def count(self, player_id: int) -> int:
        """Count a player's sign-ins and unused links."""
        return await sign_ins.count(self._db.read, player_id, self._clock())

    async def end(self, token: str) -> None:
        async with self._db.transaction(brief=True) as tx:
            player_id = await sign_ins.remove(tx, _hashed(token))
        self._outdate(player_id)

    async def end_all(self, player_id: int) -> None:
        async with self._db.transaction(brief=True) as tx:
            await sign_ins.remove_all(tx, player_id)
        self._outdate(player_id)

    def _outdate(self, *player_ids: int | None) -> None:
        """Make `visitor` reload these players, after a commit that may have ended a sign-in."""
        for player_id in filter(None, player_ids):
            self._players.forget_one(player_id)

    async def _issue(self, who: Caller, kind: Kind, coop: bool) -> str:
        self._allowances.take(who.id, Cost.SIGN_IN)
        async with self._players.lock(who.id):
            reads = (await self._players.enter(who)).reads
            secret = f"{reads}.{_secret()}" if reads and kind is Kind.LINK else _secret()
            async with self._db.transaction(brief=True) as tx:
                coop_id = await coops.open_in(tx, who.channel_id) if coop else None
                place = Place(who.server_id, who.channel_id if who.server_id else None, coop_id)
                await self._add(tx, secret, kind, who.id, place)
        self._outdate(who.id)  # their oldest may have made room
        return secret

    async def _add(self, tx: Sql, secret: str, kind: Kind, player_id: int, place: Place) -> None:
        ends = self._clock() + _SECONDS[kind]
        await sign_ins.add(tx, _hashed(secret), kind, player_id, place, ends, MOST_OF_A_KIND)


def locale_of(link: str) -> str:
    """Read its player's language from a link, which still tells it once it is used and deleted."""
    return link.rpartition(".")[0]


def _secret() -> str:
    return secrets.token_urlsafe(32)


def _hashed(secret: str) -> bytes:
    """Hash a secret for storage. A plain hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
