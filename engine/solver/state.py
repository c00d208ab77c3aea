"""A position as the solver sees it: sets of cards, with the order within runs forgotten."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card, is_red
from engine.position import Position
from engine.solver import kernel
from engine.solver.kernel import ALL, BOTTOMS, KINGS, UNDER

BIT = tuple(
    1 << (card & ~3 | (is_red(card) ^ card // 4 & 1) * 2 | card % 4 // 2) for card in range(52)
)
CARD_AT: dict[int, Card] = {bit: card for card, bit in enumerate(BIT)}
_SLOT = tuple(bit % 53 for bit in BIT)
_HOME = tuple(tuple(sum(BIT[suit : 4 * height : 4]) for height in range(14)) for suit in range(4))
# The key is a number in mixed radix: foundation heights, then columns, then the stock's cards.
_BLANK = [0] * kernel.FACTS
for _card in range(52):
    _BLANK[kernel.HOME_WEIGHT + _SLOT[_card]] = 14 ** (_card % 4)


class Way(IntEnum):
    COLUMN = 0  # an anchor or a stock card goes to a column
    HOME = 1
    BACK = 2  # from its foundation to a column


class Step(NamedTuple):
    """A move without the draws before it or the choice of column. `card` is a bit."""

    way: Way
    card: int


class State(NamedTuple):
    """The fields are in the order of a search frame. `stock` holds the waste's cards too."""

    home: int
    up: int
    anchors: int
    stock: int
    waste: int  # how many
    recycles: int  # since the start of the search
    filled: int  # columns


def bits(cards: int) -> Iterator[int]:
    while cards:
        yield cards & -cards
        cards &= cards - 1


@lru_cache(maxsize=1024)  # trimming a line goes over the same foundations again and again
def _wanted_and_safe(home: int) -> tuple[int, int]:
    return kernel.wanted(home), kernel.safe(home)


class Problem:
    """A position's fixed facts, its state, and the rules that lead from a state to the next.

    `floating` makes an eased game for the search: Draw 1 without limit, in which these stock cards,
    and the columns whose bottom card is among them, lie face up and need nothing to rest on.
    """

    def __init__(self, position: Position, floating: int | None = None) -> None:
        self.position = position
        self.draw = position.rules.draw if floating is None else 1
        left = position.recycles_left if floating is None else None
        floating = floating or 0
        self.limit = kernel.NO_LIMIT if left is None else left
        self.facts = facts = _BLANK.copy()
        up = anchors = stock = filled = 0
        weight = 14**4
        for pile, hidden in zip(position.columns, position.hidden, strict=True):
            if not pile:
                continue
            for card in pile[hidden:]:
                up |= BIT[card]
            if BIT[pile[0]] & floating:
                floating |= sum(BIT[card] for card in pile[: hidden + 1])
                continue
            under = 0
            for card in pile[: hidden + 1]:
                facts[UNDER + _SLOT[card]] = under
                facts[kernel.DEALT_WEIGHT + _SLOT[card]] = weight
                under = BIT[card]
            facts[BOTTOMS] |= BIT[pile[0]]
            anchors |= under if hidden else under & ~KINGS
            weight *= hidden + 2
            filled += 1
        facts[kernel.FLOATING] = floating
        up |= floating
        talon = [card for card in position.waste + position.stock if not BIT[card] & floating]
        for at, card in enumerate(talon, kernel.TALON):
            facts[at] = BIT[card]
            facts[UNDER + _SLOT[card]] = stock
            facts[kernel.DEALT_WEIGHT + _SLOT[card]] = weight
            stock |= BIT[card]
            weight *= 2
        home = key = 0
        for suit, height in enumerate(position.foundations):
            home |= _HOME[suit][height]
            key += height * 14**suit
        self.key = key + 1  # 0 marks a free slot in the table of visited states
        self.start = State(home, up, anchors, stock, len(position.waste), 0, filled)

    def steps(self, state: State) -> list[Step]:
        """Every step that can be taken, with nothing pruned."""
        home, up, anchors, stock, waste, recycles, filled = state
        now, later = kernel.reach(self.facts, stock, waste, self.draw)
        drawn = now if recycles == self.limit else now | later
        uncovered = kernel.bare(up, anchors)
        fits = uncovered >> 4 | (KINGS if filled < 7 else 0)
        ways = (
            (Way.HOME, kernel.wanted(home) & (up & uncovered | drawn)),
            (Way.COLUMN, fits & (anchors | drawn)),
            (Way.BACK, fits & kernel.tops(home)),
        )
        return [Step(way, card) for way, cards in ways for card in bits(cards)]

    def after(self, state: State, step: Step) -> State | None:
        """The state after `step`, or None if it can't be taken."""
        home, up, anchors, stock, waste, recycles, filled = state
        way, card = step
        if way is Way.HOME:
            if not card & _wanted_and_safe(home)[0]:
                return None
            if not (card & stock or card & up & kernel.bare(up, anchors)):
                return None
        elif not card & (kernel.tops(home) if way is Way.BACK else anchors | stock) or not card & (
            kernel.bare(up, anchors) >> 4 | (KINGS if filled < 7 else 0)
        ):
            return None
        king = 1 if card & KINGS else 0
        if card & stock:
            under = stock & self.facts[UNDER + card % 53]
            place, last = under.bit_count() + 1, under | card == stock
            if not last and (place < waste or (place - waste) % self.draw):
                if recycles == self.limit or place % self.draw:
                    return None
                recycles += 1
            stock, waste, filled = stock ^ card, place - 1, filled + king
        elif card & anchors:
            under = self.facts[UNDER + card % 53]
            anchors ^= card | under & ~(KINGS & self.facts[BOTTOMS])
            up, filled = up | under, filled + king - (not under)
        elif way is Way.BACK:
            filled += king
        if way is Way.HOME:
            return State(home | card, up & ~card, anchors, stock, waste, recycles, filled - king)
        return State(home & ~card, up | card, anchors, stock, waste, recycles, filled)

    def follow(
        self, state: State, steps: list[Step], taken: list[Step] | None = None
    ) -> State | None:
        """The won state that `steps` lead to, if they do.

        Safe column cards go home first, as under auto-play, and steps already made are skipped.
        `taken` receives the steps really taken, those safe ones included.
        """
        todo = iter(steps)
        while state.home != ALL:
            wanted, safe = _wanted_and_safe(state.home)
            if rising := wanted & safe & state.up:
                step = Step(Way.HOME, rising & -rising)
            else:
                for step in todo:
                    if is_open(state, step):
                        break
                else:
                    return None
            after = self.after(state, step)
            if after is None or (step.way is Way.BACK and step.card & safe):
                return None
            state = after
            if taken is not None:
                taken.append(step)
        return state

    def end_of(self, line: list[Step], taken: list[Step] | None = None) -> State:
        """`follow` from the start, for a line that is known to win."""
        end = self.follow(self.start, line, taken)
        if end is None:
            raise AssertionError("The search's line does not win.")
        return end


def is_open(state: State, step: Step) -> bool:
    """Whether the card is not yet where this step would put it."""
    way, card = step
    if way is Way.COLUMN:
        return not card & (state.home | state.up & ~state.anchors)
    return bool(card & state.home) == (way is Way.BACK)
