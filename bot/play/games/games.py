"""A game's life: begun, held while it changes, ended once. Every change is committed first."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import TypeAlias

from bot.play.dailies.days import Clock, closes_at
from bot.play.memory import Locks, Recent
from bot.play.refusals import NeedsConsent, NoGame
from bot.store import games
from bot.store.database import Database, Sql
from bot.store.errors import DamagedGame
from bot.store.games import Outcome, SavedGame
from bot.store.ranking import results
from bot.store.together import races
from engine.finish import can_finish, finishing_line
from engine.rules import Scoring

log = logging.getLogger(__name__)

Also: TypeAlias = Callable[[Sql, SavedGame], Awaitable[None]]
"""More to write in the same transaction."""

LONGEST_PAUSE = 120


class Games:
    """Locks are taken in one order: a race, then a player, then a game."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        # Replaying a long game on every tap would make it slower than a short one.
        self._open: Recent[int, SavedGame] = Recent(3000)
        self._ended: Recent[int, SavedGame] = Recent(100)  # apart, so they push out no open one
        self._game_lock = Locks()
        self.player_lock = Locks()
        self.changed_races: set[int] = set()

    @asynccontextmanager
    async def hold(self, game_id: int) -> AsyncIterator[SavedGame]:
        """The game as it stands, with nobody else changing it. Raises NoGame."""
        async with self._game_lock(game_id):
            saved = self._open.get(game_id) or self._ended.get(game_id) or await self._load(game_id)
            if not saved.outcome and saved.deadline and saved.deadline <= self._clock():
                saved = await self.save(await self.left(saved, Outcome.EXPIRED))
            yield saved

    async def get(self, game_id: int) -> SavedGame:
        async with self.hold(game_id) as saved:
            return saved

    async def current(self, player_id: int) -> SavedGame | None:
        """The player's unfinished game."""
        game_id = await games.open_id(self._db.read, player_id)
        saved = None if game_id is None else await self.get(game_id)
        return None if saved is None or saved.outcome else saved

    async def last_ended(self, player_id: int) -> SavedGame:
        game_id = await games.last_ended_id(self._db.read, player_id)
        if game_id is None:
            raise NoGame("You haven't finished a game yet. Win or resign one first.")
        return await self.get(game_id)

    async def check_consent(self, player_id: int, consent: int) -> None:
        """Raise NeedsConsent if a new game would end one that the player hasn't given up."""
        with suppress(NoGame):
            current = await self.current(player_id)
            if current is not None and current.id != consent:
                raise NeedsConsent(current)

    async def begin(self, new: SavedGame, consent: int = 0, also: Also | None = None) -> SavedGame:
        """Store a new game and end the one it replaces, together. Raises NeedsConsent."""
        async with AsyncExitStack() as held:
            old = None
            if new.player_id is not None:
                await held.enter_async_context(self.player_lock(new.player_id))
                if old_id := await games.open_id(self._db.read, new.player_id):
                    with suppress(NoGame):
                        old = await held.enter_async_context(self.hold(old_id))
            if old is not None and not old.outcome:
                if old.id != consent:
                    raise NeedsConsent(old)
                old = await self.left(old, Outcome.REPLACED)
            else:
                old = None
            async with self._db.transaction() as tx:
                if old is not None:
                    await _write(tx, old)
                new = await games.add(tx, new)
                if also is not None:
                    await also(tx, new)
            if old is not None:
                self._remember(old)
            return self._remember(new)

    async def save(self, saved: SavedGame, also: Also | None = None) -> SavedGame:
        """Commit a change to an open game that the caller holds."""
        if saved.game.position.won and not saved.outcome:
            saved = replace(saved, outcome=Outcome.WON, ended_at=self._clock())
        # Whatever becomes of the write, the database knows best.
        self._open.drop(saved.id)
        if saved.outcome or also:
            async with self._db.transaction() as tx:
                await _write(tx, saved)
                if also is not None:
                    await also(tx, saved)
        else:
            await games.save(self._db, saved)
        return self._remember(saved)

    async def keep_plan(self, game_id: int, plan: str) -> None:
        async with self.hold(game_id) as saved:
            await games.keep_plan(self._db, game_id, plan)
            self._keep(replace(saved, plan=plan))

    def seconds_at(self, saved: SavedGame, now: float) -> float:
        """The game's clock, were it tapped at `now`."""
        if saved.game.rules.scoring is Scoring.RELAXED:
            return 0
        if saved.is_race:
            return max(now - saved.started_at, 0)
        return saved.seconds + min(max(now - saved.tapped_at, 0), LONGEST_PAUSE)

    async def left(self, saved: SavedGame, outcome: Outcome) -> SavedGame:
        """The game as it ends when left, not yet saved. One that Finish would win is won."""
        now = min(self._clock(), saved.deadline or float("inf"))
        game, seconds = saved.game, saved.seconds
        if saved.is_race:
            seconds = self.seconds_at(saved, now)
        out_of_time = saved.is_race and outcome is Outcome.EXPIRED
        if not out_of_time and can_finish(game.position):
            line = await asyncio.to_thread(finishing_line, game.position)
            if line:
                game, outcome, seconds = game.tap(line), Outcome.WON, self.seconds_at(saved, now)
        return replace(saved, game=game, seconds=seconds, outcome=outcome, ended_at=now)

    async def is_secret(self, saved: SavedGame) -> bool:
        """Whether anyone may still be playing these cards for a result."""
        if not saved.outcome:
            return True
        if saved.race_id is not None:
            race = await races.load(self._db.read, saved.race_id)
            return race is not None and not race.is_over
        return saved.day is not None and self._clock() < closes_at(saved.day)

    async def expire(self) -> None:
        """End the games whose deadline has passed."""
        for game_id in await games.overdue(self._db.read, self._clock()):
            with suppress(NoGame):
                await self.get(game_id)

    def forget(self) -> None:
        """Drop the cache, after rows were deleted."""
        self._open.clear()
        self._ended.clear()

    def _remember(self, saved: SavedGame) -> SavedGame:
        if saved.is_race and saved.race_id is not None:
            self.changed_races.add(saved.race_id)
        return self._keep(saved)

    def _keep(self, saved: SavedGame) -> SavedGame:
        self._open.drop(saved.id)
        return (self._ended if saved.outcome else self._open).put(saved.id, saved)

    async def _load(self, game_id: int) -> SavedGame:
        try:
            saved = await games.load(self._db.read, game_id)
        except DamagedGame as error:
            log.error("Game %d is damaged and has been set aside: %s", game_id, error.__cause__)
            async with self._db.transaction() as tx:
                await games.set_aside(tx, game_id, self._clock())
            raise NoGame(
                "That game's save is damaged, so I have set it aside. "
                "Your other games and results are safe, and you can start a new one."
            ) from None
        if saved is None:
            raise NoGame("That game no longer exists.")
        return self._keep(saved)


async def _write(tx: Sql, saved: SavedGame) -> None:
    await games.update(tx, saved)
    # Passing over a deal without touching it is no loss, unless it cost a buy-in or an attempt.
    counts = saved.version or saved.is_contest or saved.game.rules.scoring is Scoring.VEGAS
    if saved.outcome and not saved.is_coop and (counts or saved.outcome is not Outcome.REPLACED):
        await results.record(tx, saved)
