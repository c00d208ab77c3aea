"""Learns the quick player's weights from its own play. Needs the `fast` extra.

    python -m benchmarks.coach_training --draw 3 --kind score --games 1000000

Every deal is shuffled afresh, so it meets no numbered one. After a game, some of its decisions are
played again the other way on the same cards, and the move's rating learns the difference.
"""

import argparse
import lzma
import time
from itertools import cycle
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from engine.coach import kernel as k
from engine.coach import network
from engine.coach.goals import goal_of, write_rules
from engine.rules import Rules, Scoring
from engine.solver import kernel as solver_kernel
from engine.solver.kernel import KINGS, NO_LIMIT
from engine.solver.speed import make_callable

Array = Any

_BATCH = 500  # games between updates
_REPORTS = 10
_CLOSE = 10 * k.POINT  # a move with a rating this near 0 is tried the other way more often
_TRIED_IF_CLOSE, _TRIED_IF_CLEAR = 0.5, 0.08
_STRAY = 0.05  # how often it makes a random move, so that it learns from bad positions too
_NO_LOOK = 0.15  # the share of games that pass up the free look, as people often do
SIGNS = np.repeat(np.float32([1, -1]), k.UNITS // 2)

make_callable(solver_kernel)
make_callable(k)


def kinds(draw: int) -> dict[str, list[Rules]]:
    """The rules that each file of weights is trained on, in turn."""
    scorings = (Scoring.STANDARD, Scoring.VEGAS, Scoring.RELAXED)
    limited = [Rules(draw, passes, scoring) for passes in (3, 2, 1) for scoring in scorings]
    return {
        "score": [Rules(draw)],
        "win": [Rules(draw, scoring=Scoring.RELAXED)],
        "limited": [*limited, Rules(draw, 3), *[Rules.of(draw, scoring="vegas")] * 2],
    }


@register_jitable
def deal(space: Array, left: int) -> None:
    space[: k.STATE] = 0
    space[k.LEFT], space[k.FILLED] = left, 7
    space[k.UNDRAWN] = space[k.TALON_SIZE] = 24
    deck, at = 1 << np.random.permutation(52), 24
    for index in range(24):
        space[k.TALON + index] = deck[index]
    for depth in range(7):
        card = deck[at]
        space[k.DEPTH + card % 53] = depth
        space[k.UP] |= card
        space[k.ANCHORS] |= card if depth else card & ~KINGS
        space[k.DEEP] |= card if depth else 0
        for index in range(at, at + depth):
            space[k.BENEATH + deck[index] % 53] = deck[index + 1]
        at += depth + 1


@register_jitable(fastmath=True)
def _add_slopes(space: Array, move: int, error: float, weights: Array, slopes: Array) -> None:
    size, levels = k.describe(space, move), np.zeros(k.UNITS, np.float32)
    for index in range(size):
        row = np.uint64(k.row_of(move, index) + space[k.ROWS + index])
        for unit in range(k.UNITS):
            levels[unit] += weights[row, unit]
    for unit in range(k.UNITS):
        levels[unit] = np.float32(error) * SIGNS[unit] if levels[unit] > 0 else 0
    for index in range(size):
        row = np.uint64(k.row_of(move, index) + space[k.ROWS + index])
        slopes[row, k.UNITS] += error * error
        for unit in range(k.UNITS):
            slopes[row, unit] += levels[unit]


@register_jitable
def _worth(space: Array, net: Array, state: Array, index: int, win: int) -> int:
    """Make one of a state's moves, play on, and give the points with `win` more for a win."""
    space[: k.STATE] = state
    k.list_moves(space)
    k.make(space, space[k.MOVES + index])
    result = k.play_on(space, net)
    space[: k.STATE] = state
    return result // 2 + win * (result % 2)


@register_jitable
def _study(space: Array, net: Array, win: int, weights: Array, slopes: Array) -> None:
    """Learn from some of the moves that are weighed in this state, by trying them both ways."""
    state, size = space[: k.STATE].copy(), k.list_moves(space)
    moves, chosen = space[k.MOVES : k.MOVES + size].copy(), k.choose(space, net, size, -1)
    for index in range(chosen + 1):
        rating = 0 if moves[index] == k.PRESS else k.rate(space, net, moves[index])
        tried = _TRIED_IF_CLOSE if abs(rating) < _CLOSE else _TRIED_IF_CLEAR
        if moves[index] != k.PRESS and np.random.random() < tried:
            other = k.choose(space, net, k.list_moves(space), index)
            gain = _worth(space, net, state, index, win) - _worth(space, net, state, other, win)
            _add_slopes(space, moves[index], rating / k.POINT - gain, weights, slopes)


@numba.njit(cache=True)
def _play(
    space: Array, net: Array, left: int, win: int, seed: int, weights: Array, slopes: Array
) -> tuple[int, int]:
    """Play a batch, and add up the slopes of the squared errors. Returns the wins and points."""
    np.random.seed(seed)
    wins = points = 0
    for _ in range(_BATCH):
        deal(space, left)
        start = space[: k.STATE].copy()
        result = k.play_on(space, net)
        wins, points = wins + result % 2, points + result // 2
        space[: k.STATE] = start
        if not space[k.PAYS_RECYCLE] or np.random.random() > _NO_LOOK:
            k.look_if_free(space)
        size = k.list_moves(space)
        while size:
            # A play-out would take the free look, so it can't judge a game that passes it up.
            if size > 1 and (space[k.SCORE] or left != NO_LIMIT or not space[k.UNDRAWN]):
                _study(space, net, win, weights, slopes)
            index = k.choose(space, net, k.list_moves(space), -1)
            index = (
                np.random.randint(min(size, index + 2)) if np.random.random() < _STRAY else index
            )
            k.make(space, space[k.MOVES + index])
            size = k.list_moves(space)
    return wins, points


@numba.njit(cache=True, fastmath=True)
def _learn(weights: Array, slopes: Array, sizes: Array, net: Array, rate: float) -> None:
    """Move each row against its slope, by less where slopes are usually large, and pack it."""
    for row in np.flatnonzero(slopes[:, k.UNITS]):
        sizes[row] += (slopes[row, k.UNITS] - sizes[row]) * 0.05
        step = np.float32(rate / (np.sqrt(max(sizes[row], slopes[row, k.UNITS] / 4)) + 500))
        for lane in range(k.LANES):
            packed = 0
            for part in range(4):
                weights[row, 4 * lane + part] -= step * slopes[row, 4 * lane + part]
                packed += round(weights[row, 4 * lane + part]) << k.LANE_BITS * part
            net[row * k.LANES + lane] = packed
        slopes[row] = 0


def unpacked(net: Array) -> Array:
    middle, shifts = 1 << k.LANE_BITS - 1, k.LANE_BITS * np.arange(4)
    lanes = (net[:, None] + (middle << shifts).sum() >> shifts) % (2 * middle) - middle
    return lanes.reshape(-1, k.UNITS).astype(np.float32)


def write_weights(path: Path, net: Array) -> None:
    path.write_bytes(lzma.compress(net.astype("<i8").tobytes()))


def read_arguments(
    description: str, kind_names: list[str], games: int, rates: tuple[float, float]
) -> argparse.Namespace:
    """Read the command line of either training script, with that script's defaults."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--kind", choices=kind_names, default="score")
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--rates", type=float, nargs=2, default=rates, help="first, last")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="default: the coach's own file")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    args = read_arguments(__doc__, list(kinds(1)), games=1_000_000, rates=(2, 0.2))
    rng = np.random.default_rng(args.seed)
    if args.start:
        net = np.array(network.read_weights(args.start), np.int64)
        weights = unpacked(net)
    else:  # a row stays 0 in `net` until it is first met, which keeps the file small
        net = np.zeros(k.INPUTS * k.LANES, np.int64)
        weights = rng.normal(0, 8, (k.INPUTS, k.UNITS)).astype(np.float32)
    slopes = np.zeros((k.INPUTS, k.UNITS + 1), np.float32)  # the last adds up the squared errors
    sizes, space = np.zeros(k.INPUTS, np.float32), np.zeros(k.SPACE, np.int64)
    rates, results = np.geomspace(*args.rates, max(args.games // _BATCH, 1)), []
    for batch, (rate, rules) in enumerate(zip(rates, cycle(kinds(args.draw)[args.kind])), 1):
        write_rules(space, rules)
        left, seed = rules.passes - 1 if rules.passes else NO_LIMIT, rng.integers(2**31)
        results.append(_play(space, net, left, goal_of(rules).win, seed, weights, slopes))
        _learn(weights, slopes, sizes, net, rate)
        if len(results) * _REPORTS >= len(rates) or batch == len(rates):
            won, score = np.mean(results, axis=0) / _BATCH
            games, seconds = batch * _BATCH, time.process_time()
            print(f"{games:,} games: won {won:.1%}, best {score:.0f}, {seconds:.0f} s", flush=True)
            results = []
    write_weights(args.out or network.path_of(rules), net)


if __name__ == "__main__":
    main()
