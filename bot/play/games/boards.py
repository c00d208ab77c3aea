"""A table is a game together with all that its message says about it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.play.accounts.players import Players
from bot.play.dailies.days import Clock
from bot.play.games.games import Games
from bot.play.games.verbs import Tap
from bot.play.refusals import NoGame
from bot.play.together.coops import Coops, Turn, turn_at
from bot.store.accounts import players
from bot.store.accounts.players import Player
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.ranking import results
from bot.store.ranking.periods import day_of
from bot.store.together.coops import Coop
from engine.cards import Card
from engine.solver.hints import Hint

_NOBODY = Player(0, "A former player")


@dataclass(frozen=True, slots=True)
class Table:
    saved: SavedGame
    owner: Player  # whose settings apply: in co-op, the starter's
    note: str = ""  # what just happened
    deed: tuple[str, str] | None = None  # in co-op: who did what, if it was no move
    moved: tuple[Card, ...] = ()
    hint: Hint | None = None
    next_hint: int = 0
    lost: bool = False  # the solver was asked, and found no way to win
    question: Tap | None = None  # waits for a yes
    menu: bool = False
    secret: bool = True  # the deal may not be given away yet
    coop: Coop | None = None
    turn: Turn | None = None
    rival: tuple[str, SavedGame] | None = None
    streak: int = 0


class Tables:
    def __init__(
        self, db: Database, games: Games, players: Players, coops: Coops, clock: Clock
    ) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._coops = coops
        self._clock = clock

    async def lay(self, saved: SavedGame, note: str = "", **extras: Any) -> Table:
        """Call this holding no game, as it may look at another."""
        owner_id = saved.player_id
        if saved.is_coop:
            coop = extras["coop"] = await self._coops.of(saved)
            extras["turn"], owner_id = turn_at(coop, self._clock()), coop.starter_id
        owner = (await self._players.find(owner_id) if owner_id else None) or _NOBODY
        if saved.outcome:
            extras["secret"] = await self._games.is_secret(saved)
            if saved.ranked and saved.day is not None:
                today = day_of(self._clock())
                extras["streak"], _ = await results.streak(self._db.read, owner.id, today)
            if saved.rival_id is not None:
                with suppress(NoGame):
                    extras["rival"] = await self._named(await self._games.get(saved.rival_id))
        return Table(saved, owner, note, **extras)

    async def _named(self, rival: SavedGame) -> tuple[str, SavedGame]:
        if rival.player_id is None:
            return "The co-op team", rival
        names = await players.names(self._db.read, None, [rival.player_id])
        return names.get(rival.player_id, _NOBODY.name), rival
