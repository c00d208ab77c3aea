"""Hints: the next tap of a winning line, or the best one in view when no win is known."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from engine.automatic import is_safe, next_playable
from engine.cards import Card
from engine.choices import Offer, look_through, offer_of, offered_moves, stock_offers
from engine.finish import can_finish
from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.position import WASTE, Position
from engine.solver.kernel import KINGS
from engine.solver.lines import real_moves, verify
from engine.solver.plans import check, route
from engine.solver.search import Budget, Verdict
from engine.solver.state import BIT, Problem
from engine.stock import has_unseen_stock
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
_NEXT = Hint(HintButton.NEXT, None, HintReason.SEARCHES)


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
        look = _free_look(position)
        # The plan is made for after the look, so that its count of recycles stays true.
        start = position.play_all(look.moves) if look else position
        verdict, steps, plan = route(Problem(start), plan, budget)
        if verdict is not Verdict.WIN:
            return Advice(tuple(visible_hints(position)), verdict, plan)
        line = real_moves(start, steps)
        best = _look_hint(look) if look else _first_tap(position, line)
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
    start = Problem(position).start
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
    offers = [offer_of(position, move) for move in moves] + stock_offers(position)
    hints = [_move_hint(position, offer) for offer in offers]
    if look := _free_look(position):
        hints.insert(0, _look_hint(look))
    return [*hints, _NEXT] if has_unseen_stock(position) else hints


def _free_look(position: Position) -> Offer | None:
    """Look through, if it costs no point and no pass, and puts no card out of reach."""
    look = look_through(position)
    if look is None or look.paid or look.spends or len(position.waste) % position.rules.draw:
        return None
    return look


def _look_hint(look: Offer) -> Hint:
    return Hint(HintButton.LOOK, look, HintReason.SHOWS_STOCK)


def _first_tap(position: Position, line: list[Move]) -> Hint:
    draws = next(n for n, move in enumerate(line) if move != DRAW)
    # Always Next playable: naming Draw for a single card would tell that the card plays.
    if draws and has_unseen_stock(position):
        return _NEXT
    return _move_hint(position, offer_of(position, line[draws], draws))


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
