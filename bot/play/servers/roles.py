"""Roles for winners and for the daily ping: which may be used, and who is owed them."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.facts.clock import GRACE_SECONDS, ONE_DAY, Clock, day_of
from bot.facts.ranking import Leaderboard, Period, Query
from bot.facts.servers import AdminAction, Holder, Purpose
from bot.play.accounts.players import Caller
from bot.play.locks import Locks
from bot.play.refusals import Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.refusals import AdminRefusal, ModeratorRole, Reason
from bot.store import dailies
from bot.store.database import Database, Sql
from bot.store.events import events, standings
from bot.store.ranking import leaderboards
from bot.store.servers import roles

MOST_SHARING = 100  # one first place
RETRY_SECONDS = 300
TWO_FACTOR_RETRY_SECONDS = 3600


class Reach(NamedTuple):
    """What decides whether someone can give a role."""

    manages_roles: bool
    outranks_it: bool


class RoleFacts(NamedTuple):
    id: int
    automatic: bool  # @everyone, or one that Discord or an app assigns
    powers: tuple[str, ...]  # a moderator's permissions that it adds, in any channel
    bot: Reach
    partly_hidden: bool = False  # it may have more powers, in channels that the bot can't view


def why_not_take(role: RoleFacts) -> Reason | None:
    if role.automatic:
        return AdminRefusal.AUTOMATIC_ROLE
    if not role.bot.manages_roles:
        return AdminRefusal.BOT_CANNOT_MANAGE_ROLES
    return None if role.bot.outranks_it else AdminRefusal.ROLE_ABOVE_BOT


@dataclass(eq=False, repr=False)
class Roles:
    _db: Database
    _log: AdminLog
    _clock: Clock
    _monotonic: Clock
    _retry_at: dict[int, float] = field(default_factory=dict, init=False)
    creating: Locks = field(default_factory=Locks, init=False)  # by server
    # Servers where Discord refused the last change of a role, as the bot's owner has no 2FA.
    need_two_factor: set[int] = field(default_factory=set, init=False)

    async def of(self, server_id: int) -> dict[Purpose, int]:
        return await roles.load(self._db.read, server_id)

    async def made(self, server_id: int, purpose: Purpose) -> list[int]:
        """List the roles that the bot has created for a purpose. Some may have been deleted."""
        return await roles.made(self._db.read, server_id, purpose)

    async def add_made(self, server_id: int, purpose: Purpose, role_id: int) -> None:
        async with self._db.transaction() as tx:
            await roles.add_made(tx, server_id, purpose, role_id)

    async def why_not_give(self, server_id: int, role: RoleFacts) -> Reason | None:
        """Say why the bot may not give a role, if so. Ask each time: a role can gain powers."""
        if reason := ModeratorRole(role.powers) if role.powers else why_not_take(role):
            return reason
        if role.partly_hidden and role.id not in await roles.trusted(self._db.read, server_id):
            return AdminRefusal.UNKNOWN_POWERS
        return None

    async def choose(
        self, server_id: int, purpose: Purpose, role: RoleFacts, by: Caller, admin: Reach
    ) -> None:
        """Set the role for a purpose. It must be one that the admin could give by hand.

        One whose powers are unknown is accepted only if the admin has confirmed it.
        """
        if not admin.manages_roles:
            raise Refusal(AdminRefusal.ADMIN_CANNOT_MANAGE_ROLES)
        if not (admin.outranks_it or role.powers):
            raise Refusal(AdminRefusal.ROLE_ABOVE_ADMIN)
        reason = await self.why_not_give(server_id, role)
        confirms = reason is AdminRefusal.UNKNOWN_POWERS and by.confirmed
        if reason and not confirms:
            raise Refusal(reason)
        await self._save(server_id, purpose, role.id, by, confirms)

    async def clear(self, server_id: int, purpose: Purpose, by: Caller) -> None:
        await self._save(server_id, purpose, None, by)

    async def due(self) -> list[int]:
        now = self._monotonic()
        self._retry_at = {server: at for server, at in self._retry_at.items() if at > now}
        found = await roles.due(self._db.read, Period.WEEK.key(self._last_sunday()))
        return [server_id for server_id in found if server_id not in self._retry_at]

    def retry_later(self, server_id: int) -> None:
        wait = TWO_FACTOR_RETRY_SECONDS if server_id in self.need_two_factor else RETRY_SECONDS
        self._retry_at[server_id] = self._monotonic() + wait

    async def award(self, server_id: int) -> None:
        """Choose the holders once for each week and event, so a newcomer unseats nobody."""
        sunday = self._last_sunday()
        week = Period.WEEK.key(sunday)
        async with self._db.transaction() as tx:
            for purpose, role_id in await roles.outdated(tx, server_id, week):
                if purpose is Purpose.WINNER:
                    winners = await _event_winners(tx, server_id)
                elif server_id in await dailies.servers_still_playing(tx, sunday):
                    continue  # after downtime, until those attempts have been ended
                else:
                    winners = await _champions(tx, server_id, sunday)
                await roles.hand_to(tx, server_id, role_id, winners)
                await roles.set_awarded(tx, server_id, purpose, week)

    async def moving(self, server_id: int) -> list[Holder]:
        return await roles.moving(self._db.read, server_id)

    async def of_player(self, player_id: int) -> list[Holder]:
        return await roles.of_player(self._db.read, player_id)

    async def settle(self, holder: Holder, has_it: bool) -> None:
        async with self._db.transaction() as tx:
            await roles.settle(tx, holder, has_it)

    async def _save(
        self,
        server_id: int,
        purpose: Purpose,
        role_id: int | None,
        by: Caller,
        confirms: bool = False,
    ) -> None:
        async with self._db.transaction() as tx:
            chosen = await roles.load(tx, server_id)
            before = chosen.pop(purpose, None)
            if role_id in chosen.values():
                raise Refusal(AdminRefusal.ROLE_IN_USE)
            if role_id != before:
                if before is not None:
                    await roles.hand_to(tx, server_id, before, ())
                await roles.save(tx, server_id, purpose, role_id)
                await self._log.write(tx, by, AdminAction.ROLE, number=role_id, detail=purpose)
            if confirms and role_id:
                await roles.confirm(tx, server_id, role_id)
                await self._log.write(tx, by, AdminAction.ROLE_CONFIRMED, number=role_id)
        self._retry_at.pop(server_id, None)

    def _last_sunday(self) -> date:
        """The Sunday of the last week whose attempts have all run out."""
        return Period.WEEK.span(day_of(self._clock() - GRACE_SECONDS))[0] - ONE_DAY


async def _champions(sql: Sql, server_id: int, day: date) -> set[int]:
    """Find who came first in that week's dailies, in either draw."""
    champions: set[int] = set()
    for draw in (1, 3):
        query = Query(Leaderboard.DAILIES, Period.WEEK, draw, day)
        placed = await leaderboards.lines(sql, server_id, query, 0, MOST_SHARING)
        champions |= {line.player_id for place, line in placed if place == 1 and line.points > 0}
    return champions


async def _event_winners(sql: Sql, server_id: int) -> set[int]:
    latest = await events.past(sql, server_id, 0, 1)
    winners = await standings.winners(sql, latest[0]) if latest else []
    return {one.player_id for one in winners[:MOST_SHARING]}
