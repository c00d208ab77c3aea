"""Hints: the coach's tap wherever that keeps the game winnable, and otherwise the solver's."""

from enum import StrEnum, auto
from typing import NamedTuple

from engine.automatic import next_playable
from engine.choices import Offer, free_look, offer_of, offered_moves, stock_offers
from engine.coach import speed
from engine.coach.advice import Suggestion, planned, suggestion
from engine.coach.reasons import Aim, Reason, reason_for
from engine.coach.sight import sight_of
from engine.coach.trials import Trials
from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.position import WASTE, Position
from engine.solver.kernel import KINGS
from engine.solver.lines import real_moves, verify
from engine.solver.plans import check, route, written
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


class Hint(NamedTuple):
    button: HintButton
    offer: Offer | None  # None for Next playable and Finish
    reason: Reason
    peeked: bool = False  # it is not the coach's tap, and was checked against the hidden cards


class Advice(NamedTuple):
    hints: tuple[Hint, ...]
    verdict: Verdict
    plan: str


_NEXT = Hint(HintButton.NEXT, None, Reason(Aim.SEARCHES))


def advise(game: Game, plan: str, auto_play: bool, alternatives: bool = False) -> Advice:
    """List hints, best first. Hand `Advice.plan` back next time, and following the first one wins.

    With a win, the others come only with `alternatives`, and each is proved to keep the win.
    With a loss or unknown, all come from the cards seen so far, and following them comes to an end.
    """
    position = game.position
    if position.won:
        return Advice((), Verdict.WIN, plan)
    loops = speed.fastest()
    trials = Trials(sight_of(position), loops)
    own = planned(trials, loops.work)
    best = own and hint_of(suggestion(trials, own))
    peeks = bool(trials.sight.unseen)
    budget, verdict = Budget.of_seconds(_SECONDS), Verdict.UNKNOWN
    if own:
        moves = [move for tap in own.line for move in tap.moves]
        verdict, plan = _after(game, moves, plan, budget.share(2))
    if verdict is not Verdict.WIN:
        verdict, steps, plan = route(Problem(position), plan, budget)
        if verdict is not Verdict.WIN:
            seen = [best, *visible_hints(position)] if best else visible_hints(position)
            return Advice(tuple({hint[:2]: hint for hint in seen}.values()), verdict, plan)
        solved = _first_tap(position, real_moves(position, steps))
        best = best if best and best[:2] == solved[:2] else solved._replace(peeked=peeks)
    assert best is not None
    hints = [best]
    others = [one for one in visible_hints(position) if one[:2] != best[:2]] if alternatives else []
    for done, hint in enumerate(others):
        tapped = hint.offer.moves if hint.offer else next_playable(position)
        after = Problem(Game(game.deck, position).tap(tapped, auto_play).position)
        found = check(after, plan, budget.share(len(others) - done))
        if found.verdict is Verdict.WIN:
            verify(after, found.steps)
            hints.append(hint._replace(peeked=peeks))
    return Advice(tuple(hints), Verdict.WIN, plan)


def hint_of(suggested: Suggestion) -> Hint:
    """Name the button that the coach points to."""
    tap, reason = suggested
    if tap is None:
        return Hint(HintButton.FINISH, None, reason)
    if tap.move == DRAW:
        return Hint(HintButton.LOOK if tap.draws else HintButton.DRAW, tap, reason)
    return Hint(HintButton.STOCK if tap.draws else HintButton.MOVE, tap, reason)


def _after(game: Game, moves: list[Move], plan: str, budget: Budget) -> tuple[Verdict, str]:
    """Decide whether the coach's moves keep the win, and give the plan to keep.

    Moves that only undo a take-back don't count, or the solver and the coach could take turns
    at that for ever.
    """
    end = game.position.play_all(moves)
    reached = _progress(end)
    if reached != _progress(game.position) and reached in map(_progress, game.positions()):
        return Verdict.UNKNOWN, plan
    problem = Problem(end)
    verdict, steps = check(problem, plan, budget)
    if verdict is not Verdict.WIN:
        return verdict, plan
    verify(problem, steps)
    return verdict, written(steps) if steps else plan


def _progress(position: Position) -> tuple[object, ...]:
    talon = len(position.stock + position.waste)
    return position.foundations, position.hidden, talon, position.columns.count(b"")


def visible_hints(position: Position) -> list[Hint]:
    """Each of `visible_taps`, with its reason."""
    return [_tap_hint(position, tap) if tap else _NEXT for tap in visible_taps(position)]


def visible_taps(position: Position) -> list[Offer | None]:
    """The taps that make progress which can't be undone, judged by the cards seen so far.

    None stands for Next playable.
    """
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
    taps: list[Offer | None] = [offer_of(position, move) for move in moves]
    if look := free_look(position):
        taps.insert(0, look)
    return [*taps, None] if has_unseen_stock(position) else [*taps, *stock_offers(position)]


def _first_tap(position: Position, line: list[Move]) -> Hint:
    draws = next(n for n, move in enumerate(line) if move != DRAW)
    # Always Next playable: naming Draw for a single card would tell that the card plays.
    if draws and has_unseen_stock(position):
        return _NEXT
    return _tap_hint(position, offer_of(position, line[draws], draws))


def _tap_hint(position: Position, tap: Offer) -> Hint:
    return hint_of(Suggestion(tap, reason_for(position, tap)))
