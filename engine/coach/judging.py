"""What a game's moves did to its chance. The judge holds the game, but thinks only about sights."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.choices import Offer, offer_of
from engine.coach import speed
from engine.coach.advice import Suggestion, suggestions
from engine.coach.chances import chance_of
from engine.coach.sight import sight_of
from engine.coach.thinking import Thinker, Thought
from engine.game import Game
from engine.moves import DRAW
from engine.stock import has_unseen_stock

# Amounts of work that are the same on every machine, so that accuracies can be compared.
GLANCE = 3000
CAREFUL = 15_000

_MISTAKE = 0.04
_HOPELESS = 0.01


class Turn(NamedTuple):
    """The moves from `start` up to `end`, of which only the last may show a card."""

    start: int
    end: int
    before: float
    after: float  # before the card that it shows is known
    worst: float  # what the worst choice would have left

    @property
    def loss(self) -> float:
        return self.before - self.after

    @property
    def is_mistake(self) -> bool:
        # A slim chance can be thrown away too.
        return self.loss >= min(_MISTAKE, max(self.before / 2, _HOPELESS))


class Judge:
    """Moves are counted as in `Game.all_moves`."""

    def __init__(self, game: Game, loops: speed.Loops) -> None:
        self._loops = loops
        self._moves, self._positions = game.all_moves(), list(game.positions())
        self._shows = [
            before.hidden != after.hidden or (move == DRAW and has_unseen_stock(before))
            for move, (before, after) in zip(self._moves, pairwise(self._positions), strict=True)
        ]
        ends = {0, game.moves, *(at + 1 for at, shows in enumerate(self._shows) if shows)}
        self.turns = list(pairwise(sorted(ends)))
        self._starts = self._move_starts(game)
        self._tap_starts = set(accumulate(map(len, game.all_taps()), initial=0))
        self._thoughts: dict[tuple[int, int, int], Thought] = {}

    def chance(self, moves: int, work: int) -> float:
        position = self._positions[moves]
        if position.won:
            return 1.0
        return chance_of(self._thought(moves, moves, work).chance, position.rules)

    def weigh(self, start: int, end: int, work: int) -> Turn:
        thought, position = self._thought(start, end, work), self._positions[start]
        before, worst, after = (
            chance_of(estimate, position.rules)
            for estimate in (thought.chance, thought.worst, thought.played)
        )
        draws = self._moves[start:end] == [DRAW] and self._shows[start]
        if not self._shows[end - 1]:
            unsure = self._thought(end, end, work).is_guess
            after = before if unsure else self.chance(end, work)
            worst = before  # the game ended before any choice was made
        # Nobody is marked against a guess, or for a draw that one tap made along with others.
        if thought.is_guess or (draws and start not in self._tap_starts):
            before = worst = after
        elif draws and not position.rules.passes:
            worst = before  # it costs no pass, so it is no achievement
        return Turn(start, end, before, after, worst)

    def better(self, start: int, end: int, work: int) -> Suggestion | None:
        found = suggestions(self._thinker(start, work), self._thought(start, end, work))
        return found[0] if found else None

    def played(self, start: int, end: int) -> Offer:
        return offer_of(self._positions[start], self._moves[end - 1], end - start - 1)

    def move_around(self, index: int) -> tuple[int, int]:
        return next(pair for pair in pairwise(self._starts) if index < pair[1])

    def costliest_move(self, turn: Turn, work: int) -> tuple[int, int]:
        """The start and end of the move that lost most of a turn's chance, found by halving."""
        starts = [at for at in self._starts if turn.start <= at <= turn.end]
        before, after = turn.before, turn.after
        while len(starts) > 2:
            half = len(starts) // 2
            middle = self.chance(starts[half], work)
            if before - middle >= middle - after:
                starts, after = starts[: half + 1], middle
            else:
                starts, before = starts[half:], middle
        return starts[0], starts[1]

    def useful_share(self, turn: Turn) -> float:
        """How many of a turn's card moves and recycles led anywhere, from 0 to 1."""
        first, last = self._positions[turn.start], self._positions[turn.end]
        made = sum(move != DRAW for move in self._moves[turn.start : turn.end])
        from_stock = len(first.stock + first.waste) - len(last.stock + last.waste)
        idle_passes = max(0, last.recycles - first.recycles - from_stock - 1)
        home = sum(abs(a - b) for a, b in zip(first.foundations, last.foundations, strict=True))
        emptied = sum(a[:1] != b[:1] for a, b in zip(first.columns, last.columns, strict=True))
        # Two more are allowed: the move that turns up the card, and one that makes way.
        useful = min(made, from_stock + home + emptied + 2)
        return useful / (made + idle_passes) if made + idle_passes else 1.0

    def _move_starts(self, game: Game) -> list[int]:
        """Where each move starts, taking a stock move and its draws as one."""
        starts, at = [], 0
        for tap in game.all_taps():
            draws: list[int] = []
            for move in tap:
                if move == DRAW and not self._shows[at]:
                    draws.append(at)
                else:
                    from_waste = move != DRAW and move.card in self._positions[at].waste
                    starts += draws[:1] if draws and from_waste else [*draws, at]
                    draws = []
                at += 1
            starts += draws
        return [*starts, at]

    def _thinker(self, moves: int, work: int) -> Thinker:
        return Thinker(sight_of(self._positions[moves]), work, self._loops)

    def _thought(self, start: int, end: int, work: int) -> Thought:
        shows = end > start and self._shows[end - 1]
        key = (start, end if shows else start, work)
        if key not in self._thoughts:
            played = (sight_of(self._positions[end - 1]), self._moves[end - 1]) if shows else None
            self._thoughts[key] = self._thinker(start, work).think(played)
        return self._thoughts[key]
