"""Marks each tap of a game with a quick estimate of its cost, for an accuracy and for habits."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from engine.automatic import waste_plays
from engine.choices import Offer, free_look, offer_of
from engine.coach import speed
from engine.coach.endings import can_win
from engine.coach.foresight import can_foresee
from engine.coach.kernel import KINDS
from engine.coach.lines import after
from engine.coach.sequences import sequences
from engine.coach.sight import sight_of
from engine.coach.slips import Habit, slip_of
from engine.coach.thinking import candidates, foreseen, ranked
from engine.coach.trials import Option, Trials
from engine.game import Game
from engine.moves import DRAW, HOME
from engine.points import skips_column
from engine.position import Position
from engine.stock import has_unseen_stock

# These are in standard points.
_NOISE = 6  # so much of a tap's loss is forgiven, unless the loss is certain
_LEAST_EARNED = 150  # a shorter game is marked as if it had earned this much

_WORK_FOR_A_TAP, _LEAST_WORK = 30_000, 3000
_RIVALS = 3
# Far more than a game needs. They keep the work on an endless one within bounds.
_MOST_TAPS, _MOST_PRESSES = 400, 100


class PlayedTap(NamedTuple):
    """A card move with the draws that reach it, or draws alone, however they were tapped."""

    moves: int  # made before it, counted as in `Game.all_moves`
    position: Position
    offer: Offer


class Mark(NamedTuple):
    tap: PlayedTap
    certain: int  # the points that it gave up whatever the unseen cards are
    estimate: float  # of all that it cost, in standard points
    habit: Habit | None

    @property
    def loss(self) -> float:
        return max(self.certain, self.estimate - _NOISE)


class Marks(NamedTuple):
    accuracy: float | None  # from 0 to 1; None if the player never had a real choice
    habits: dict[Habit, int]  # what each cost, in standard points


def marks_of(game: Game) -> Marks:
    return summed(game, marked(game, speed.fastest()))


def summed(game: Game, marks: list[Mark]) -> Marks:
    """Accuracy is the points that a game earned, as a share of those and the points thrown away."""
    if not marks:
        return Marks(None, {})
    habits: Counter[Habit] = Counter()
    for mark in marks:
        if mark.habit:
            habits[mark.habit] += round(mark.loss)
    end = game.position
    waiting = sum(end.hidden) + len(end.stock + end.waste)
    earned = max(10 * end.home + 5 * (45 - waiting), _LEAST_EARNED)
    return Marks(earned / (earned + sum(mark.loss for mark in marks)), dict(+habits))


def marked(game: Game, loops: speed.Loops) -> list[Mark]:
    """Mark each tap at which the player had a choice.

    The taps with the worst ratings are played out first, for as long as the work lasts.
    """
    starts, rated = set(accumulate(map(len, game.all_taps()), initial=0)), []
    for tap in islice(played_taps(game), _MOST_TAPS):
        # Next playable draws past cards that don't play, with no say from the player.
        if tap.offer.move == DRAW and tap.moves not in starts and not waste_plays(tap.position):
            continue
        if mark := _mark(tap, Trials(sight_of(tap.position), loops), 0):
            rated.append(mark)
    marks, left = [], loops.marking_work
    for done, mark in enumerate(sorted(rated, key=lambda mark: -mark.estimate)):
        if left >= _LEAST_WORK:
            trials = Trials(sight_of(mark.tap.position), loops)
            work = min(max(4 * left // (len(rated) - done), _LEAST_WORK), _WORK_FOR_A_TAP, left)
            mark = _mark(mark.tap, trials, work) or mark
            left -= trials.work
        marks.append(mark)
    return marks


def played_taps(game: Game) -> Iterator[PlayedTap]:
    """Split a game's moves into the decisions that its player made."""
    moves, positions = game.all_moves(), list(game.positions())
    tap_ends, at = set(accumulate(map(len, game.all_taps()))), 0
    while at < len(moves):
        position, end = positions[at], at
        while end < min(len(moves), at + _MOST_PRESSES) and moves[end] == DRAW:
            end += 1
            if has_unseen_stock(position) and (end in tap_ends or positions[end].recycles):
                break
        if has_unseen_stock(position) and end > at:
            # Each draw shows a card, so each is a choice, unless they are one Look through.
            end = end if positions[end].recycles else at + 1
            yield PlayedTap(at, position, offer_of(position, DRAW, end - at - 1))
        elif end == at or (end < len(moves) and moves[end].card in [*positions[end].waste[-1:]]):
            yield PlayedTap(at, position, offer_of(position, moves[end], end - at))
            end += 1
        else:
            yield PlayedTap(at, position, offer_of(position, DRAW, end - at - 1))
        at = end


def _mark(tap: PlayedTap, trials: Trials, work: int) -> Mark | None:
    """Estimate what a tap cost against the best other moves. None if there was no choice."""
    position, played = tap.position, tap.offer
    options, wasted = trials.options(every=True), _wasted(position, played)
    if look := free_look(position):
        if not slip_of(position, played, look):
            return None
        rivals, gain = [trials.option_of(look)], -_NOISE * trials.goal.point
    elif options and (len(options) > 1 or wasted or played.move == DRAW):
        rivals = [one for one in candidates(trials) if trials.taps_of(one)[0] != played][:_RIVALS]
        gain = _gain(trials, options, played) - wasted
    elif wasted:
        return Mark(tap, wasted, wasted, Habit.IDLE_PASS if played.move == DRAW else None)
    else:
        return None
    own = trials.option_of(played)._replace(gain=gain)
    order = ranked(trials, [own, *rivals], work)
    estimate = -next(one.gain for one in order if one[:2] == own[:2]) / trials.goal.point
    if estimate > _NOISE:
        # The tap may begin a good sequence that the quick player does not find.
        again = _reconsidered(trials, played, gain, order[0], work)
        ways = [one for one in again if trials.taps_of(one)[0] == played]
        estimate = min([estimate, *(-way.gain / trials.goal.point for way in ways)])
    if estimate > trials.goal.win and not trials.sight.unseen:
        # The quick player may lose from where the solver, and the player, can still win.
        end = Trials(sight_of(after(position, played)), trials.loops)
        lost = not end.outcomes(Option(0), 1, seed=0).wins[0]
        estimate = wasted if lost and can_win(end) else estimate
    better = next((one for one in order if one[:2] != own[:2]), None)
    slip = better and slip_of(position, played, trials.taps_of(better)[0])
    return Mark(tap, wasted, estimate, slip.habit if slip else None)


def _reconsidered(
    trials: Trials, played: Offer, gain: float, best: Option, work: int
) -> list[Option]:
    """Rank whole sequences of moves, as the coach would, some of which may begin with a tap."""
    if can_foresee(trials):
        return foreseen(trials, work)
    if not work or trials.sight.rules.draw == 1:
        return []
    listed = [one for one in trials.options(every=True) if trials.taps_of(one)[0] == played]
    ways = sequences(trials, [one._replace(gain=gain) for one in listed[:1]], work // 4)
    return ranked(trials, [*ways, best], work) if ways else []


def _wasted(position: Position, played: Offer) -> int:
    """Count the points that a tap gives up for certain."""
    card = played.move.card
    if played.move != DRAW and position.source(card) == HOME:
        return -(position.rules.points.take_back + position.rules.points.home)
    longest = position.play_all([DRAW] * played.presses)
    shortest = position
    while shortest.waste != longest.waste:  # fewer presses may bring up the same card
        shortest = shortest.play(DRAW)
    missed = position.rules.points.waste_to_column if skips_column(longest, played.move) else 0
    return shortest.score - longest.score + missed


def _gain(trials: Trials, options: list[Option], played: Offer) -> float:
    """Look up how far behind the best move a tap is rated.

    A tap that only draws is rated as the best move that can still be made after it.
    """
    if played.move != DRAW:
        card, kind = divmod(trials.option_of(played).move, KINDS)
        same = (one for one in options if one.move // KINDS == card and one.move & 1 == kind & 1)
        return next((one.gain for one in same), 0)
    if trials.sight.undrawn:
        return next(one.gain for one in options if not one.move // KINDS)
    taps = {one: trials.taps_of(one)[0] for one in options}
    talon = trials.position.stock + trials.position.waste
    from_stock = {one: tap for one, tap in taps.items() if tap.move.card in talon}
    passed = [one for one, tap in from_stock.items() if tap.draws < played.presses]
    return max((one.gain for one in options if one not in passed), default=0)
