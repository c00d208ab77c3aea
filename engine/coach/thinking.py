"""Lists the choices in a sight, and weighs the close ones more deeply while the work lasts."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.coach import kernel, speed
from engine.coach.kernel import CERTAIN, CHANCE, END, HELD, NODE, ROOT, STATE, WORK
from engine.coach.sight import Sight
from engine.moves import DRAW, HOME, Move
from engine.solver.kernel import KINGS, NO_LIMIT, TALON
from engine.solver.search import Budget, Verdict, decide
from engine.solver.state import BIT, Problem, Step, Way, bits

# For each further card foreseen: how many choices are weighed, and how far behind one may be.
_ROUNDS = ((6, CERTAIN * 12 // 100), (3, CERTAIN * 3 // 100))
_ROOT_NODES = 600
_FEWEST_NODES = 1500  # to search before saying that there is no choice
_INNER_NODES = 100
_INNER_MOST = 3000
_SOLVER_NODES = 20_000
_KEPT = 8
_GUESS = CERTAIN // 10  # a long search that finds nothing mostly means that there is nothing


class Choice(NamedTuple):
    """A way to the next unseen card, or to the win once there is none."""

    chance: int  # out of CERTAIN
    steps: tuple[Step, ...]  # safe cards going home are left unsaid
    state: tuple[int, ...]  # as the kernel has it, just before the card shows
    foreseen: int = 0  # how many cards ahead the chance looks

    @property
    def draws(self) -> bool:
        """Whether it ends by drawing an unseen card."""
        return self.state[kernel.PENDING] == kernel.DRAWING


class Thought(NamedTuple):
    chance: int
    choices: list[Choice]  # best first; empty if no unseen card and no win was found in reach
    worst: int  # the chance of the worst choice
    played: int  # the chance of the move that was asked about

    @property
    def is_guess(self) -> bool:
        """Whether the work ran out with no choice found, and no proof that there is none."""
        return self.chance > 0 and not self.choices


class Thinker:
    """One sight and one allowance of work. The result depends on nothing else."""

    def __init__(self, sight: Sight, work: int, loops: speed.Loops) -> None:
        self.sight, self.work, self.loops = sight, work, loops
        self.problem = Problem(sight.imagined())
        self.gave_up = False  # whether the search ended before it had seen every state
        view = sight.view
        self._net = speed.weights(loops, view.draw, view.recycles_left is not None)
        self._space = space = loops.solver.zeros(kernel.SPACE)
        talon = view.waste_cards + view.seen_stock
        space[kernel.DRAW], space[kernel.TALON_SIZE] = view.draw, len(talon) + sight.undrawn
        for at, card in enumerate(talon, TALON):
            space[at] = BIT[card]
        self._deep = 0
        for pile, down in zip(view.face_up, view.hidden, strict=True):
            if down:
                space[kernel.DEPTH + BIT[pile[0]] % 53] = down
                self._deep |= BIT[pile[0]]
        self._most = min(max(work // 6, _FEWEST_NODES), kernel.MAX_NODES)

    @property
    def all_seen(self) -> bool:
        return not self._deep and not self.sight.undrawn

    @property
    def should_look(self) -> bool:
        """Whether there are stock cards that can be seen without spending a limited pass."""
        return bool(self.sight.undrawn) and self.sight.view.recycles_left is None

    def think(self, played: tuple[Sight, Move] | None = None) -> Thought:
        """`played` is a move that shows a card, from a sight that this one leads to unaided."""
        if self.all_seen:
            return self._solve()
        asked = [self.choice_of(*played)] if played else []
        best = self._explore(self.sight, min(max(self.work // 20, 30), _ROOT_NODES))
        nodes = self._ranked()
        worst = int(self._space[nodes[-1] + CHANCE]) if nodes else best
        choices = self._kept(nodes)
        if self.should_look:
            choices.sort(key=self._look_first)
        elif self._can_foresee():
            asked, choices = self._reweighed(asked, choices)
        chance = choices[0].chance if choices else min(best, _GUESS)
        return Thought(chance, choices, min(worst, chance), asked[0].chance if asked else chance)

    def tidy_lines(self) -> list[tuple[Step, ...]]:
        """When there is no choice: lines that play cards and take none back, the most first.

        The last is the line of no steps.
        """
        self._explore(self.sight, self._most)
        space, firsts, forward = self._space, {0: ROOT}, {ROOT}
        for at in range(ROOT + NODE, space[END], NODE):
            if space[at + kernel.PARENT] in forward and space[at + kernel.WAY] != kernel.BACK:
                forward.add(at)
                home = int(space[at + kernel.HOME] & ~space[ROOT + kernel.HOME])
                placed = int(space[at + kernel.UP] & space[ROOT + kernel.STOCK])
                firsts.setdefault(2 * home.bit_count() + placed.bit_count(), at)
        return [self._steps(firsts[played]) for played in sorted(firsts, reverse=True)]

    def budget(self) -> Budget:
        """For the solver, which may be asked once every card has been seen."""
        return Budget(min(self.work // 3, _SOLVER_NODES), loops=self.loops.solver)

    def _solve(self) -> Thought:
        verdict, steps = decide(self.problem, self.budget())
        chance = {Verdict.WIN: CERTAIN, Verdict.LOSS: 0, Verdict.UNKNOWN: _GUESS}[verdict]
        won = [Choice(chance, tuple(steps), (0,) * STATE)] if verdict is Verdict.WIN else []
        return Thought(chance, won, chance, chance)

    def _can_foresee(self) -> bool:
        """Whether there may be work enough to weigh two choices, going by the search just made."""
        unseen = sum(self.sight.view.hidden) + self.sight.undrawn
        return unseen * min(self._space[WORK], 4 * _INNER_NODES) <= self.work // 2

    def _reweighed(
        self, asked: list[Choice], choices: list[Choice]
    ) -> tuple[list[Choice], list[Choice]]:
        """The close choices, and any that was asked about, one more card ahead in each round."""
        for foreseen, (most, margin) in enumerate(_ROUNDS, 1):
            close = [choice for choice in choices[:most] if choice.foreseen == foreseen - 1]
            close = [choice for choice in close if choice.chance >= close[0].chance - margin]
            if foreseen > 1 and len(close) < 2:
                break
            deeper = self._deepened([*asked, *close], foreseen)
            if len(deeper) < len(asked) + min(len(close), 2):
                break
            asked, deeper = deeper[: len(asked)], deeper[len(asked) :]
            choices = sorted(deeper, key=lambda choice: -choice.chance) + choices[len(deeper) :]
        return asked, choices

    def _look_first(self, choice: Choice) -> int:
        """The stock comes first, unless drawing on would lose a Draw 3 card that is worth more."""
        if choice.draws and not choice.steps:
            return -choice.chance - CERTAIN // 50
        waste = sum(BIT[card] for card in self.sight.view.waste_cards)
        passing = self.sight.view.draw == 3 and any(step.card & waste for step in choice.steps)
        return -choice.chance + (0 if passing else CERTAIN)

    def _explore(self, sight: Sight, enough: int) -> int:
        self._write(ROOT, _state_of(sight))
        best = self.loops.explore(self._space, self._net, enough, self._most)
        self.gave_up = bool(self._space[kernel.CUT])
        return best

    def _write(self, at: int, state: Sequence[int]) -> None:
        self._space[at : at + STATE] = state

    def _state(self, at: int) -> tuple[int, ...]:
        return tuple(self.loops.solver.listed(self._space[at : at + STATE]))

    def _ranked(self) -> list[int]:
        """The choices that the latest search found, best first."""
        chances = self.loops.solver.listed(self._space[ROOT + CHANCE : self._space[END] : NODE])
        ranked = sorted((-chance, n) for n, chance in enumerate(chances) if chance >= 0)
        return [ROOT + n * NODE for _, n in ranked]

    def _kept(self, nodes: list[int]) -> list[Choice]:
        """The best choices, and after them only those that start differently."""
        choices: list[Choice] = []
        starts = set()
        for at in nodes[: 8 * _KEPT]:
            steps = self._steps(at)
            if len(choices) < _KEPT or steps[:1] not in starts:
                choices.append(Choice(int(self._space[at + CHANCE]), steps, self._state(at)))
                starts.add(steps[:1])
        return choices

    def _steps(self, at: int) -> tuple[Step, ...]:
        space, steps = self._space, []
        while at != ROOT:
            if space[at + kernel.WAY] != kernel.PRESS:
                steps.append(Step(Way(space[at + kernel.WAY]), int(space[at + kernel.CARD])))
            at = space[at + kernel.PARENT]
        return tuple(reversed(steps))

    def choice_of(self, sight: Sight, move: Move) -> Choice:
        """A move that shows a card, from this sight or one that it leads to with none shown."""
        self._write(ROOT, _state_of(sight))
        self._space[END] = ROOT + NODE
        if move == DRAW:
            way, card = kernel.PRESS, 0
        else:
            way, card = kernel.TO_HOME if move.to == HOME else kernel.TO_COLUMN, BIT[move.card]
        chance = self.loops.offer(self._space, self._net, ROOT, way, card, self._deep)
        return Choice(chance, (), self._state(ROOT + NODE))

    def _deepened(self, choices: list[Choice], foreseen: int) -> list[Choice]:
        """The first so many of `choices` that the work suffices for, with better chances."""
        known: dict[tuple[int, ...], int] = {}
        done = []
        for choice in choices:
            if choice.state not in known:
                self._space[kernel.DICE] = 2_463_534  # the same draws for every choice
                known[choice.state] = self._foresee(choice.state, foreseen)
            if known[choice.state] < 0:
                break
            done.append(choice._replace(chance=known[choice.state], foreseen=foreseen))
        return done

    def _foresee(self, state: tuple[int, ...], cards: int) -> int:
        """The chance with this many more cards shown in every possible way, or -1 out of work."""
        space, loops, most = self._space, self.loops, min(self.work // 6, _INNER_MOST)
        self._write(HELD, state)
        if cards == 1:
            return loops.foresee(space, self._net, _INNER_NODES, most, self.work)
        unseen, total = int(kernel.unseen_at(space, HELD)), 0
        for card in bits(unseen):
            if space[WORK] > self.work:
                return -1
            self._write(HELD, state)
            loops.imagine(space, card)
            best = loops.explore(space, self._net, _INNER_NODES, most)
            nodes = [at for at in self._ranked()[:2] if space[at + kernel.PENDING]]
            close = [self._state(at) for at in nodes if space[at + CHANCE] >= best - CERTAIN // 20]
            chances = [self._foresee(following, cards - 1) for following in close] or [best]
            if min(chances) < 0:
                return -1
            total += max(chances)
        return total // unseen.bit_count()


def _state_of(sight: Sight) -> tuple[int, ...]:
    view = sight.view
    home = sum(sum(BIT[suit : 4 * height : 4]) for suit, height in enumerate(view.foundations))
    up = sum(BIT[card] for pile in view.face_up for card in pile)
    piles = [(BIT[pile[0]], n) for pile, n in zip(view.face_up, view.hidden, strict=True) if pile]
    anchors = sum(card if down else card & ~KINGS for card, down in piles)
    stock = sum(BIT[card] for card in view.waste_cards + view.seen_stock)
    left = NO_LIMIT if view.recycles_left is None else view.recycles_left
    return home, up, anchors, stock, view.waste, left, len(piles), sight.undrawn, 0
