"""A game's life: begun, held while it changes, set waiting, ended once. Commits come first."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace

from cachetools import LRUCache

from bot.facts.clock import Clock
from bot.facts.games import Kind, Outcome
from bot.play.changes import Changes, GameChanged
from bot.play.games.breaks import Breaks
from bot.play.games.policy import ExtraWrite, Policy
from bot.play.games.refusals import GameRefusal, NeedsConsent
from bot.play.games.summary import Summary
from bot.play.locks import Locks
from bot.play.refusals import NoGame
from bot.store import games
from bot.store.database import Database
from bot.store.errors import DamagedGame
from bot.store.games import SavedGame
from bot.store.ranking import results
from engine.finish import can_finish, finishing_line
from engine.rules import Scoring

log = logging.getLogger(__name__)

LONGEST_PAUSE = 120


@dataclass(eq=False, repr=False)
class Games:
    """Loads, caches and saves games. They hold every card, and so stay inside `bot.play`.

    Whoever calls `begin`, `bring_back` or `hold_open` holds that player's lock, so only one task
    ever holds several games of theirs.
    """

    _db: Database
    _policies: Mapping[Kind, Policy]
    _changes: Changes
    _clock: Clock
    # Replaying a long game on every tap would make it slower than a short one.
    _open: LRUCache[int, SavedGame] = field(default_factory=lambda: LRUCache(3000), init=False)
    # Apart, to push out no open one.
    _ended: LRUCache[int, SavedGame] = field(default_factory=lambda: LRUCache(100), init=False)
    _lock: Locks = field(default_factory=Locks, init=False)
    _breaks: Breaks = field(default_factory=Breaks, init=False)
    _times_forgotten: int = field(default=0, init=False)

    def policy(self, saved: SavedGame) -> Policy:
        return self._policies[saved.kind]

    @asynccontextmanager
    async def hold(self, game_id: int) -> AsyncIterator[SavedGame]:
        """Load a game and lock it against other changes. Raises NoGame."""
        async with self._lock(game_id):
            saved = self._kept(game_id) or await self._load(game_id)
            if self._is_overdue(saved):
                saved = await self.save(saved, await self.ended(saved, Outcome.EXPIRED))
            yield saved

    async def get(self, game_id: int) -> SavedGame:
        saved = None if self._lock.in_use(game_id) else self._kept(game_id)
        if saved is not None and not self._is_overdue(saved):
            return saved
        async with self.hold(game_id) as saved:
            return saved

    @asynccontextmanager
    async def hold_open(self, player_id: int) -> AsyncIterator[list[SavedGame]]:
        """Lock a player's undamaged open games: the one in play first, then the last to wait."""
        async with AsyncExitStack() as held:
            found = []
            for game_id in await games.open_ids(self._db.read, player_id):
                with suppress(NoGame):
                    found.append(await held.enter_async_context(self.hold(game_id)))
            yield [saved for saved in found if not saved.outcome]

    async def open_games(self, player_id: int) -> list[SavedGame]:
        """List open games as `hold_open` orders them. Raises NoGame once for a damaged one."""
        found = [await self.get(n) for n in await games.open_ids(self._db.read, player_id)]
        return [saved for saved in found if not saved.outcome]

    async def current(self, player_id: int) -> SavedGame | None:
        """The game in play."""
        return next((one for one in await self.open_games(player_id) if not one.waiting), None)

    async def check_consent(self, player_id: int, kind: Kind, gives_up: int) -> None:
        """Raise NeedsConsent if a new game would end one other than `gives_up`."""
        async with self.hold_open(player_id) as others:
            self._replaced_by(kind, others, gives_up)

    async def begin(
        self, new: SavedGame, gives_up: int = 0, extra: ExtraWrite | None = None
    ) -> SavedGame:
        """Put a new game in play. One of its kind ends, any other waits. Raises NeedsConsent."""
        if new.player_id is None:
            return await self._write([], extra, new)
        async with self.hold_open(new.player_id) as others:
            old = self._replaced_by(new.kind, others, gives_up)
            changed = self._set_waiting([other for other in others if other is not old])
            if old is not None:
                changed.append((old, await self.ended(old, Outcome.REPLACED)))
            return await self._write(changed, extra, new)

    async def bring_back(self, saved: SavedGame) -> SavedGame:
        """Put a waiting game in play, in place of the one that is."""
        if saved.player_id is None or not saved.waiting:
            return saved
        async with self.hold_open(saved.player_id) as others:
            # It may have just ended, or come back already.
            waits = [other for other in others if other.id == saved.id and other.waiting]
            back = [(old, replace(old, waiting=0, tapped_at=self._clock())) for old in waits]
            if back:
                await self._write([*self._set_waiting(others), *back])
        return await self.get(saved.id)

    async def save(
        self, old: SavedGame, new: SavedGame, extra: ExtraWrite | None = None
    ) -> SavedGame:
        """Commit a change to an open game that the caller holds."""
        if new.game.position.won and not new.outcome:
            new = replace(new, outcome=Outcome.WON, ended_at=self._clock())
        if new.outcome or extra:
            await self._write([(old, new)], extra)
        else:
            self._open.pop(old.id, None)
            await games.save(self._db, new, old)
            self._committed(new)
        return new

    async def last_receipt(self, game_id: int) -> tuple[str, int]:
        """Find the last receipt saved with a game, and the version that its tap left.

        Raises NoGame.
        """
        version, _, receipt = (await self.get(game_id)).last_ask.partition(" ")
        return receipt, int(version) if version.isdecimal() else 0

    async def keep_plan(self, game_id: int, plan: str) -> None:
        """Store a winning line for an ended game."""
        async with self.hold(game_id):
            await games.keep_plan(self._db, game_id, plan)
            self._ended.pop(game_id, None)

    def seconds_at(self, saved: SavedGame, now: float) -> float:
        """The game's clock, were it tapped at `now`. It starts at the first move."""
        if saved.game.rules.scoring is Scoring.RELAXED:
            return 0
        if self.policy(saved).on_real_time(saved):
            return max(now - saved.started_at, 0)
        if saved.waiting or not saved.version:
            return saved.seconds
        return saved.seconds + min(self._breaks.present_for(saved, now), LONGEST_PAUSE)

    async def set_away(self, game_id: int, away: bool) -> None:
        """Stop a game's clock until its next tap, or start it again. Raises NoGame.

        A race's clock runs on, and so does one that a channel shares.
        """
        saved = await self.get(game_id)
        if not self.policy(saved).shared:
            (self._breaks.begin if away else self._breaks.end)(saved, self._clock())

    def running_clock(self, saved: SavedGame) -> tuple[float, float]:
        """The game's clock now, and how many seconds it would still run with no tap."""
        if saved.outcome:
            return saved.seconds, 0
        seconds = self.seconds_at(saved, self._clock())
        return seconds, max(self.seconds_at(saved, saved.deadline or float("inf")) - seconds, 0)

    async def ended(self, saved: SavedGame, outcome: Outcome) -> SavedGame:
        """End a game that was left, without saving it. One that Finish would win is won."""
        now = min(self._clock(), saved.deadline or float("inf"))
        real_time = self.policy(saved).on_real_time(saved)
        game, seconds = saved.game, self.seconds_at(saved, now) if real_time else saved.seconds
        if not (real_time and outcome is Outcome.EXPIRED) and can_finish(game.position):
            line = await asyncio.to_thread(finishing_line, game.position)
            if line:
                game, outcome, seconds = game.tap(line), Outcome.WON, self.seconds_at(saved, now)
        return replace(saved, game=game, seconds=seconds, outcome=outcome, ended_at=now)

    async def is_secret(self, saved: SavedGame) -> bool:
        """Whether anyone may still be playing these cards for a result."""
        return not saved.outcome or await self.policy(saved).secrecy(saved) is not None

    async def check_unsealed(self, saved: SavedGame) -> None:
        """Raise a Refusal if it is too soon to review, replay or play on from this game."""
        policy = self.policy(saved)
        if policy.sealed_while_secret and (too_soon := await policy.secrecy(saved)):
            raise too_soon

    def is_contest(self, saved: SavedGame) -> bool:
        return saved.ranked and self.policy(saved).same_cards_for_many

    def summary(self, saved: SavedGame) -> Summary:
        game, score = saved.game, saved.score
        return Summary(
            id=saved.id,
            version=saved.version,
            kind=saved.kind,
            rules=game.rules,
            player_id=saved.player_id,
            difficulty=saved.difficulty,
            easy_unasked=saved.easy_unasked,
            ranked=saved.ranked,
            contest=self.is_contest(saved),
            day=saved.day,
            race_id=saved.race_id,
            deadline=saved.deadline,
            score=score,
            time_bonus=score - game.position.score,
            moves=game.moves,
            home=game.position.home,
            undos=saved.undos,
            seconds=saved.seconds,
            assisted=saved.assisted and game.rules.scoring is not Scoring.RELAXED,
            outcome=saved.outcome,
            ended_at=saved.ended_at,
            taps=game.taps,
            event=saved.event,
            own=saved.count,
            par=saved.par,
        )

    async def expire(self) -> None:
        """End the games whose deadline has passed."""
        for game_id in await games.overdue(self._db.read, self._clock()):
            with suppress(NoGame):
                await self.get(game_id)

    def forget(self) -> None:
        """Drop the cache, after rows were deleted."""
        self._times_forgotten += 1
        self._open.clear()
        self._ended.clear()

    def _replaced_by(self, kind: Kind, others: list[SavedGame], gives_up: int) -> SavedGame | None:
        old = next((other for other in others if other.kind is kind), None)
        if old is not None and old.id != gives_up:
            raise NeedsConsent(self.summary(old), can_finish(old.game.position))
        return old

    def _set_waiting(self, others: list[SavedGame]) -> list[tuple[SavedGame, SavedGame]]:
        """Set the game in play waiting, and return it as a (before, after) pair in a list."""
        now, last = self._clock(), max((other.waiting for other in others), default=0)
        return [
            (old, replace(old, waiting=last + 1, seconds=self.seconds_at(old, now)))
            for old in others
            if not old.waiting
        ]

    async def _write(
        self,
        changed: Sequence[tuple[SavedGame, SavedGame]],
        extra: ExtraWrite | None = None,
        added: SavedGame | None = None,
    ) -> SavedGame:
        """Commit games, each given as read and as changed, and then a new one.

        The last of them all is given to `extra`, and returned.
        """
        for old, _ in changed:
            self._open.pop(old.id, None)  # if the write fails, the database knows best
        written = [new for _, new in changed]
        async with self._db.transaction(brief=True) as tx:
            for old, new in changed:
                await games.update(tx, new, old)
                if self._has_result(new):
                    await results.record(tx, new, self.policy(new).leaderboard(new))
                    await self.policy(new).record_result(tx, new)
            if added is not None:
                written.append(await games.add(tx, added))
            if extra is not None:
                await extra(tx, written[-1])
        for saved in written:
            self._committed(saved)
        return written[-1]

    def _has_result(self, saved: SavedGame) -> bool:
        policy = self.policy(saved)
        if not saved.outcome or policy.shared or not policy.has_result:
            return False
        # Passing over a deal without touching it is no loss, unless it cost a buy-in or an attempt.
        passed_over = saved.outcome is Outcome.REPLACED and not saved.version
        vegas = saved.game.rules.scoring is Scoring.VEGAS
        return not passed_over or vegas or self.is_contest(saved)

    def _committed(self, saved: SavedGame) -> None:
        self._keep(saved)
        self._changes.announce(
            GameChanged(
                saved.id, saved.kind, saved.player_id, saved.race_id, saved.version, saved.outcome
            )
        )

    def _is_overdue(self, saved: SavedGame) -> bool:
        return not saved.outcome and saved.deadline is not None and saved.deadline <= self._clock()

    def _kept(self, game_id: int) -> SavedGame | None:
        return self._open.get(game_id) or self._ended.get(game_id)

    def _keep(self, saved: SavedGame) -> SavedGame:
        (self._ended if saved.outcome else self._open)[saved.id] = saved
        return saved

    async def _load(self, game_id: int) -> SavedGame:
        forgotten = self._times_forgotten
        try:
            saved = await games.load(self._db.read, game_id)
        except DamagedGame as error:
            log.error("Game %d is damaged and has been set aside: %s", game_id, error.__cause__)
            async with self._db.transaction() as tx:
                await games.set_aside(tx, game_id, self._clock())
            raise NoGame(GameRefusal.DAMAGED) from None
        if saved is None:
            raise NoGame(GameRefusal.GONE)
        if forgotten != self._times_forgotten:  # it may have been erased while it was replayed
            return await self._load(game_id)
        return self._keep(saved)
