"""Roles for winners and for the daily ping: which may be used, and who is owed them."""

from datetime import date
from typing import NamedTuple

from bot.play.accounts.players import Caller
from bot.play.dailies.days import GRACE_SECONDS, Clock
from bot.play.refusals import Refusal
from bot.play.servers.log import AdminLog
from bot.play.servers.refusals import ModeratorRole, Reason, WhyNot
from bot.store import dailies
from bot.store.database import Database, Sql
from bot.store.events import events, standings
from bot.store.ranking import leaderboards
from bot.store.ranking.lines import Query
from bot.store.ranking.periods import ONE_DAY, Leaderboard, Period, day_of
from bot.store.servers import roles
from bot.store.servers.log import Deed
from bot.store.servers.roles import Holder, Purpose

MOST_SHARING = 100  # one first place
RETRY_SECONDS = 300


class Reach(NamedTuple):
    """What decides whether someone can give a role."""

    manages_roles: bool
    outranks_it: bool


class RoleFacts(NamedTuple):
    id: int
    automatic: bool  # @everyone, or one that Discord or an app assigns
    powers: tuple[str, ...]  # a moderator's permissions that it adds, in any channel
    bot: Reach


def why_not_take(role: RoleFacts) -> Reason | None:
    if role.automatic:
        return WhyNot.AUTOMATIC_ROLE
    if not role.bot.manages_roles:
        return WhyNot.BOT_CANNOT_MANAGE_ROLES
    return None if role.bot.outranks_it else WhyNot.ROLE_ABOVE_BOT


def why_not_give(role: RoleFacts) -> Reason | None:
    """Ask each time: a role can gain permissions after it was chosen."""
    return ModeratorRole(role.powers) if role.powers else why_not_take(role)


class Roles:
    def __init__(self, db: Database, log: AdminLog, clock: Clock, monotonic: Clock) -> None:
        self._db = db
        self._log = log
        self._clock = clock
        self._monotonic = monotonic
        self._retry_at: dict[int, float] = {}

    async def of(self, server_id: int) -> dict[Purpose, int]:
        return await roles.load(self._db.read, server_id)

    async def choose(
        self, server_id: int, purpose: Purpose, role: RoleFacts, by: Caller, admin: Reach
    ) -> None:
        """The bot gives out nothing that the admin could not give by hand."""
        if not admin.manages_roles:
            raise Refusal(WhyNot.ADMIN_CANNOT_MANAGE_ROLES)
        if not (admin.outranks_it or role.powers):
            raise Refusal(WhyNot.ROLE_ABOVE_ADMIN)
        if reason := why_not_give(role):
            raise Refusal(reason)
        await self._save(server_id, purpose, role.id, by)

    async def clear(self, server_id: int, purpose: Purpose, by: Caller) -> None:
        await self._save(server_id, purpose, None, by)

    async def due(self) -> list[int]:
        now = self._monotonic()
        self._retry_at = {server: at for server, at in self._retry_at.items() if at > now}
        found = await roles.due(self._db.read, Period.WEEK.key(self._last_sunday()))
        return [server_id for server_id in found if server_id not in self._retry_at]

    def retry_later(self, server_id: int) -> None:
        self._retry_at[server_id] = self._monotonic() + RETRY_SECONDS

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
        self, server_id: int, purpose: Purpose, role_id: int | None, by: Caller
    ) -> None:
        async with self._db.transaction() as tx:
            chosen = await roles.load(tx, server_id)
            before = chosen.pop(purpose, None)
            if role_id in chosen.values():
                raise Refusal(WhyNot.ROLE_IN_USE)
            if role_id != before:
                if before is not None:
                    await roles.hand_to(tx, server_id, before, ())
                await roles.save(tx, server_id, purpose, role_id)
                await self._log.write(tx, by, Deed.ROLE, number=role_id, detail=purpose)
        self._retry_at.pop(server_id, None)

    def _last_sunday(self) -> date:
        """Of the last week whose attempts have all run out."""
        return Period.WEEK.span(day_of(self._clock() - GRACE_SECONDS))[0] - ONE_DAY


async def _champions(sql: Sql, server_id: int, day: date) -> set[int]:
    """First in that week's dailies, in either draw."""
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
