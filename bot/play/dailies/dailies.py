"""The daily challenge: one secret deal for everyone, and one ranked attempt each."""

import hmac
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.dailies.days import Clock, check_day, closes_at, difficulty_on
from bot.play.dailies.refusals import WhyNot
from bot.play.games.boards import Board, Boards
from bot.play.games.dealer import Dealer
from bot.play.games.games import Games
from bot.play.games.news import Dealt, News, Notice
from bot.play.games.starts import Starts
from bot.play.games.summary import Summary
from bot.play.locks import Locks
from bot.play.refusals import NoGame, Refusal
from bot.store import dailies
from bot.store.dailies import Daily
from bot.store.database import Database, Sql
from bot.store.games import Kind, SavedGame
from bot.store.ranking import results
from bot.store.ranking.periods import ONE_DAY, day_of
from engine.game import Game
from engine.rules import Rules


class Shared(NamedTuple):
    """A daily's result for everyone to see: figures only, and not one card."""

    game: Summary
    streak: int


class Dailies:
    def __init__(
        self,
        db: Database,
        games: Games,
        players: Players,
        starts: Starts,
        boards: Boards,
        dealer: Dealer,
        allowances: Allowances,
        clock: Clock,
    ) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._starts = starts
        self._boards = boards
        self._dealer = dealer
        self._allowances = allowances
        self._clock = clock
        self._deal_lock = Locks()

    async def open(self, who: Caller, draw: int, day: date, again: bool = False) -> Board:
        """The player's game at a daily: the one they are in, today's result, or a new one.

        With `again`, a finished attempt gives way to practice. Raises NeedsConsent.
        """
        rules = Rules(draw)
        check_day(day, day_of(self._clock()))
        async with self._players.lock(who.id):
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
            news = [Dealt(saved.difficulty), standing]
        return await self._boards.put_in_play(saved, *news)

    async def share(self, who: Caller, game_id: int) -> Shared:
        saved = await self._games.get(game_id)
        if saved.player_id != who.id or not (saved.outcome and saved.ranked and saved.day):
            raise Refusal(WhyNot.NOT_YOURS_TO_SHARE)
        self._allowances.take(who.id, Cost.SHARE)
        await self._players.enter(who)
        today = day_of(self._clock())
        streak, _ = await results.streak(self._db.read, who.id, today)
        # The streak is today's, so it would mislead beside an old result.
        return Shared(self._games.summary(saved), streak if saved.day >= today - ONE_DAY else 0)

    async def deal_for(self, day: date, draw: int) -> Daily:
        """Shuffled when it is first asked for, and stored before anyone sees it."""
        async with self._deal_lock((day, draw)):
            daily = await dailies.load(self._db.read, day, draw)
            if daily is None:
                grade = difficulty_on(day)
                deal = await self._dealer.deal(Rules(draw), grade)
                daily = Daily(day, draw, deal.deck, deal.plan, grade, secrets.token_bytes(32))
                async with self._db.transaction() as tx:
                    await dailies.add(tx, daily)
            return daily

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
        daily = await self.deal_for(day, rules.draw)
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
            ranked=ranked,
            deadline=closes_at(day) if ranked else None,
        )
        return await self._games.begin(new, who.gives_up, spend if ranked else None)
