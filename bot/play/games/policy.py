"""What differs between kinds of game. `Policy` has a free game's rules; other kinds override."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeAlias

from bot.facts.ranking import Leaderboard
from bot.play.accounts.players import Caller
from bot.play.games.news import News, WrongMove
from bot.play.games.refusals import GameRefusal
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import NoGame, Refusal
from bot.play.together.turns import Team
from bot.store.database import Sql
from bot.store.games import SavedGame
from engine.moves import Move

ExtraWrite: TypeAlias = Callable[[Sql, SavedGame], Awaitable[None]]
"""More to write in the same transaction as a game."""


class MoveEffects(NamedTuple):
    write: ExtraWrite | None = None
    news: tuple[News, ...] = ()


class Policy:
    shared = False  # a whole channel plays the one board
    same_cards_for_many = False  # so its boards are private until `secrecy` ends
    sealed_while_secret = False  # even its own player gets no review, replay or playing on
    has_result = True  # without one, it counts in no stats

    async def check_tap(self, who: Caller, saved: SavedGame, tap: Tap) -> None:
        """Raise a Refusal unless this player may make this tap."""
        if saved.player_id != who.id:
            raise NoGame(GameRefusal.NOT_YOURS)

    def caught_up(self, who: Caller, saved: SavedGame, tap: Tap) -> Tap:
        """Give an outdated tap the current version, if this kind still takes it."""
        return tap

    def ruled_out(self, saved: SavedGame) -> frozenset[Verb]:
        """What `check_tap` would refuse its own player, so that no screen offers it."""
        return frozenset()

    def moves_for(self, saved: SavedGame, asked: Sequence[Move]) -> Sequence[Move] | WrongMove:
        """Give the moves to play for those that a tap asks for, or the reason to play none."""
        return asked

    def auto_play(self, saved: SavedGame, chosen: bool) -> bool:
        """Whether auto-play follows the next tap, given the player's setting."""
        return chosen

    async def record_result(self, tx: Sql, saved: SavedGame) -> None:
        """Write whatever else this kind stores with an ended game's result."""

    def leaderboard(self, saved: SavedGame) -> Leaderboard | None:
        """Where the result counts."""
        return Leaderboard.FREE if saved.ranked else None

    async def secrecy(self, saved: SavedGame) -> Refusal | None:
        """Why an ended game's cards can't be given away yet, if they can't."""
        return None

    def on_real_time(self, saved: SavedGame) -> bool:
        """Whether its clock never stops, and Finish has to be tapped before its deadline."""
        return False

    async def team(self, saved: SavedGame) -> Team | None:
        """Who plays a shared board."""
        return None

    async def move_effects(self, who: Caller, before: SavedGame) -> MoveEffects:
        """What a move by this player changes besides the cards."""
        return MoveEffects()

    async def seat(self, who: Caller, saved: SavedGame, seated: bool) -> None:
        """Join or leave a shared board's turns."""
        raise Refusal(GameRefusal.NOT_SHARED)
