"""Looking back at a finished game: who may, what they get, and whether it is private."""

import asyncio
from typing import NamedTuple

from bot.play.accounts.players import Caller, Players
from bot.play.games.advice import Adviser
from bot.play.games.games import Games
from bot.play.games.refusals import WhyNot
from bot.play.games.summary import Summary
from bot.play.refusals import NoGame, Refusal
from bot.store import games
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.workers.jobs import Animator
from engine.choices import Offer, offer_of
from engine.game import Game
from engine.solver import Verdict
from engine.solver.review import Review
from engine.view import View, view_of


class Subject(NamedTuple):
    """The game that is looked at."""

    game: Summary
    secret: bool  # others may still play its cards, so only its player may see this
    older: bool  # the player's last game has no move to show, so this is an earlier one


class LastWin(NamedTuple):
    """The last position that is proved winnable."""

    moves: int
    view: View
    played: Offer | None  # None if the game ended there
    better: Offer | None


class Reviewed(NamedTuple):
    subject: Subject
    deal: Verdict = Verdict.WIN
    last_win: LastWin | None = None
    first_loss: int | None = None  # the fewest moves after which it is proved lost


class Replay(NamedTuple):
    subject: Subject
    player: str | None  # None for a co-op team
    animation: bytes


class Reviews:
    """A `game_id` of 0 means the player's last finished game."""

    def __init__(self, db: Database, games: Games, players: Players, adviser: Adviser) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._adviser = adviser

    async def review(self, who: Caller, game_id: int) -> Reviewed:
        saved, subject = await self._finished(who, game_id)
        if saved.player_id not in (who.id, None):
            raise NoGame(WhyNot.NOT_YOURS)
        if saved.game.position.won:
            return Reviewed(subject)
        found = await self._adviser.last_win(who.id, saved)
        if found.plan:
            await self._games.keep_plan(saved.id, found.plan)  # for playing on from there
        last_win = await asyncio.to_thread(_last_win, saved.game, found)
        return Reviewed(subject, found.deal, last_win, found.first_loss)

    async def replay(self, who: Caller, game_id: int, draw: Animator) -> Replay:
        """`draw` runs in a worker, and is given only what the game showed."""
        saved, subject = await self._finished(who, game_id)
        if not saved.game.moves:
            raise Refusal(WhyNot.NO_MOVES_TO_REPLAY)
        animation = await self._adviser.replay(who.id, saved, draw)
        player = await self._players.find(saved.player_id) if saved.player_id else None
        return Replay(subject, player.name if player else None, animation)

    async def _finished(self, who: Caller, game_id: int) -> tuple[SavedGame, Subject]:
        older = False
        if not game_id:
            game_id = await games.last_ended_id(self._db.read, who.id, with_moves=True) or 0
            if not game_id:
                raise NoGame(WhyNot.NONE_FINISHED)
            older = game_id != await games.last_ended_id(self._db.read, who.id, with_moves=False)
        saved = await self._games.get(game_id)
        secret = await self._games.is_secret(saved)
        if secret and saved.player_id not in (who.id, None):
            raise NoGame(WhyNot.NOT_YOURS)
        if not saved.outcome:
            raise Refusal(WhyNot.NOT_OVER)
        await self._games.check_unsealed(saved)
        return saved, Subject(self._games.summary(saved), secret, older)


def _last_win(game: Game, found: Review) -> LastWin | None:
    if found.last_win is None:
        return None
    position, rest = game.up_to(found.last_win).position, game.all_moves()[found.last_win :]
    return LastWin(
        found.last_win,
        view_of(position),
        offer_of(position, rest[0]) if rest else None,
        None if found.better is None else offer_of(position, found.better),
    )
