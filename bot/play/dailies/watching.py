"""Watching other players' games of a daily that one has finished."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.facts.ranking import Leaderboard, Period, Query
from bot.play.accounts.players import Caller, Players
from bot.play.dailies.refusals import DailyRefusal
from bot.play.games.advice import Adviser
from bot.play.games.games import Games
from bot.play.games.refusals import GameRefusal
from bot.play.games.summary import Summary
from bot.play.ranking.leaderboards import LeaderboardPage, Ranking
from bot.play.refusals import Refusal
from bot.store.accounts import players
from bot.store.database import Database
from bot.store.ranking import results
from bot.store.ranking.turnout import DayBoard
from bot.workers.jobs import Animator


class Watched(NamedTuple):
    player: str
    game: Summary
    moves: list[str]  # as they are typed
    animation: bytes | None


@dataclass(eq=False, repr=False)
class Watching:
    """Both calls raise a Refusal unless the caller's own ranked attempt at that daily is over."""

    _db: Database
    _games: Games
    _players: Players
    _ranking: Ranking
    _adviser: Adviser

    async def players(self, who: Caller, day: date, draw: int, number: int) -> LeaderboardPage:
        """List a page of those whose games the caller can ask for."""
        server_id = await self._admit(who, day, draw)
        query = Query(Leaderboard.DAY, Period.ALL, draw, day)
        return await self._ranking.page(server_id, query, number=number)

    async def game(
        self, who: Caller, day: date, draw: int, player_id: int, animator: Animator | None
    ) -> Watched:
        """Show a game that is on the leaderboard of the caller's server."""
        sql, server_id = self._db.read, await self._admit(who, day, draw)
        game_id = await DayBoard(sql, server_id, day, draw).game_of(player_id)
        player = await self._players.find(player_id) if game_id else None
        if game_id is None or player is None:
            raise Refusal(DailyRefusal.NOT_ON_THIS_BOARD)
        if player.private_boards and player_id != who.id:
            raise Refusal(GameRefusal.PRIVATE_REPLAY)
        saved = await self._games.get(game_id)
        if not saved.game.moves:
            raise Refusal(GameRefusal.NO_MOVES_TO_REPLAY)
        name = (await players.names(sql, server_id, [player_id])).get(player_id, player.name)
        summary = self._games.summary(saved)
        if animator is None:
            return Watched(name, summary, [*map(str, saved.game.all_moves())], None)
        return Watched(name, summary, [], await self._adviser.replay(who.id, saved, animator))

    async def _admit(self, who: Caller, day: date, draw: int) -> int:
        """Check that the caller may watch, and return their server."""
        if who.server_id is None:
            raise Refusal(DailyRefusal.NOT_ON_THIS_BOARD)
        if not await results.ranked_daily_id(self._db.read, who.id, day, draw):
            raise Refusal(DailyRefusal.FINISH_BEFORE_WATCHING)
        return who.server_id
