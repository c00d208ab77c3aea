"""Tries taps on a sight: the quick player's rating of each, and games played out after it."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from engine.choices import Offer, offer_of
from engine.coach import kernel, network, speed
from engine.coach.goals import goal_of, write_rules
from engine.coach.kernel import KINDS, MAX_RESULTS, MOVES, PRESS, RESULTS, START, STATE
from engine.coach.lines import taps_along
from engine.coach.sight import Sight
from engine.moves import DRAW, HOME
from engine.solver.kernel import KINGS, NO_LIMIT
from engine.solver.state import BIT, Step, Way, bits

_TIE_BREAK = 0.01  # of two moves that are rated alike, the quick player makes the first
# Auto-play often makes these moves needless, so one that gains next to nothing is left for later.
_MAY_WAIT, _TAP_COST = (kernel.COLUMN_HOME, kernel.BOTTOM_TO_COLUMN), 4
_DICE_RANGE = 2**31 - 2
# A card is only taken back for a run that lies on a face-down card.
_SHOWS_A_CARD = (kernel.DEEP_TO_COLUMN, kernel.DEEP_HOME, kernel.BACK, PRESS)

State = tuple[int, ...]  # a game as the kernel holds it


class Option(NamedTuple):
    """A move as the kernel takes it."""

    move: int  # 0 for none
    presses: int = 0  # of the stock, before the move
    gain: float = 0  # by the ratings, against the quick player's own move
    then: tuple[int, ...] = ()  # the moves that follow it, of which only the last shows a card

    @property
    def shows_a_card(self) -> bool:
        return self.move % KINDS in _SHOWS_A_CARD


class Outcomes(NamedTuple):
    """One entry for each filling of the unseen cards."""

    wins: list[int]  # 0 or 1
    scores: list[int]  # the highest reached, or in Vegas the last
    worths: list[int]  # the two together, as the goal counts them


class Known(NamedTuple):
    """What has been played out in one game, by the state and what was asked about it."""

    outcomes: dict[tuple[State, int, int, int, int], Outcomes]
    foreseen: dict[tuple[State, int, int, int, int], list[float]]


def dice_of(seed: int) -> int:
    return 1 + seed * 2_654_435_761 % _DICE_RANGE


class Trials:
    """What it gives depends on the sight alone. Raises BadDeal if no deal leads to that.

    The trials of one game may share `known`, so that no game is played out twice. Its keys leave
    out the rules and the deal, so two games must never share it.
    """

    def __init__(self, sight: Sight, loops: speed.Loops, known: Known | None = None) -> None:
        self.known = known or Known({}, {})
        self.sight, self.loops = sight, loops
        self.position = sight.imagined()
        self.goal = goal_of(sight.rules)
        self.net = speed.weights(loops, network.path_of(sight.rules))
        self._space = loops.solver.zeros(kernel.SPACE)
        self._space[: kernel.ROWS] = self.layout = _laid_out(sight)
        self.start: State = tuple(self.layout[:STATE])

    @property
    def work(self) -> int:
        """How many moves have been rated so far."""
        return int(self._space[kernel.WORK])

    def add_work(self, work: int) -> None:
        self._space[kernel.WORK] += work

    def options(self, every: bool = False, state: State | None = None) -> list[Option]:
        """List the moves that make progress from the start or a state, the quick player's first.

        A safe card in a column is the only one, unless `every`.
        """
        space, loops = self._space, self.loops
        space[:STATE] = state or self.start
        size = (loops.list_every_move if every else loops.list_moves)(space)
        found, passed = [], 0.0
        for move in loops.solver.listed(space[MOVES : MOVES + size]):
            rating = 0 if move == PRESS else loops.rate(space, self.net, move) / kernel.POINT
            rating -= _TAP_COST * self.goal.point if move % KINDS in _MAY_WAIT else 0
            found.append((passed + min(rating, 0), move))
            passed -= max(rating, 0) + _TIE_BREAK
        found.sort(key=lambda pair: -pair[0])
        return [Option(move, 0, gain - found[0][0]) for gain, move in found]

    def after(self, state: State, move: int) -> State:
        """Make a move that shows no card."""
        self._space[:STATE] = state
        self.loops.make(self._space, move)
        return tuple(self.loops.solver.listed(self._space[:STATE]))

    def wastes_a_place(self, option: Option) -> bool:
        """Whether a move sends home a card that a run could be moved onto, to turn one up.

        The card could then be taken back for that run, and so on in a circle.
        """
        card, kind = divmod(option.move, KINDS)
        return kind == kernel.COLUMN_HOME and bool(self._deep_children(card))

    def option_of(self, tap: Offer) -> Option:
        """Put any legal tap in the kernel's terms."""
        if tap.move == DRAW:
            return Option(0, tap.presses)
        if self.position.source(tap.move.card) == HOME:
            kind = kernel.BACK
        else:  # the kernel sees for itself where a card comes from
            kind = kernel.STOCK_HOME if tap.move.to == HOME else kernel.STOCK_TO_COLUMN
        return Option(BIT[tap.move.card] * KINDS + kind, tap.draws)

    def taps_of(self, option: Option) -> tuple[Offer, ...]:
        """List the taps that make a move. There are two if a run must first hop off the card, or
        if a card is taken back to be built on."""
        position, (card, kind) = self.position, divmod(option.move, KINDS)
        if not card:
            return (offer_of(position, DRAW, max(option.presses - 1, 0)),)
        steps = [Step(Way.HOME if kind & 1 else Way.COLUMN, card)]
        if kind == kernel.BACK:
            steps.append(Step(Way.COLUMN, next(bits(self._deep_children(card)))))
        return taps_along(position, steps)

    def outcomes(self, option: Option, games: int, seed: int) -> Outcomes:
        """Play on after a move. With the same seed, every move meets the same fillings."""
        key = self.start, option.presses, option.move, games, seed
        if option.then:
            *earlier, last = filter(None, [*[PRESS] * option.presses, option.move, *option.then])
            key = reduce(self.after, earlier, self.start), 0, last, games, seed
        if key not in self.known.outcomes:
            self.known.outcomes[key] = self._played_out(*key)
        return self.known.outcomes[key]

    def worths(self, option: Option, games: int, seed: int) -> Sequence[float]:
        return self.outcomes(option, games, seed).worths

    def _played_out(self, state: State, presses: int, move: int, games: int, seed: int) -> Outcomes:
        self._space[START : START + STATE] = state
        results: list[int] = []
        for first in range(0, games, MAX_RESULTS):
            size = min(games - first, MAX_RESULTS)
            dice = dice_of(seed * 1_000_003 + first)
            self.loops.play_outs(self._space, self.net, presses, move, size, dice)
            results += self.loops.solver.listed(self._space[RESULTS : RESULTS + size])
        wins, scores = [result & 1 for result in results], [result >> 1 for result in results]
        bonus = self.goal.win
        return Outcomes(wins, scores, [(one >> 1) + bonus * (one & 1) for one in results])

    def affordable(self, work: int) -> int:
        """Estimate how many games can be played out from here with this much work."""
        cards = sum(self.sight.view.hidden) + self.sight.view.stock + self.sight.view.waste
        return work // (10 + 3 * cards // 2)

    @property
    def most_games(self) -> int:
        """The limit for one move, so that a whole game takes the coach under a second."""
        if not self.sight.unseen:
            return 1
        if self.goal.code == kernel.FOR_WIN:  # with no points to go by, most choices are close
            return 256
        return 1536 if self.sight.rules.draw == 1 else 448

    def _deep_children(self, card: int) -> int:
        return kernel.children_of(card) & self.start[kernel.DEEP]


def _laid_out(sight: Sight) -> list[int]:
    """Write the part of the kernel's workspace that describes a game."""
    view, space = sight.view, [0] * kernel.ROWS
    write_rules(space, sight.rules)
    for suit, height in enumerate(view.foundations):
        space[kernel.HOME] |= sum(BIT[suit : 4 * height : 4])
    for pile, down in zip(view.face_up, view.hidden, strict=True):
        if pile:
            anchor = BIT[pile[0]]
            space[kernel.UP] |= sum(BIT[card] for card in pile)
            space[kernel.ANCHORS] |= anchor if down else anchor & ~KINGS
            space[kernel.DEEP] |= anchor if down else 0
            space[kernel.DEPTH + anchor % 53] = down
            space[kernel.FILLED] += 1
    talon = [BIT[card] for card in view.waste_cards + view.seen_stock]
    for place, card in enumerate(talon):
        space[kernel.TALON + place], space[kernel.BEFORE + card % 53] = card, space[kernel.STOCK]
        space[kernel.STOCK] |= card
        space[kernel.THIRDS + place % 3] |= card
        space[kernel.LAST] = card
    space[kernel.WASTE] = sum(talon[: view.waste])
    space[kernel.TOP] = talon[view.waste - 1] if view.waste else 0
    space[kernel.TALON_SIZE], space[kernel.UNDRAWN] = len(talon) + sight.undrawn, sight.undrawn
    space[kernel.LEFT] = NO_LIMIT if view.recycles_left is None else view.recycles_left
    space[kernel.SCORE] = space[kernel.BEST] = sight.score
    return space
