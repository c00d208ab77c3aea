"""A game is its deck, its rules and its taps. A tap is the moves that one Undo takes back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.automatic import automatic_moves
from engine.deals import Deck
from engine.errors import IllegalMove
from engine.faults import GameFault
from engine.moves import DRAW, HOME, Move, parse_move
from engine.position import Position
from engine.rules import Rules

MAX_MOVES = 5000
# Positions kept for Undo. Going back further replays the log, so a long game stays small.
_RECENT = 12


class Best(NamedTuple):
    """The most that a game has reached. Playing on can never make it worse."""

    score: int = 0
    home: int = 0  # cards
    moves: int = 0  # made when it first reached that score


@dataclass(frozen=True, slots=True)
class Game:
    """A frozen value: every change returns a new game."""

    deck: Deck
    position: Position
    log: str = ""  # the stored form: `d;7H 3,AS f;` is two taps
    undone: str = ""  # the taps that Redo would play, in the same form
    moves: int = 0
    taps: int = 0
    _recent: tuple[tuple[Position, Best], ...] = field(default=(), compare=False, repr=False)
    best: Best = field(default=Best(), compare=False)  # over the moves that stand

    @classmethod
    def start(cls, deck: Deck, rules: Rules) -> "Game":
        return cls(deck, Position.deal(deck, rules))

    @classmethod
    def load(cls, deck: Deck, rules: Rules, log: str, undone: str = "") -> "Game":
        """Replay a stored game. A damaged one raises as a bad move would."""
        recent, count = [(Position.deal(deck, rules), Best())], 0
        taps = _read_log(log)
        for tap in taps:
            recent = [*recent[-_RECENT:], _played(*recent[-1], count, tap)]
            count += len(tap)
        position, best = recent.pop()
        return cls(deck, position, log, undone, count, len(taps), tuple(recent), best)

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def last_tap(self) -> tuple[Move, ...]:
        return _read_tap(self.log[self._last_tap_at : -1]) if self.log else ()

    @property
    def last_tap_revealed(self) -> bool:
        """Whether the last tap showed a card for the first time."""
        return self.taps > 0 and self.undo().position.unseen() != self.position.unseen()

    @property
    def last_tap_turned_up(self) -> bool:
        """Whether the last tap turned up a card in a column."""
        return self.taps > 0 and self.undo().position.hidden != self.position.hidden

    def all_taps(self) -> list[tuple[Move, ...]]:
        return _read_log(self.log)

    def all_moves(self) -> list[Move]:
        return [move for tap in self.all_taps() for move in tap]

    def positions(self) -> Iterator[Position]:
        """The deal, then the position after each move."""
        position = Position.deal(self.deck, self.rules)
        yield position
        for move in self.all_moves():
            position = position.play(move)
            yield position

    def tap(self, moves: Sequence[Move], auto_play: bool = True) -> "Game":
        """Play the moves, all or none, then the automatic ones. Raises IllegalMove."""
        if not moves:
            raise IllegalMove(GameFault.EMPTY_TAP.of())
        if self.position.won:
            raise IllegalMove(GameFault.WON.of())
        position, best, taken_back = self.position, self.best, set()
        for made, move in enumerate(moves, self.moves):
            # Auto-play would send a card that was just taken back straight home again.
            if move != DRAW and position.source(move.card) == HOME:
                taken_back.add(move.card)
            position, best = _played(position, best, made, (move,))
        extra = automatic_moves(position, auto_play, taken_back)
        position, best = _played(position, best, self.moves + len(moves), extra)
        if self.moves + len(moves) > MAX_MOVES and not position.won:
            raise IllegalMove(GameFault.TOO_LONG.of(limit=MAX_MOVES))
        return self._after((*moves, *extra), position, best, "")

    def undo(self) -> "Game":
        if not self.taps:
            raise IllegalMove(GameFault.NO_UNDO.of())
        if not self._recent:
            return self.rewind(self.taps - 1)
        at, (position, best) = self._last_tap_at, self._recent[-1]
        return Game(
            self.deck,
            position,
            self.log[:at],
            self.log[at:] + self.undone,
            self.moves - len(self.last_tap),
            self.taps - 1,
            self._recent[:-1],
            best,
        )

    def redo(self) -> "Game":
        if not self.undone:
            raise IllegalMove(GameFault.NO_REDO.of())
        first, _, rest = self.undone.partition(";")
        tap = _read_tap(first)
        return self._after(tap, *_played(self.position, self.best, self.moves, tap), rest)

    def rewind(self, taps: int) -> "Game":
        """Undo until `taps` taps are left. Redo still leads back."""
        log = "".join(f"{tap};" for tap in self.log.split(";")[: min(taps, self.taps)])
        return Game.load(self.deck, self.rules, log, self.log[len(log) :] + self.undone)

    def restart(self) -> "Game":
        return self.rewind(0)

    def split_at(self, moves: int) -> "Game":
        """The same game, with a tap cut in two if none ends after `moves` moves."""
        log = []
        for tap in self.all_taps():
            log += [tap[:moves], tap[moves:]] if 0 < moves < len(tap) else [tap]
            moves -= len(tap)
        return Game.load(self.deck, self.rules, "".join(map(_tap_text, log)), self.undone)

    def up_to(self, moves: int) -> "Game":
        """The game after its first `moves` moves, even within a tap, with nothing to redo."""
        log = []
        for tap in self.all_taps():
            if moves > 0:
                log.append(_tap_text(tap[:moves]))
            moves -= len(tap)
        return Game.load(self.deck, self.rules, "".join(log))

    @property
    def _last_tap_at(self) -> int:
        return self.log.rfind(";", 0, -1) + 1

    def _after(self, tap: Sequence[Move], position: Position, best: Best, undone: str) -> "Game":
        return Game(
            self.deck,
            position,
            self.log + _tap_text(tap),
            undone,
            self.moves + len(tap),
            self.taps + 1,
            (*self._recent[1 - _RECENT :], (self.position, self.best)),
            best,
        )


def _played(
    position: Position, best: Best, made: int, moves: Sequence[Move]
) -> tuple[Position, Best]:
    """Play moves in a game that has had `made` already, and keep its best up to date."""
    for number, move in enumerate(moves, made + 1):
        position = position.play(move)
        if position.score > best.score:
            best = Best(position.score, max(position.home, best.home), number)
        elif move.to == HOME and position.home > best.home:
            best = best._replace(home=position.home)
    return position, best


def _tap_text(tap: Sequence[Move]) -> str:
    return ",".join(map(str, tap)) + ";"


def _read_tap(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, text.split(",")))


def _read_log(log: str) -> list[tuple[Move, ...]]:
    *taps, rest = log.split(";")
    if rest:
        raise IllegalMove(GameFault.LOG_CUT_SHORT.of())
    return [_read_tap(tap) for tap in taps]
