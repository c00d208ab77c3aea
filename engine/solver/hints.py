"""Hints: the next tap of a winning line, or the best one in view when no win is known."""

from typing import NamedTuple

from engine.automatic import is_safe, next_playable
from engine.cards import label
from engine.choices import offered_moves
from engine.finish import can_finish
from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.position import WASTE, Position
from engine.solver.kernel import KINGS
from engine.solver.lines import real_moves, verify
from engine.solver.plans import check, route
from engine.solver.search import Budget, Verdict
from engine.solver.state import BIT, Problem
from engine.stuck import is_stuck

_SECONDS = 0.9


class Hint(NamedTuple):
    button: str  # "move", "draw", "next" or "finish"
    move: Move | None
    reason: str


class Advice(NamedTuple):
    hints: tuple[Hint, ...]
    verdict: Verdict
    plan: str


_FINISH = Hint("finish", None, "wins the game")


def advise(game: Game, plan: str, auto_play: bool, alternatives: bool = False) -> Advice:
    """Hints, best first. Hand `Advice.plan` back next time, and following the first one wins.

    With a win, the others come only with `alternatives`, and each is proved to keep the win.
    With a loss or unknown, all come from the cards seen so far, and following them comes to an end.
    """
    position = game.position
    if position.won:
        return Advice((), Verdict.WIN, plan)
    budget = Budget.of_seconds(_SECONDS)
    if can_finish(position):
        best = _FINISH
    else:
        verdict, steps, plan = route(Problem(position), plan, budget)
        if verdict is not Verdict.WIN:
            return Advice(tuple(visible_hints(position)), verdict, plan)
        best = _hint(position, real_moves(position, steps)[0])
    hints = [best]
    others = [hint for hint in visible_hints(position) if hint != best] if alternatives else []
    for done, hint in enumerate(others):
        moves = next_playable(position) if hint.button == "next" else [hint.move or DRAW]
        after = Problem(Game(game.deck, position).tap(moves, auto_play).position)
        found = check(after, plan, budget.share(len(others) - done))
        if found.verdict is Verdict.WIN:
            verify(after, found.steps)
            hints.append(hint)
    return Advice(tuple(hints), Verdict.WIN, plan)


def visible_hints(position: Position) -> list[Hint]:
    """The taps that make progress which can't be undone, judged by the cards seen so far."""
    if is_stuck(position):
        return []
    problem = Problem(position)
    start = problem.start
    seen_stock = sum(
        BIT[card] for card in position.waste + position.stock * bool(position.recycles)
    )
    moves = []
    for move in offered_moves(position):
        source = position.source(move.card)
        if move.to == HOME or source == WASTE or position.turns_up(move):
            moves.append(move)
        elif source is not None and source != HOME:
            pile = position.columns[source]
            if depth := pile.index(move.card):
                useful = position.goes_home(pile[depth - 1])
                # Where both twins could go home, a run would hop between them for ever.
                useful = useful and not position.goes_home(position.columns[move.to][-1])
            else:
                useful = bool(KINGS & (start.anchors | seen_stock)) and start.filled == 7
            if useful:
                moves.append(move)
    top = BIT[position.waste[-1]] if position.waste else 0
    if seen_stock != start.stock or any(s.card & start.stock & ~top for s in problem.steps(start)):
        moves.append(DRAW)
    return [_hint(position, move) for move in moves]


def _hint(position: Position, move: Move) -> Hint:
    if move != DRAW:
        return Hint("move", move, _reason(position, move))
    # Always Next playable: naming Draw for a single card would tell that the card plays.
    if position.stock:
        return Hint("next", None, "looks for a card to play")
    return Hint("draw", None, "brings the waste round again")


def _reason(position: Position, move: Move) -> str:
    source = position.source(move.card)
    assert source is not None
    if position.turns_up(move):
        return "turns up a card"
    if move.to == HOME:
        return "no column needs it" if is_safe(position, move.card) else "builds the foundation"
    if source == WASTE:
        return "brings a waste card into play"
    if source == HOME:
        return "takes a card back to build on"
    pile = position.columns[source]
    depth = pile.index(move.card)
    return f"frees {label(pile[depth - 1])} to go home" if depth else "empties a column"
