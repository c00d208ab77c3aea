"""Who is at the table: a link that works once, and the token that a browser gets for it."""

import hashlib
import secrets
from typing import NamedTuple

from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.dailies.days import Clock
from bot.store.accounts import sign_ins
from bot.store.accounts.players import Player
from bot.store.accounts.sign_ins import Kind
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
    """Never a moderator: that right may have been taken away since the sign-in."""

    who: Caller
    coop_id: int | None  # the only game of other people's that they may open
    expires_at: float
    read_after: Player | None = None  # the player as cached just before this was read


class SignIns:
    def __init__(
        self, db: Database, players: Players, allowances: Allowances, clock: Clock
    ) -> None:
        self._db = db
        self._players = players
        self._allowances = allowances
        self._clock = clock

    async def new_link(self, who: Caller) -> str:
        """The secret of a link. It also reaches the co-op game that is open in their channel."""
        return await self._issue(who, Kind.LINK)

    async def from_activity(self, who: Caller) -> str:
        """A token for someone whom Discord has just vouched for."""
        return await self._issue(who, Kind.ACTIVITY)

    async def spend(self, link: str, replaces: str = "") -> str | None:
        """A browser's token in exchange for a link, and for the token that it had before."""
        found = await sign_ins.load(self._db.read, _hashed(link), self._clock())
        if found is None or found.kind is not Kind.LINK:
            return None
        async with self._db.transaction(brief=True) as tx:
            if not await sign_ins.remove(tx, _hashed(link)):
                return None
            replaced_for = await sign_ins.remove(tx, _hashed(replaces))
            place = found.server_id, found.coop_id
            token = await self._add(tx, Kind.BROWSER, found.player_id, *place)
        self._outdate(found.player_id, replaced_for)
        return token

    async def visitor(self, token: str, last: Visitor | None = None) -> Visitor | None:
        """`last` spares the read, unless the player's name, servers or sign-ins have changed.

        It does not notice that the bot has left their server.
        """
        player = await self._players.find(last.who.id) if last else None
        if last and player and player is last.read_after and self._clock() < last.expires_at:
            return last
        found = await sign_ins.load(self._db.read, _hashed(token), self._clock())
        if found is None or found.kind is Kind.LINK:
            return None
        place = found.server_id, found.coop_channel_id or 0
        who = Caller(found.player_id, found.name, found.nick, *place, at_table=True)
        return Visitor(who, found.coop_id, found.expires_at, player)

    async def count(self, player_id: int) -> int:
        """Their sign-ins and unused links."""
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
        """After a commit that may have ended a sign-in of theirs: `visitor` reads them afresh."""
        for player_id in filter(None, player_ids):
            self._players.forget_one(player_id)

    async def _issue(self, who: Caller, kind: Kind) -> str:
        self._allowances.take(who.id, Cost.SIGN_IN)
        async with self._players.lock(who.id):
            await self._players.enter(who)
            async with self._db.transaction(brief=True) as tx:
                coop_id = await coops.open_in(tx, who.channel_id) if who.server_id else None
                secret = await self._add(tx, kind, who.id, who.server_id, coop_id)
        self._outdate(who.id)  # their oldest may have made room
        return secret

    async def _add(
        self, tx: Sql, kind: Kind, player_id: int, server_id: int | None, coop_id: int | None
    ) -> str:
        secret, ends = secrets.token_urlsafe(32), self._clock() + _SECONDS[kind]
        await sign_ins.add(
            tx, _hashed(secret), kind, player_id, server_id, coop_id, ends, MOST_OF_A_KIND
        )
        return secret


def _hashed(secret: str) -> bytes:
    """A plain hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
