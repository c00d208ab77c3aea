"""Looking back at a finished game: who may, what they get, and whether it is private."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from bot.play.accounts.players import Caller, Players
from bot.play.games.advice import Adviser
from bot.play.games.findings import Findings, findings_of
from bot.play.games.games import Games
from bot.play.games.refusals import GameRefusal
from bot.play.games.summary import Summary
from bot.play.refusals import NoGame, Refusal
from bot.store import games
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.ranking import accuracy
from bot.workers.jobs import Animator

# Long enough to step through a review. After that, one that ran out of time gets another try.
_KEPT_SECONDS = 600


class Subject(NamedTuple):
    """The game that is looked at."""

    game: Summary
    secret: bool  # others may still play its cards, so only its player may see this
    older: bool  # the player's last game has no move to show, so this is an earlier one


class Reviewed(NamedTuple):
    subject: Subject
    findings: Findings
    par: int | None


class Replay(NamedTuple):
    subject: Subject
    player: str | None  # None for a co-op team
    animation: bytes


@dataclass(eq=False, repr=False)
class Reviews:
    """Reviews and replays of finished games. A `game_id` of 0 means the player's last one."""

    _db: Database
    _games: Games
    _players: Players
    _adviser: Adviser
    # By game, so that stepping through a review asks no worker.
    _findings: TTLCache[int, Findings] = field(
        default_factory=lambda: TTLCache(200, _KEPT_SECONDS), init=False
    )

    async def review(self, who: Caller, game_id: int) -> Reviewed:
        saved, subject = await self._finished(who, game_id)
        if saved.player_id not in (who.id, None):
            raise NoGame(GameRefusal.NOT_YOURS)
        findings = self._findings.get(saved.id)
        if findings is None:
            solved, analysis = await self._adviser.analysis(who.id, saved)
            if solved is not None and solved.plan:
                await self._games.keep_plan(saved.id, solved.plan)  # for playing on from there
            await accuracy.keep(self._db, saved.id, analysis.marks)
            findings = await asyncio.to_thread(findings_of, saved.game, solved, analysis)
            self._findings[saved.id] = findings
        par = subject.game.event.par if subject.game.event else saved.par
        return Reviewed(subject, findings, par)

    async def replay(self, who: Caller, game_id: int, draw: Animator) -> Replay:
        """Animate a finished game. `draw` runs in a worker, and gets only what the game showed."""
        saved, subject = await self._finished(who, game_id)
        player = await self._players.find(saved.player_id) if saved.player_id else None
        if player and player.private_boards and player.id != who.id:
            raise Refusal(GameRefusal.PRIVATE_REPLAY)
        if not saved.game.moves:
            raise Refusal(GameRefusal.NO_MOVES_TO_REPLAY)
        animation = await self._adviser.replay(who.id, saved, draw)
        return Replay(subject, player.name if player else None, animation)

    async def _finished(self, who: Caller, game_id: int) -> tuple[SavedGame, Subject]:
        older = False
        if not game_id:
            game_id = await games.last_ended_id(self._db.read, who.id, with_moves=True) or 0
            if not game_id:
                raise NoGame(GameRefusal.NONE_FINISHED)
            older = game_id != await games.last_ended_id(self._db.read, who.id, with_moves=False)
        saved = await self._games.get(game_id)
        secret = await self._games.is_secret(saved)
        if secret and saved.player_id not in (who.id, None):
            raise NoGame(GameRefusal.NOT_YOURS)
        if not saved.outcome:
            raise Refusal(GameRefusal.NOT_OVER)
        await self._games.check_unsealed(saved)
        return saved, Subject(self._games.summary(saved), secret, older)
