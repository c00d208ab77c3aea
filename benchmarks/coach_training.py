"""Learns the coach's weights by playing against chance. Needs the `fast` extra.

    python -m benchmarks.coach_training --draw 3 --games 500000

No deal is ever made: each unseen card is drawn at random when it shows. A choice learns the chance
of the best choice after it, blended with what followed (temporal differences).
"""

import argparse
import time
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from engine.coach import kernel as k
from engine.coach import network
from engine.solver import kernel as solver_kernel
from engine.solver.kernel import ALL, KINGS, NO_LIMIT
from engine.solver.speed import make_callable

Array = Any

_BATCH = 500  # games between updates
_MEMORY = 200_000  # choices kept to learn from
_REPEATS = 3  # how often each is learned from, on average
_BLEND = 0.5  # the weight of what followed, against the next choice's own chance
_STRAY = 0.08  # how often a random choice is played, so that bad ones are judged well too
_UNHURRIED = 0.12  # the share of games in which the stock is not looked through first
_ENOUGH, _MOST = 160, 4000
_WIDTH = k.SUMS - k.ROWS

make_callable(solver_kernel)
make_callable(k)


@register_jitable
def _deal(space: Array, left: int) -> None:
    space[k.ROOT : k.ROOT + k.STATE] = 0
    space[k.ROOT + k.LEFT], space[k.ROOT + k.FILLED] = left, 7
    space[k.ROOT + k.UNDRAWN] = space[k.TALON_SIZE] = 24
    for depth in range(7):
        card = k.any_of(space, ALL & ~space[k.ROOT + k.UP])
        space[k.DEPTH + card % 53] = depth
        space[k.ROOT + k.UP] |= card
        space[k.ROOT + k.ANCHORS] |= card if depth else card & ~KINGS


@register_jitable
def _hold(space: Array, at: int) -> None:
    for field in range(k.STATE):
        space[k.HELD + field] = space[at + field]


@register_jitable
def _look_through(space: Array) -> None:
    while space[k.ROOT + k.UNDRAWN]:
        _hold(space, k.ROOT)
        space[k.HELD + k.PENDING] = k.DRAWING
        k.imagine(space, k.any_of(space, k.unseen_at(space, k.HELD)))
    space[k.ROOT + k.WASTE] = 0


@register_jitable
def _pick(space: Array, best: int, stray: bool) -> int:
    """The best choice or a random one, or 0 if there is none."""
    picked = seen = 0
    for at in range(k.ROOT, space[k.END], k.NODE):
        if space[at + k.CHANCE] >= 0:
            seen += 1
            if np.random.random() * seen < 1 if stray else space[at + k.CHANCE] == best:
                picked = at
    return picked


@numba.njit(cache=True)
def _play(
    space: Array, net: Array, limited: bool, seed: int, rows: Array, targets: Array, kept: int
) -> tuple[int, int]:
    """Play a batch, and keep each choice's inputs and target. Returns the new count, and wins."""
    np.random.seed(seed)
    wins, chances, follows = 0, np.zeros(64), np.zeros(64, np.bool_)
    stray = _STRAY / 2 if limited else _STRAY  # such a game has twice the choices
    saved = np.zeros(k.STATE, np.int64)
    for _ in range(_BATCH):
        _deal(space, min(np.random.randint(4), 2) if limited else NO_LIMIT)
        if not limited and np.random.random() > _UNHURRIED:
            _look_through(space)
        first = kept
        for turn in range(63):
            unhurried = not limited and space[k.ROOT + k.UNDRAWN] > 0
            if unhurried:
                # The coach would look now, so that is what the last choice was worth.
                for field in range(k.STATE):
                    saved[field] = space[k.ROOT + field]
                _look_through(space)
                chances[turn] = k.explore(space, net, _ENOUGH, _MOST) / k.CERTAIN
                for field in range(k.STATE):
                    space[k.ROOT + field] = saved[field]
            best = k.explore(space, net, _ENOUGH, _MOST)
            at = _pick(space, best, np.random.random() < (0.5 if unhurried else stray))
            if not unhurried:
                chances[turn] = best / k.CERTAIN
            if not at or space[at + k.HOME] == ALL:
                follows[turn] = False
                wins += 1 if at else 0
                break
            follows[turn] = space[at + k.CHANCE] == best and not unhurried
            end, stage = k.describe(space, at)
            row = rows[kept % _MEMORY]
            row[0], row[1] = end - k.ROWS, stage
            for index in range(end - k.ROWS):
                row[2 + index] = space[k.ROWS + index]
            kept += 1
            _hold(space, at)
            k.imagine(space, k.any_of(space, k.unseen_at(space, k.HELD)))
        target = 0.0
        for turn in range(kept - first, 0, -1):
            blend = _BLEND if follows[turn] else 0.0
            target = blend * target + (1 - blend) * chances[turn]
            targets[(first + turn - 1) % _MEMORY] = target
    return kept, wins


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _learn(
    weights: Array, squares: Array, rows: Array, targets: Array, picks: Array, rate: float
) -> float:
    """Gradient steps on the cross entropy. The last row of `weights` is shared by all stages."""
    levels, slopes = np.zeros(k.UNITS, np.float32), np.zeros(k.UNITS, np.float32)
    shared, loss = len(weights) - 1, 0.0
    for pick in picks:
        size, stage = rows[pick, 0], k.INPUTS + rows[pick, 1]
        levels[:] = 0
        for index in range(2, 2 + size):
            row = np.uint64(rows[pick, index])
            for unit in range(k.UNITS):
                levels[unit] += weights[row, unit]
        odds = 0.0
        for unit in range(k.UNITS):
            active = unit == 0 or levels[unit] > 0
            slopes[unit] = weights[stage, unit] + weights[shared, unit] if active else 0
            odds += slopes[unit] * levels[unit]
        error = 1 / (1 + np.exp(-odds)) - targets[pick]
        loss += error * error
        for unit in range(1, k.UNITS):
            change = rate * 0.25 * error * max(levels[unit], 0)
            weights[stage, unit] -= change
            weights[shared, unit] -= change * 0.5
        for index in range(2, 2 + size):
            row = np.uint64(rows[pick, index])
            # A rare input takes longer steps than a common one.
            squares[row] += 1
            step = np.float32(rate * error * (1 + 100 / np.sqrt(squares[row] + 400)))
            for unit in range(k.UNITS):
                weights[row, unit] -= step * slopes[unit]
    return loss / len(picks)


def _rounded(weights: Array) -> Array:
    whole = weights[:-1].copy()
    whole[k.INPUTS :] += weights[-1]
    return np.rint(whole * k.SCALE).astype(np.int64)


def _first_weights(start: Path | None, rng: np.random.Generator) -> Array:
    weights = np.zeros((k.INPUTS + k.STAGES + 1, k.UNITS), np.float32)
    if start:
        weights[:-1] = np.reshape(network.read_weights(start), (-1, k.UNITS)) / k.SCALE
    else:
        weights[: k.INPUTS, 1:] = rng.normal(0, 0.02, (k.INPUTS, k.UNITS - 1))
        weights[-1] = np.where(np.arange(k.UNITS) % 2, -0.3, 0.3)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--limited", action="store_true", help="one to three passes")
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--rates", type=float, nargs=2, default=(0.01, 0.0005), help="first, last")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="default: the coach's own file")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    rng = np.random.default_rng(args.seed)
    weights = _first_weights(args.start, rng)
    squares = np.zeros(k.INPUTS, np.float32)
    net = np.array(network.packed(_rounded(weights).ravel().tolist()), np.int64)
    space = np.zeros(k.SPACE, np.int64)
    space[k.DRAW] = args.draw
    rows, targets = np.zeros((_MEMORY, _WIDTH + 2), np.int16), np.zeros(_MEMORY, np.float32)
    batches, kept, wins = max(args.games // _BATCH, 1), 0, 0
    for batch, rate in enumerate(np.geomspace(*args.rates, batches), 1):
        space[k.DICE] = seed = int(rng.integers(1, 2**31 - 1))
        before = kept
        kept, won = _play(space, net, args.limited, seed, rows, targets, kept)
        wins += won
        picks = rng.integers(min(kept, _MEMORY), size=(kept - before) * _REPEATS)
        loss = _learn(weights, squares, rows, targets, picks, rate)
        whole = _rounded(weights)
        net[: k.OUTPUTS] = (whole[: k.INPUTS].reshape(-1, 4) << (0, 16, 32, 48)).sum(axis=1)
        net[k.OUTPUTS : k.CURVE] = whole[k.INPUTS :].ravel()
        if batch % 40 == 0 or batch == batches:
            share = wins / (_BATCH * (batch % 40 or 40))
            figures = f"won {share:.1%}, loss {loss:.4f}, {time.process_time():.0f} s"
            print(f"{batch * _BATCH:,} games: {figures}", flush=True)
            path = args.out or network.path_of(args.draw, args.limited)
            network.write_weights(path, whole.ravel().tolist())
            wins = 0


if __name__ == "__main__":
    main()
