"""An event's game: no help, and nothing to look back at until the event is over."""

from dataclasses import dataclass

from bot.facts.clock import Clock
from bot.facts.ranking import Leaderboard
from bot.play.accounts.players import Caller
from bot.play.events.refusals import EventRefusal, SecretUntil
from bot.play.games.history import assists
from bot.play.games.policy import Policy
from bot.play.games.verbs import ONLY_LOOKS, PLAYS, Tap, Verb
from bot.play.refusals import Refusal
from bot.store.database import Database, Sql
from bot.store.events import entries, events
from bot.store.games import SavedGame

PAR_POINTS = 1000

# What is allowed is listed, so that a new kind of help is ruled out from the start.
_RULED_OUT = frozenset(Verb) - {*PLAYS, *ONLY_LOOKS, Verb.UNDO, Verb.REDO, Verb.RESIGN}


def points_for(score: int, par: int | None) -> int:
    """Convert a last score to points, in an event that is not by count. Par makes them a share."""
    return score if par is None else round(PAR_POINTS * score / max(par, 1))


@dataclass(eq=False, repr=False)
class EventPolicy(Policy):
    same_cards_for_many = True
    sealed_while_secret = True

    _db: Database
    _clock: Clock

    async def check_tap(self, who: Caller, saved: SavedGame, tap: Tap) -> None:
        await super().check_tap(who, saved, tap)
        # An outdated Undo changes nothing, and is answered with the board as it stands.
        outdated = tap.verb is Verb.UNDO and tap.version != saved.version
        if not (saved.outcome or outdated) and tap.verb in self.ruled_out(saved):
            undo = tap.verb is Verb.UNDO
            raise Refusal(EventRefusal.NO_REVEALING_UNDO if undo else EventRefusal.NO_HELP)

    def ruled_out(self, saved: SavedGame) -> frozenset[Verb]:
        helps = saved.game.last_tap_revealed if saved.by_last_score else assists(saved, Verb.UNDO)
        return _RULED_OUT | {Verb.UNDO} if helps else _RULED_OUT

    def leaderboard(self, saved: SavedGame) -> Leaderboard | None:
        return None

    async def record_result(self, tx: Sql, saved: SavedGame) -> None:
        if saved.event is not None:
            points = saved.count.score if saved.count else points_for(saved.score, saved.event.par)
            await entries.set_points(tx, saved.id, points)

    async def secrecy(self, saved: SavedGame) -> Refusal | None:
        event = await events.load(self._db.read, saved.event.id) if saved.event else None
        if event is None or event.is_over(self._clock()):
            return None
        return Refusal(SecretUntil(event.ends_at))
