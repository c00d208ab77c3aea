"""The coach's answer: its choice, the runner-up, and why."""

from typing import NamedTuple

from engine.automatic import is_safe
from engine.choices import Offer, look_through, offer_of
from engine.coach import speed
from engine.coach.chances import chance_of
from engine.coach.kernel import CERTAIN
from engine.coach.lines import Line, line_of
from engine.coach.reasons import Aim, Merit, Reason, merit_of, reason_for
from engine.coach.runner_up import other_tap
from engine.coach.sight import Sight, sight_of
from engine.coach.suggestion import Suggestion
from engine.coach.thinking import Choice, Thinker, Thought
from engine.finish import can_finish
from engine.moves import DRAW, HOME, Move
from engine.position import Position
from engine.rules import Scoring
from engine.solver.lines import polished
from engine.solver.state import Way

__all__ = ["Advice", "Suggestion", "advise", "decided", "suggestions"]

# Choices this close are near-equal. Among them, a point is worth this much of a chance.
_NEAR = CERTAIN * 15 // 1000
_POINT = CERTAIN // 20_000
_VEGAS_POINT = CERTAIN // 500
_POLISH_NODES = 5000
_TAPS_CHECKED = 3


class Advice(NamedTuple):
    best: Suggestion | None  # None when the game is won, or the coach finds no tap of any use
    runner_up: Suggestion | None  # the best with another tap, if any other is of use
    thought_less: bool  # than the compiled coach does


def advise(sight: Sight, work: int | None = None, loops: speed.Loops | None = None) -> Advice:
    """The same sight and `work` give the same advice, compiled or plain.

    `work` counts states, and by default is what the loops at hand do well within a second.
    Raises BadDeal for a sight that no deal leads to.
    """
    loops = loops or speed.fastest()
    thinker = Thinker(sight, work or loops.work, loops)
    found = decided(thinker)
    if len(found) == 1 and (other := other_tap(thinker, found[0])):
        found.append(other)
    best, runner_up, *_ = *found, None, None
    return Advice(best, runner_up, thinker.work < speed.FULL_WORK)


def decided(thinker: Thinker) -> list[Suggestion]:
    """As `suggestions`, after thinking, and never a take-back that would go round in a circle."""
    if thinker.sight.view.won:
        return []
    thought = thinker.think()
    found = suggestions(thinker, thought)
    if found and _circles(thinker, found[0]):
        others = [c for c in thought.choices if all(step.way is not Way.BACK for step in c.steps)]
        if others:
            return suggestions(thinker, thought._replace(chance=others[0].chance, choices=others))
    return found


def suggestions(thinker: Thinker, thought: Thought) -> list[Suggestion]:
    """The best and the runner-up, or as many of them as there are."""
    problem, rules = thinker.problem, thinker.sight.rules
    chance = chance_of(thought.chance, rules)
    if not thought.choices:
        taps = _tidy_taps(thinker)
        return [Suggestion(taps[0], Reason(Aim.COLLECTS), chance, taps)] if taps else []
    if thinker.all_seen:
        steps = list(thought.choices[0].steps)
        line = line_of(problem, polished(problem, steps, thinker.budget(), _POLISH_NODES))
        tap = None if can_finish(problem.position) else line.taps[0]
        return [Suggestion(tap, Reason(Aim.WINS), chance, line.taps)]
    if tap := _safe_tap(problem.position):
        look = look_through(problem.position)
        # A look that is free now would take back the points for that card.
        if (
            thinker.should_look
            and look
            and look.cost
            and not (look.paid or thinker.sight.view.waste)
        ):
            return [Suggestion(look, Reason(Aim.LOOKS), chance, (look,))]
        return [Suggestion(tap, Reason(Aim.NOT_NEEDED), chance, (tap,))]

    best, line = _best_scoring(thinker, thought.choices)
    reason, runner_up = reason_for(problem, line), []
    for other in thought.choices:
        second = _line(thinker, other)
        if second.taps[0] != line.taps[0]:
            if other.chance > best.chance and second.score < line.score:
                reason = reason._replace(merit=Merit.SCORES_MORE)
            elif reason.aim not in (Aim.LOOKS, Aim.NOT_NEEDED):
                merit, kept = merit_of(problem, best, other)
                reason = reason._replace(merit=merit, kept=kept)
            lower = min(chance, chance_of(other.chance, rules))
            runner_up = [
                Suggestion(second.taps[0], reason_for(problem, second), lower, second.taps)
            ]
            break
    return [Suggestion(line.taps[0], reason, chance, line.taps), *runner_up]


def _takes_back(position: Position, tap: Offer | None) -> bool:
    return tap is not None and tap.move != DRAW and position.source(tap.move.card) == HOME


def _circles(thinker: Thinker, first: Suggestion) -> bool:
    """Whether this takes a card back that the coach, asked again, might not go on to use.

    Each answer is thought out afresh, so two close lines could undo one another for ever.
    """
    position, tap = thinker.problem.position, first.tap
    if thinker.all_seen:
        return False
    for checked in range(_TAPS_CHECKED + 1):
        if tap is None or not _takes_back(position, tap):
            # Only a card going home from a column, with nothing turned up, can be undone.
            return bool(checked and tap and _can_come_back(position, tap))
        if checked < _TAPS_CHECKED:
            position = position.play_all(tap.moves)
            again = Thinker(sight_of(position), thinker.work, thinker.loops)
            tap = next((found.tap for found in suggestions(again, again.think())), None)
    return True


def _can_come_back(position: Position, tap: Offer) -> bool:
    move = tap.move
    return move.to == HOME and move.card not in position.stock + position.waste


def _safe_tap(position: Position) -> Offer | None:
    """A card that no column needs goes home, unless that would regroup the threes."""
    piles = [*position.columns, position.waste if position.rules.draw == 1 else b""]
    for card in sorted(pile[-1] for pile in piles if pile):
        if position.goes_home(card) and is_safe(position, card):
            return offer_of(position, Move(card, HOME))
    return None


def _best_scoring(thinker: Thinker, choices: list[Choice]) -> tuple[Choice, Line]:
    top, vegas = choices[0], thinker.sight.rules.scoring is Scoring.VEGAS
    near = [top] if thinker.should_look else choices
    near = [c for c in near if c.foreseen == top.foreseen and c.chance >= top.chance - _NEAR]

    def worth(found: tuple[Choice, Line]) -> int:
        choice, line = found
        return choice.chance + line.score * (_VEGAS_POINT if vegas else _POINT)

    return max(((choice, _line(thinker, choice)) for choice in near), key=worth)


def _line(thinker: Thinker, choice: Choice) -> Line:
    if not choice.draws:
        return line_of(thinker.problem, choice.steps)
    position = thinker.problem.position
    look = look_through(position) if thinker.should_look and not choice.steps else None
    # Drawing on is free, so Look through is better only while its recycle is cheaper than later.
    if look and (look.paid > look.cost or not look.cost):
        return Line((), (look,), position.score + look.paid)
    return line_of(thinker.problem, choice.steps, then=Offer(DRAW))


def _tidy_taps(thinker: Thinker) -> tuple[Offer, ...]:
    """The taps that gain most where no unseen card is in reach. None takes a card back."""
    lines = [line_of(thinker.problem, steps) for steps in thinker.tidy_lines()]
    if thinker.gave_up:  # playing cards leaves less to search
        return lines[0].taps
    return max(lines, key=lambda line: line.score).taps
