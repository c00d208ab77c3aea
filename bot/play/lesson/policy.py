"""A lesson takes only the move that its step asks for, and has no result."""

from collections.abc import Sequence

from bot.play.accounts.players import Caller
from bot.play.games.news import WrongMove
from bot.play.games.policy import Policy
from bot.play.games.refusals import GameRefusal
from bot.play.games.verbs import ONLY_LOOKS, PLAYS, Tap, Verb
from bot.play.lesson.steps import STEPS
from bot.play.refusals import Refusal
from bot.store.games import SavedGame
from engine.errors import IllegalMove
from engine.moves import Move

_RULED_OUT = frozenset(Verb) - PLAYS - ONLY_LOOKS


class LessonPolicy(Policy):
    same_cards_for_many = True
    sealed_while_secret = True
    has_result = False

    async def check_tap(self, who: Caller, saved: SavedGame, tap: Tap) -> None:
        await super().check_tap(who, saved, tap)
        if tap.verb in _RULED_OUT:
            raise Refusal(GameRefusal.NOT_IN_LESSON)

    def ruled_out(self, saved: SavedGame) -> frozenset[Verb]:
        return _RULED_OUT

    def moves_for(self, saved: SavedGame, asked: Sequence[Move]) -> Sequence[Move] | WrongMove:
        step = STEPS[saved.game.taps]
        try:
            played = saved.game.tap(asked, auto_play=False)
        except IllegalMove as fault:
            return WrongMove(fault)
        if step.wanted is None:
            return asked if played.position.won else WrongMove(None)
        return step.moves if tuple(asked) in (step.moves, step.wanted.moves) else WrongMove(None)

    def auto_play(self, saved: SavedGame, chosen: bool) -> bool:
        return STEPS[saved.game.taps].auto_play

    async def secrecy(self, saved: SavedGame) -> Refusal | None:
        """Keep it private for good, with no review, replay or challenge."""
        return Refusal(GameRefusal.NOT_IN_LESSON)
