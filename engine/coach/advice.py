"""The coach's answer: its choice, the runner-up, and why."""

from functools import partial
from itertools import dropwhile
from typing import NamedTuple

from engine.choices import Offer, free_look, offer_of
from engine.coach import speed
from engine.coach.chances import chance_of
from engine.coach.detours import detour
from engine.coach.endings import best_ending
from engine.coach.foresight import can_foresee
from engine.coach.kernel import BACK, COLUMN_HOME, KINDS
from engine.coach.lines import after
from engine.coach.reasons import Aim, Reason, reason_for, useful_taps
from engine.coach.sequences import sequences
from engine.coach.sight import Sight, sight_of
from engine.coach.slips import Slip, slip_of
from engine.coach.thinking import candidates, foreseen, ranked
from engine.coach.trials import Option, Trials
from engine.moves import DRAW

_CHANCE_GAMES, _DEAD_END_GAMES = 400, 8
_CLEARLY_WORSE = 3  # in standard points
_OTHERS_TRIED = 3
_WORK_FOR_SEQUENCES = 30_000  # with less, there would be too few games to tell so many apart


class Plan(NamedTuple):
    """What the coach does next."""

    line: tuple[Offer, ...]  # the taps of one move, of a detour, or of the rest of a certain win
    wins: bool = False
    by_finish: bool = False
    chosen: Option | None = None  # the sequence that `line` begins, if it was weighed
    others: tuple[Option, ...] = ()  # those that it was weighed against, best first


class Suggestion(NamedTuple):
    tap: Offer | None  # one that the board offers; None is Finish
    reason: Reason


class Advice(NamedTuple):
    best: Suggestion | None  # None when the game is won, or the coach finds no tap of any use
    chance: float = 0  # from 0 to 1: how often the coach wins from here
    runner_up: Offer | None = None  # the best other tap, if any other is of use
    drawback: Slip | None = None  # of the runner-up, if it is clearly worse


def advise(sight: Sight, work: int | None = None, loops: speed.Loops | None = None) -> Advice:
    """Choose the best tap and a runner-up. Compiled or plain, equal `work` gives the same.

    `work` is roughly how many moves it rates: by default, what the loops at hand do in a moment.
    Raises BadDeal for a sight that no deal leads to.
    """
    loops = loops or speed.fastest()
    trials, work = Trials(sight, loops), loops.work if work is None else work
    plan = planned(trials, work)
    if plan is None:
        return Advice(None)
    chance = 1.0
    if not plan.wins:
        last = trials
        if not plan.chosen:  # a detour, or a look through the stock
            last = Trials(sight_of(after(trials.position, *plan.line[:-1])), loops)
        games = max(min(trials.affordable(work // 3), _CHANCE_GAMES), 1)
        option = plan.chosen or last.option_of(plan.line[-1])
        chance = chance_of(sight, last.outcomes(option, games, -1).wins)
    return Advice(suggestion(trials, plan), chance, *_runner_up(trials, plan, work))


def planned(trials: Trials, work: int) -> Plan | None:
    """Choose what to do next. None if the game is won, or no move makes progress."""
    if trials.position.won:
        return None
    if not trials.sight.unseen and (ending := best_ending(trials)):
        return Plan(ending.taps, wins=True, by_finish=ending.by_finish)
    if look := free_look(trials.position):
        return Plan((look,))
    options = foreseen(trials, work) if can_foresee(trials) else []
    if options := options or _played_out(trials, work):
        return Plan(trials.taps_of(options[0]), chosen=options[0], others=tuple(options[1:]))
    line = detour(trials.position)
    return Plan(line) if line else None


def _played_out(trials: Trials, work: int) -> list[Option]:
    options = candidates(trials)
    if len(options) > 1 and work >= _WORK_FOR_SEQUENCES:
        options = sequences(trials, options, work // 4)
    return list(dropwhile(partial(_must_come_back, trials), ranked(trials, options, work)))


def suggestion(trials: Trials, plan: Plan) -> Suggestion:
    """Give a plan's first tap, with its reason."""
    if plan.wins:
        return Suggestion(None if plan.by_finish else plan.line[0], Reason(Aim.WINS))
    return Suggestion(plan.line[0], reason_for(trials.position, *plan.line[:2]))


def followed_up(trials: Trials, tap: Offer, work: int) -> Option:
    """Put a tap in the kernel's terms, with the coach's moves after it up to the next new card.

    Played out by the quick player alone, a tap that needs the right follow-up would look bad.
    """
    option, sight = trials.option_of(tap), sight_of(after(trials.position, tap))
    if sight.unseen != trials.sight.unseen or option.move % KINDS == BACK:
        return option
    plan = planned(Trials(sight, trials.loops), work)
    if plan is None or plan.chosen is None or plan.chosen.presses:
        return option
    return option._replace(then=(plan.chosen.move, *plan.chosen.then))


def _must_come_back(trials: Trials, option: Option) -> bool:
    """Whether this sends home a card that the coach would then take back, in a circle."""
    if option.move % KINDS != COLUMN_HOME or trials.sight.rules.passes:
        return False
    wins, scores, _ = trials.outcomes(option, _DEAD_END_GAMES, seed=0)
    if any(wins) or len(set(scores)) > 1:
        return False
    taps = trials.taps_of(option)
    return any(tap.move.card == taps[-1].move.card for tap in detour(after(trials.position, *taps)))


def _runner_up(trials: Trials, plan: Plan, work: int) -> tuple[Offer | None, Slip | None]:
    position, best = trials.position, plan.line[0]
    if plan.by_finish:  # whose first move can be made by hand as well
        return best, None
    for other in plan.others:
        if (tap := trials.taps_of(other)[0]).move != best.move:
            worse = -other.gain >= _CLEARLY_WORSE * trials.goal.point
            return tap, slip_of(position, tap, best) if worse else None
    # No other first tap has been weighed yet.
    draw = [offer_of(position, DRAW)] if trials.sight.undrawn else []
    taps = [tap for tap in (*useful_taps(position), *draw) if tap.move != best.move]
    by_option = {trials.option_of(tap): tap for tap in reversed(taps[:_OTHERS_TRIED])}
    others = ranked(trials, list(by_option), work // 4)
    return (by_option[others[0]._replace(gain=0)] if others else None), None
