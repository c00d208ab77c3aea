"""Whether a move that was tapped on an outdated co-op board can still be made."""

from cachetools import LRUCache

from bot.play.games.moves import with_its_draws
from bot.play.games.verbs import Tap, Verb
from bot.store.games import SavedGame
from engine.choices import offer_of
from engine.errors import MoveError
from engine.moves import DRAW, Move, parse_move
from engine.position import WASTE, Position

_MOST_BEHIND = 30  # moves; a board in chat is at most a few seconds old


class LateMoves:
    def __init__(self) -> None:
        # By game and version. An undo, a restart or a rewind leaves a gap, which no tap crosses.
        self._moved_from: LRUCache[tuple[int, int], Position] = LRUCache(4000)

    def note_move(self, before: SavedGame) -> None:
        self._moved_from[before.id, before.version] = before.game.position

    def still_stands(self, saved: SavedGame, tap: Tap) -> bool:
        """Tell whether a late tap names a move that has meant the same ever since it was shown."""
        if tap.verb is not Verb.MOVE or not 0 < saved.version - tap.version <= _MOST_BEHIND:
            return False
        try:
            shown, *since = (
                self._moved_from[saved.id, n] for n in range(tap.version, saved.version)
            )
            move, now = parse_move(tap.detail), saved.game.position
            return (
                move != DRAW
                and all(_ends(one, move) == _ends(shown, move) for one in (*since, now))
                and _recycle(now, move) in (None, _recycle(shown, move))
            )
        except (KeyError, MoveError):
            return False


def _ends(position: Position, move: Move) -> tuple[int, int | None]:
    """Find the pile that a move's card leaves and the card it lands on. Raises IllegalMove."""
    position.play_all(with_its_draws(position, move))
    source = position.source(move.card)
    return WASTE if source is None else source, offer_of(position, move).onto


def _recycle(position: Position, move: Move) -> int | None:
    """Return how many recycles came before the one that a move needs, or None if it needs none."""
    needs_one = position.play_all(with_its_draws(position, move)).recycles > position.recycles
    return position.recycles if needs_one else None
