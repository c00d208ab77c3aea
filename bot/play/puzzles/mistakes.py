"""Making puzzles from a player's own mistakes, while they answer others."""

from contextlib import suppress
from dataclasses import dataclass, field

from bot.play.allowances import Allowances, Cost
from bot.play.games.dealer import Dealer
from bot.play.games.games import Games
from bot.play.refusals import NoGame, SlowDown
from bot.store import puzzles
from bot.store.database import Database

_LATEST_GAMES = 30


@dataclass(eq=False, repr=False)
class Mistakes:
    _db: Database
    _games: Games
    _dealer: Dealer
    _allowances: Allowances
    _queue: dict[int, None] = field(default_factory=dict, init=False)  # players, in order

    @property
    def wanted(self) -> bool:
        return bool(self._queue)

    def ask_for(self, player_id: int) -> None:
        self._queue[player_id] = None

    async def search(self) -> None:
        """Search the games of each player who has asked, as far as their allowance goes."""
        while self._queue:
            del self._queue[player_id := next(iter(self._queue))]
            with suppress(SlowDown):
                await self._find_one(player_id)

    async def _find_one(self, player_id: int) -> None:
        sql = self._db.reports
        for game_id in await puzzles.games_to_search(sql, player_id, _LATEST_GAMES):
            if await puzzles.next_mistake(sql, player_id):
                return
            with suppress(NoGame):
                saved = await self._games.get(game_id)
                if not await self._games.is_secret(saved):
                    self._allowances.take(player_id, Cost.MISTAKES)
                    found = await self._dealer.puzzles_in(saved.game)
                    await puzzles.add_mistakes(self._db, game_id, found)
