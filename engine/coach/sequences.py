"""Whole sequences of moves up to the next new card, which are what the coach chooses between."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice, takewhile

from engine.coach.trials import Option, State, Trials

_MOST_STATES = 1000
# In Draw 3 a stock card that is played changes which others come up, so two moves may be good
# together though each is bad alone. In Draw 1, trying more sequences gains nothing.
_MORE = {1: 0, 3: 16}
_WITHIN = 70  # standard points of the best rated
_LONGER_FIRST = 1e-6  # of sequences that are rated alike, one is followed to its end


def sequences(trials: Trials, firsts: list[Option], work: int) -> list[Option]:
    """Extend each move by the best rated way to a new card, and in Draw 3 add other good ways.

    A move stays as it is if no way is found. The search ends once it has used `work`.
    """
    if not (firsts and trials.sight.unseen):
        return firsts
    until, dead_ends = trials.work + work, set[State]()
    best = [next(_search(trials, [one], dead_ends, until), one) for one in firsts]
    least = max(one.gain for one in best) - _WITHIN * trials.goal.point
    close = takewhile(lambda one: one.gain > least, _search(trials, firsts, dead_ends, until))
    return list(dict.fromkeys([*best, *islice(close, _MORE[trials.sight.rules.draw])]))


def _search(
    trials: Trials, firsts: list[Option], dead_ends: set[State], until: int
) -> Iterator[Option]:
    """Yield the sequences that begin with one of these moves, best rated first.

    If it finds none, the states that it met are added to `dead_ends`. Should it have run out of
    work instead, so has every later search.
    """
    todo: list[tuple[float, tuple[int, ...], Option, State]]
    todo = sorted((-one.gain, (one.move,), one, trials.start) for one in firsts if one.move)
    seen, found = set[State](), False
    while todo and len(seen) + len(dead_ends) < _MOST_STATES and trials.work < until:
        loss, moves, last, state = heappop(todo)
        if last.shows_a_card:
            found = True
            yield Option(moves[0], gain=-loss, then=moves[1:])
        elif (state := trials.after(state, last.move)) not in seen and state not in dead_ends:
            seen.add(state)
            for one in trials.options(state=state):
                heappush(todo, (loss - one.gain - _LONGER_FIRST, (*moves, one.move), one, state))
    if not found:
        dead_ends |= seen
