"""A request from the table, and the actions that the table can ask for."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, replace
from typing import Self

from bot.pages.actions import (
    Action,
    ChooseWatched,
    InRace,
    Lobby,
    PlayEvent,
    Sharing,
    SignOut,
    TryDeal,
    Watch,
)
from bot.pages.handlers import HANDLERS
from bot.pages.page import Page, notice
from bot.pages.request import Declined, Request
from bot.play.accounts.players import Caller
from bot.play.allowances import Cost
from bot.play.refusals import Refusal
from bot.play.together.refusals import GroupRefusal
from bot.words.saying import say
from bot.words.table import signed_out


@dataclass(frozen=True, slots=True)
class Connection:
    """What the table needs from the bot's connection to Discord."""

    application_id: Callable[[], int | None]  # None until it has logged in
    is_in_server: Callable[[int], bool]
    publish: Callable[[Caller, Sharing, Page], Awaitable[Page]]  # in their channel, or Declined
    member_roles: Callable[[Caller], Awaitable[list[int]]]  # raises Declined if they have left


@dataclass(frozen=True, slots=True)
class TableRequest(Request):
    connection: Connection
    token: str
    _roles: Collection[int] = ()

    @property
    def roles(self) -> Collection[int]:
        return self._roles

    async def as_member(self) -> Self:
        """Add the player's roles. Raises Declined if they have left the server since signing in."""
        if self.who.server_id is None:
            return self
        self.services.allowances.take(self.who.id, Cost.REPORT)
        return replace(self, _roles=await self.connection.member_roles(self.who))

    async def is_for_members(self, action: Action) -> bool:
        """Tell whether an action enters a server's contest, starts its race or shows its games."""
        if isinstance(action, ChooseWatched | Watch):
            return True
        if isinstance(action, PlayEvent):
            return not await self.services.entries.has_entered(self.who.id, action.event_id)
        return isinstance(action, InRace) and action.what in (Lobby.JOIN, Lobby.START)

    def need_server(self) -> int:
        if self.who.server_id is None:
            raise Declined(
                say(
                    "That only works in a server. Get a new link with `/solitaire table` in a "
                    "server that has added this bot."
                )
            )
        return self.who.server_id

    async def check_ids(self, action: Action) -> None:
        """Raise Refusal unless this table could show the game or the race that an action names.

        In chat, an id comes from a message that the player can see. A browser could name any.
        """
        services, game_id = self.services, getattr(action, "game_id", 0)
        if isinstance(action, InRace) and not await self._sees_race(action.race_id):
            raise Refusal(GroupRefusal.RACE_GONE)
        if isinstance(action, TryDeal):  # a race's page offers its winner's game
            race_id = (await services.games.get(game_id)).race_id
            if race_id and await self._sees_race(race_id):
                return
        if game_id:
            await services.in_play.look(self.who, game_id)

    async def _sees_race(self, race_id: int) -> bool:
        lineup = await self.services.races.show(race_id)
        return lineup.race.channel_id == self.who.channel_id or bool(lineup.racer(self.who.id))

    async def need_public_channel(self) -> None:
        self.need_server()  # the channel itself is checked as the page is posted

    async def publish(self, action: Sharing, page: Page) -> Page:
        return await self.connection.publish(self.who, action, page)


async def _sign_out(request: TableRequest, _: SignOut) -> Page:
    await request.services.sign_ins.end(request.token)
    return notice(signed_out())


TABLE_HANDLERS = HANDLERS | {SignOut: _sign_out}
