"""A runner-up for when all of the coach's own choices start with the same tap."""

from engine.choices import Offer, look_through, offers, stock_offers
from engine.coach.chances import chance_of
from engine.coach.lines import Line, line_of
from engine.coach.reasons import Aim, Reason, reason_for
from engine.coach.sight import sight_of
from engine.coach.suggestion import Suggestion
from engine.coach.thinking import Thinker
from engine.moves import DRAW, HOME
from engine.solver.state import BIT, Step, Way

_TRIED = 3
_WORK = 1000


def other_tap(thinker: Thinker, best: Suggestion) -> Suggestion | None:
    """The best of the first few other taps that turn up a card, play one, or show the stock."""
    if best.tap is None:  # Finish, whose first move can be made by hand as well
        return best._replace(tap=best.line[0])
    position = thinker.problem.position
    taps = [
        tap
        for tap in offers(position)
        if tap.move.to == HOME or position.turns_up(tap.move) or tap.move.card in position.waste
    ]
    if thinker.sight.undrawn:
        look = look_through(position) if thinker.should_look else None
        taps.insert(0, look if look and not look.paid else Offer(DRAW))
    taps = [tap for tap in (*taps, *stock_offers(position)) if tap.move != best.tap.move]
    weighed = [found for tap in taps[:_TRIED] if (found := _weighed(thinker, tap))]
    other = max(weighed, key=lambda found: found.chance, default=None)
    return other and other._replace(chance=min(other.chance, best.chance))


def _weighed(thinker: Thinker, tap: Offer) -> Suggestion | None:
    """None if no way to an unseen card or a win is found after it."""
    problem, rules, move = thinker.problem, thinker.sight.rules, tap.move
    step = Step(Way.HOME if move.to == HOME else Way.COLUMN, BIT[move.card])
    line = Line((step,), (tap,), 0)
    if move == DRAW or problem.position.turns_up(move):
        estimate = thinker.choice_of(thinker.sight, move).chance
    else:
        after = Thinker(sight_of(problem.position.play_all(tap.moves)), _WORK, thinker.loops)
        estimate, choices, *_ = after.think()
        if not choices:
            return None
        steps = choices[0].steps
        if after.all_seen:
            whole: list[Step] = []
            after.problem.end_of(list(steps), whole)
            taps = (tap, *line_of(after.problem, whole).taps)
            return Suggestion(tap, Reason(Aim.WINS), chance_of(estimate, rules), taps)
        rest = line_of(after.problem, steps, Offer(DRAW) if choices[0].draws else None)
        line = Line((step, *rest.steps), (tap, *rest.taps), rest.score)
    return Suggestion(tap, reason_for(problem, line), chance_of(estimate, rules), line.taps)
