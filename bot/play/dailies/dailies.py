"""The daily challenge: one secret deal for everyone, and one ranked attempt each."""

import hmac
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from bot.facts.clock import Clock, closes_at, day_of
from bot.facts.games import Kind
from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.dailies.days import check_day
from bot.play.dailies.deals import DailyDeals
from bot.play.dailies.refusals import DailyRefusal
from bot.play.games.boards import Board, Boards
from bot.play.games.games import Games
from bot.play.games.news import Dealt, News, Notice, StreakEnded
from bot.play.games.starts import Starts
from bot.play.refusals import NoGame, Refusal
from bot.store import dailies
from bot.store.database import Database, Sql
from bot.store.games import SavedGame
from bot.store.ranking import results
from engine.game import Game
from engine.rules import Rules

# Finding a deal that the coach wins takes a worker some seconds.
_SECONDS_FOR_A_NEW_DEAL = 15


@dataclass(eq=False, repr=False)
class Dailies:
    _db: Database
    _games: Games
    _players: Players
    _starts: Starts
    _boards: Boards
    _deals: DailyDeals
    _allowances: Allowances
    _clock: Clock

    async def open(self, who: Caller, draw: int, day: date, again: bool = False) -> Board:
        """Open a daily: the player's unfinished game, today's result, or a new game.

        With `again`, a finished attempt gives way to practice. Raises NeedsConsent.
        """
        rules = Rules(draw)
        check_day(day, day_of(self._clock()))
        async with self._players.lock(who.id):
            greeting = await self._boards.greeting(who.id)
            saved = await self._unfinished(who, day, draw)
            if saved is None and not again:
                saved = await self._todays_result(who, day, draw)
            if saved is None:
                saved = await self._begin(who, rules, day)
            await self._players.enter(who)
            saved = await self._games.bring_back(saved)
        news: list[News] = []
        if not saved.version:
            standing = Notice.RANKED_ATTEMPT if saved.ranked else Notice.PRACTICE
            news = [Dealt(saved.difficulty), standing, *greeting]
            ended = saved.ranked and await results.ended_streak(self._db.read, who.id, day)
            news += [StreakEnded(ended)] if ended > 1 else []
        return await self._boards.put_in_play(saved, *news, server_id=who.server_id)

    async def share(self, who: Caller, game_id: int) -> Board:
        """Give the result of the player's own ranked daily, to be shared."""
        saved = await self._games.get(game_id)
        if saved.player_id != who.id or not (saved.outcome and saved.ranked and saved.day):
            raise Refusal(DailyRefusal.NOT_YOURS_TO_SHARE)
        await self._players.enter(who)
        return await self._boards.of(saved, server_id=who.server_id)

    async def _unfinished(self, who: Caller, day: date, draw: int) -> SavedGame | None:
        for saved in await self._games.open_games(who.id):
            if (saved.kind, saved.day, saved.game.rules.draw) == (Kind.DAILY, day, draw):
                return saved
        return None

    async def _todays_result(self, who: Caller, day: date, draw: int) -> SavedGame | None:
        if day != day_of(self._clock()):
            return None
        if game_id := await results.ranked_daily_id(self._db.read, who.id, day, draw):
            with suppress(NoGame):  # a damaged result must not stand in the way of practice
                return await self._games.get(game_id)
        return None

    async def _begin(self, who: Caller, rules: Rules, day: date) -> SavedGame:
        await self._starts.admit(who, Kind.DAILY)
        if day < day_of(self._clock()) and not await self._deals.exists(day, rules.draw):
            self._allowances.charge(who.id, Cost.DEAL, _SECONDS_FOR_A_NEW_DEAL)
        daily = await self._deals.get(day, rules.draw)
        mark = hmac.digest(daily.secret, str(who.id).encode(), "sha256")
        # The marks are deleted at midnight. So the clock is read last, and in case it was set
        # back since, a result counts as a mark.
        sql = self._db.read
        played = await results.ranked_daily_id(sql, who.id, day, rules.draw)
        spent = played or await dailies.is_spent(sql, day, mark)
        ranked = not spent and day == day_of(self._clock())

        async def spend(tx: Sql, _: SavedGame) -> None:
            await dailies.spend(tx, day, mark)

        new = replace(
            self._starts.blank(who.id, Game.start(daily.deck, rules)),
            kind=Kind.DAILY,
            difficulty=daily.difficulty,
            plan=daily.plan,
            day=day,
            par=daily.par,
            ranked=ranked,
            deadline=closes_at(day) if ranked else None,
        )
        return await self._games.begin(new, who.gives_up, spend if ranked else None)
