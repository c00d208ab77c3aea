"""Whether a game can still be won and, if not, which move lost it."""

from typing import NamedTuple

from engine.game import Game
from engine.moves import Move
from engine.position import Position
from engine.solver.lines import real_moves
from engine.solver.plans import check, route, written
from engine.solver.search import Budget, Verdict
from engine.solver.state import Problem

_WINNABLE_SECONDS = 2.0
_SEARCH_SECONDS = 2.6
_POLISH_SECONDS = 0.3


class Review(NamedTuple):
    """Moves are counted as in `Game.all_moves`."""

    verdict: Verdict  # of the final position
    deal: Verdict
    last_win: int | None  # the most moves after which the game is proved winnable
    first_loss: int | None  # the fewest after which it is proved lost
    better: Move | None  # wins at `last_win`, and is not the move that was played there
    plan: str  # for `game.up_to(last_win)`
    line: tuple[Move, ...] = ()  # `better`, and the rest of the win


def winnable(game: Game, plan: str) -> tuple[Verdict, str]:
    """The verdict on the game as it stands, and the plan to keep."""
    verdict, steps, plan = route(Problem(game.position), plan, Budget.of_seconds(_WINNABLE_SECONDS))
    if verdict is Verdict.WIN:
        real_moves(game.position, steps)
    return verdict, plan


def review(game: Game, plan: str = "", seconds: float | None = None) -> Review:
    """Find where the win was lost. Where searches run out of time, the two bounds lie apart."""
    positions = list(game.positions())
    bounds = _Bounds(positions, plan, Budget.of_seconds(seconds or _SEARCH_SECONDS))
    bounds.narrow()
    last_win, plan = bounds.last_win, bounds.plan
    line: tuple[Move, ...] = ()
    budget = Budget.of_seconds(_POLISH_SECONDS)
    while last_win >= 0:
        position = positions[last_win]
        _, steps, plan = route(Problem(position), plan, budget)
        line = tuple(real_moves(position, steps))
        # The move played is to blame only if this very line no longer wins after it.
        following = positions[last_win + 1 : bounds.first_loss][:1]
        if not following or check(Problem(following[0]), plan, budget.capped(0))[0] != Verdict.WIN:
            break
        last_win += 1

    def verdict(moves: int) -> Verdict:
        if moves <= last_win:
            return Verdict.WIN
        return Verdict.LOSS if moves >= bounds.first_loss else Verdict.UNKNOWN

    return Review(
        verdict(len(positions) - 1),
        verdict(0),
        last_win if last_win >= 0 else None,
        bounds.first_loss if bounds.first_loss < len(positions) else None,
        next(iter(line), None),
        plan if last_win >= 0 else "",
        line,
    )


class _Bounds:
    """Along a game a win can only turn into a loss, so each verdict moves one of two bounds."""

    def __init__(self, positions: list[Position], plan: str, budget: Budget) -> None:
        self.positions, self.plan, self.budget = positions, plan, budget
        self.last_win, self.first_loss = -1, len(positions)
        self._tried: dict[int, int] = {}

    def narrow(self) -> None:
        """Bisect with cheap searches first, so one hard position can't use up all the time."""
        nodes = 1000
        while self.last_win + 1 < self.first_loss and self.budget.left:
            self._probe(len(self.positions) - 1, nodes)
            self._probe(0, nodes)
            self._bisect(nodes, unknown_is=Verdict.LOSS)
            self._bisect(nodes, unknown_is=Verdict.WIN)
            if nodes > self.budget.loops.max_nodes:
                return
            nodes *= 8

    def _bisect(self, nodes: int, unknown_is: Verdict) -> None:
        low, high = self.last_win, self.first_loss
        while low + 1 < high:
            middle = (low + high) // 2
            self._probe(middle, nodes)
            if middle <= self.last_win or (middle < self.first_loss and unknown_is is Verdict.WIN):
                low = middle
            else:
                high = middle

    def _probe(self, moves: int, nodes: int) -> None:
        if not self.last_win < moves < self.first_loss or self._tried.get(moves) == nodes:
            return
        self._tried[moves] = nodes
        verdict, steps = check(Problem(self.positions[moves]), self.plan, self.budget.capped(nodes))
        if verdict is Verdict.WIN:
            self.last_win, self.plan = moves, written(steps)
        elif verdict is Verdict.LOSS:
            self.first_loss = moves
