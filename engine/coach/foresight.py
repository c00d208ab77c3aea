"""Tries the ways to turn up a card by looking a few cards further, with the lookahead's values."""

from statistics import fmean

from engine.coach import kernel, lookahead, network, speed
from engine.coach.lookahead import END, FIRST, MOVE, NODE, PARENT, ROOT, VALUE, VALUE_POINT
from engine.coach.trials import Option, State, Trials, dice_of

# By the goal: how many ways to look one card further from, and then several. Many ways that win
# equally often differ in their points.
_WAYS = {kernel.FOR_SCORE: (36, 10), kernel.FOR_WIN: (16, 6)}
_HOPELESS, _BEHIND = 80, 40  # in points, before and after that first look
_CARDS_AHEAD = 4
_FEWEST_NODES, _MOST_NODES = 30, 200  # to search for each card that is imagined
# The quick player counts points more exactly than the network, and makes different errors.
_QUICK_GAMES, _QUICK_SHARE = 2, 0.45
_MOST_GAMES = 64
_WORK_FOR_A_GAME, _WORK_FOR_A_SEARCH = 800, 100  # roughly; a search also costs its nodes


def can_foresee(trials: Trials) -> bool:
    """Whether the lookahead serves here. Playing for the score in Draw 1, play-outs do better."""
    sight, rules = trials.sight, trials.sight.rules
    trained = not rules.passes and (rules.draw == 3 or trials.goal.code == kernel.FOR_WIN)
    return trained and not sight.undrawn and any(sight.view.hidden)


class Foresight:
    """The ways from one sight. What it gives depends on that and on `work` alone."""

    most_games = _MOST_GAMES

    def __init__(self, trials: Trials, work: int) -> None:
        self._trials, self._loops, self._work, self.goal = trials, trials.loops, work, trials.goal
        self._most_ways, self._kept_ways = _WAYS[trials.goal.code]
        self._nodes = min(max(work // 300, _FEWEST_NODES), _MOST_NODES)
        self._net = speed.weights(trials.loops, network.lookahead_path(trials.sight.rules))
        self._space = trials.loops.solver.zeros(lookahead.SPACE)
        self._space[: kernel.ROWS] = trials.layout
        self._ends: dict[tuple[int, ...], State] = {}  # by a way's moves: where they lead

    @property
    def work_done(self) -> int:
        return int(self._space[kernel.WORK])

    def ways(self) -> list[Option]:
        """List the ways that are worth trying further, best first. There may be none."""
        ways, unseen = self._found(), sum(self._trials.sight.view.hidden)
        affordable = self._work // ((self._nodes + _WORK_FOR_A_SEARCH) * unseen)
        if affordable > 1 and len({one.move for one in ways}) > 1:
            ways = [
                one._replace(gain=fmean(self._values(one, 1, unseen, seed=0)))
                for one in ways[:affordable]
            ]
        return _close(ways, _BEHIND)[: self._kept_ways]

    def affordable(self, work: int) -> int:
        """Estimate how many games can be played on from here with this much work."""
        return work // _WORK_FOR_A_GAME

    def worths(self, option: Option, games: int, seed: int) -> list[float]:
        """Play on after a way. With the same seed, every way meets the same cards."""
        quick = self._trials.worths(option, _QUICK_GAMES * games, seed)
        return [
            value + _QUICK_SHARE * (sum(quick[game::games]) / _QUICK_GAMES - value)
            for game, value in enumerate(self._values(option, _CARDS_AHEAD, games, seed))
        ]

    def _found(self) -> list[Option]:
        """Search for ways, and give the best with the network's value as their `gain`."""
        space, listed = self._space, self._loops.solver.listed
        self._loops.explore(space, self._net, self._trials.net, max(self._work // 10, self._nodes))
        values, ways = listed(space[ROOT + VALUE : space[END] : NODE]), dict[State, Option]()
        for index in sorted(range(len(values)), key=lambda index: -values[index]):
            if values[index] < 0 or len(ways) == self._most_ways:
                break
            moves = self._moves_to(at := ROOT + index * NODE)
            self._ends[moves] = end = tuple(listed(space[at : at + VALUE]))
            way = Option(moves[0], 0, values[index] / VALUE_POINT, moves[1:])
            if not self._trials.wastes_a_place(way):
                ways.setdefault(end, way)
        return _close(list(ways.values()), _HOPELESS)

    def _moves_to(self, at: int) -> tuple[int, ...]:
        moves = []
        while at != ROOT:
            moves.append(int(self._space[at + MOVE]))
            at = self._space[at + PARENT]
        return tuple(reversed(moves))

    def _values(self, option: Option, cards: int, games: int, seed: int) -> list[float]:
        space, known = self._space, self._trials.known.foreseen
        end = self._ends[option.move, *option.then]
        if (key := (end, self._nodes, cards, games, seed)) not in known:
            space[FIRST : FIRST + VALUE] = end
            quick = self._trials.net
            self._loops.foresee(space, self._net, quick, self._nodes, cards, games, dice_of(seed))
            values = self._loops.solver.listed(space[kernel.RESULTS : kernel.RESULTS + games])
            known[key] = [value / VALUE_POINT for value in values]
        return known[key]


def _close(ways: list[Option], within: float) -> list[Option]:
    """Keep the ways that are near the best, and put that first."""
    ways = sorted(ways, key=lambda one: -one.gain)
    return [one for one in ways if one.gain > ways[0].gain - within]
