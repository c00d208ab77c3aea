"""Hints: the next tap of a winning line, or the best one in view when no win is known."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from engine.automatic import is_safe, next_playable
from engine.cards import Card
from engine.choices import Offer, offer_of, offered_moves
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


class HintButton(StrEnum):
    MOVE = auto()
    STOCK = auto()
    DRAW = auto()
    NEXT = auto()
    LOOK = auto()
    FINISH = auto()


class HintReason(Enum):
    WINS = auto()
    TURNS_UP = auto()
    NOT_NEEDED = auto()
    BUILDS_HOME = auto()
    FROM_WASTE = auto()
    FROM_STOCK = auto()
    TAKES_BACK = auto()
    FREES = auto()
    EMPTIES = auto()
    SEARCHES = auto()
    RECYCLES = auto()
    SHOWS_STOCK = auto()


class Hint(NamedTuple):
    button: HintButton
    offer: Offer | None  # None for Next playable and Finish
    reason: HintReason
    freed: Card | None = None  # with FREES, the card that can then go home


class Advice(NamedTuple):
    hints: tuple[Hint, ...]
    verdict: Verdict
    plan: str


_FINISH = Hint(HintButton.FINISH, None, HintReason.WINS)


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
        moves = hint.offer.moves if hint.offer else next_playable(position)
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
        return _move_hint(position, offer_of(position, move))
    # Always Next playable: naming Draw for a single card would tell that the card plays.
    if position.stock:
        return Hint(HintButton.NEXT, None, HintReason.SEARCHES)
    return Hint(HintButton.DRAW, offer_of(position, DRAW), HintReason.RECYCLES)


def _move_hint(position: Position, offer: Offer) -> Hint:
    move = offer.move
    source = position.source(move.card)
    freed = None
    if position.turns_up(move):
        reason = HintReason.TURNS_UP
    elif move.to == HOME:
        reason = HintReason.NOT_NEEDED if is_safe(position, move.card) else HintReason.BUILDS_HOME
    elif source is None:
        reason = HintReason.FROM_STOCK
    elif source == WASTE:
        reason = HintReason.FROM_WASTE
    elif source == HOME:
        reason = HintReason.TAKES_BACK
    elif depth := position.columns[source].index(move.card):
        reason, freed = HintReason.FREES, position.columns[source][depth - 1]
    else:
        reason = HintReason.EMPTIES
    return Hint(HintButton.STOCK if offer.draws else HintButton.MOVE, offer, reason, freed)
