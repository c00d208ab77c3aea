"""Entering an event, and playing its deals in order, once each."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.facts.clock import Clock
from bot.facts.events import Event
from bot.facts.games import InEvent, Kind
from bot.play.accounts.players import Caller, Players
from bot.play.events.deals import EventDeals
from bot.play.events.events import Events
from bot.play.events.refusals import AccountTooNew, EventRefusal, NeedsRole, NotStarted
from bot.play.games.boards import Board, Boards
from bot.play.games.games import Games
from bot.play.games.news import Dealt, Notice
from bot.play.games.starts import Starts
from bot.play.refusals import Refusal
from bot.store.database import Database, Sql
from bot.store.events import entries, events
from bot.store.games import SavedGame
from bot.store.ranking import bars
from engine.game import Game
from engine.rules import Rules

_FIRST_ID_AT = 1_420_070_400  # Discord's ids count milliseconds from 2015, above 22 other bits


def made_at(account_id: int) -> float:
    return _FIRST_ID_AT + (account_id >> 22) / 1000


@dataclass(eq=False, repr=False)
class Entries:
    _db: Database
    _events: Events
    _deals: EventDeals
    _games: Games
    _players: Players
    _starts: Starts
    _boards: Boards
    _clock: Clock

    async def play(self, who: Caller, event_id: int, roles: Collection[int] = ()) -> Board:
        """Resume the player's deal in an event, or start their next. Raises NeedsConsent.

        `roles` are theirs in the event's server. Only the first deal asks for one.
        """
        async with self._players.lock(who.id):
            event = await self._events.get(event_id)
            for saved in await self._games.open_games(who.id):
                if saved.event and saved.event.id == event_id and not event.cancelled:
                    await self._players.enter(who)
                    return await self._boards.put_in_play(await self._games.bring_back(saved))
            await self._check(who, event, roles)
            saved = await self._begin(who, event)
        return await self._boards.put_in_play(saved, Dealt(saved.difficulty), Notice.EVENT_ATTEMPT)

    async def has_entered(self, player_id: int, event_id: int) -> bool:
        return await entries.has_entered(self._db.read, event_id, player_id)

    async def _check(self, who: Caller, event: Event, roles: Collection[int]) -> None:
        sql, terms = self._db.read, event.terms
        entered = await self.has_entered(who.id, event.id)
        if not entered and who.server_id != event.server_id:
            raise Refusal(EventRefusal.OTHER_SERVER)
        self._check_running(event)
        if await bars.is_barred(sql, event.server_id, who.id):
            raise Refusal(EventRefusal.BARRED)
        if entered:
            return
        if terms.role_id is not None and terms.role_id not in roles:
            raise Refusal(NeedsRole(terms.role_id))
        if terms.account_age and self._clock() - made_at(who.id) < terms.account_age * 86400:
            raise Refusal(AccountTooNew(terms.account_age))

    def _check_running(self, event: Event) -> None:
        if event.is_over(self._clock()):
            raise Refusal(EventRefusal.CANCELLED if event.cancelled else EventRefusal.OVER)
        if self._clock() < event.starts_at:
            raise Refusal(NotStarted(event.starts_at))

    async def _begin(self, who: Caller, event: Event) -> SavedGame:
        terms = event.terms
        number = await entries.begun(self._db.read, event.id, who.id) + 1
        if number > terms.deals:
            raise Refusal(EventRefusal.ALL_PLAYED)
        await self._starts.admit(who, Kind.EVENT)
        deal = await self._deals.deal(event, number)

        async def enter(tx: Sql, saved: SavedGame) -> None:
            # It may have ended while the deal was made.
            self._check_running(await events.load(tx, event.id) or event)
            await entries.begin(tx, event.id, who.id, saved.id, number, deal.par)

        new = replace(
            self._starts.blank(who.id, Game.start(deal.deck, Rules(terms.draw))),
            kind=Kind.EVENT,
            difficulty=terms.difficulty,
            plan=deal.plan,
            ranked=True,
            deadline=event.ends_at,
            event=InEvent(event.id, terms.name, number, terms.deals, deal.par, event.by_count),
            by_last_score=not event.by_count,
        )
        return await self._games.begin(new, who.gives_up, enter)
