"""Learns the lookahead's weights from its own play. Needs the `fast` extra.

    python -m benchmarks.lookahead_training --draw 3 --kind score --games 500000

Every deal is shuffled afresh, so it meets no numbered one. A way learns the value of the best way
after it, blended with what followed that (temporal differences).
"""

import time

import numba
import numpy as np
from numba.extending import register_jitable

from benchmarks.coach_training import (
    SIGNS,
    Array,
    deal,
    kinds,
    read_arguments,
    unpacked,
    write_weights,
)
from engine.coach import kernel as k
from engine.coach import lookahead as la
from engine.coach import network
from engine.coach.goals import write_rules
from engine.solver.kernel import NO_LIMIT, count
from engine.solver.speed import make_callable

_BATCH = 500  # games between updates
_REPORTS = 10
_MEMORY = 200_000  # ways kept to learn from
_REPEATS = 3  # how often each is learned from, on average
_BLEND = 0.5  # the weight of what followed, against the next way's own value
_STRAY = 0.08  # how often a random way is taken, so that bad ones are valued well too
_ENOUGH = 160
_WIDTH = k.MOVES - k.ROWS

make_callable(la)


@register_jitable
def _picked(space: Array, best: int) -> int:
    """Find the best way or now and then a random one. 0 if there is none."""
    picked, seen, strays = 0, 0, np.random.random() < _STRAY
    for at in range(la.ROOT, space[la.END], la.NODE):
        if space[at + la.VALUE] >= 0:
            seen += 1
            if np.random.random() * seen < 1 if strays else space[at + la.VALUE] == best:
                picked = at
    return picked


@register_jitable
def _any_of(cards: int) -> int:
    for _ in range(np.random.randint(count(cards))):
        cards &= cards - 1
    return cards & -cards


@numba.njit(cache=True)
def _play(
    space: Array, net: Array, quick: Array, seed: int, rows: Array, shares: Array, kept: int
) -> tuple[int, float]:
    """Play a batch, and keep each way's inputs and target. Returns the count and mean worth."""
    np.random.seed(seed)
    values, follows = np.zeros(22), np.zeros(22, np.bool_)
    earned, stakes, worth = np.zeros(22), np.zeros(22), 0.0
    for _ in range(_BATCH):
        deal(space, NO_LIMIT)
        k.look_if_free(space)
        for turn in range(22):
            best = la.explore(space, net, quick, _ENOUGH)
            values[turn], at = best / la.VALUE_POINT, _picked(space, best)
            if not at:
                break
            follows[turn] = space[at + la.VALUE] == best
            la.hold(space, at)
            k.copy_state(space, at, 0)
            space[k.DEPTH] = space[at + la.PENDING]
            la.describe(space)
            for index in range(_WIDTH):
                rows[(kept + turn) % _MEMORY, index] = space[k.ROWS + index]
            earned[turn], stakes[turn] = space[k.BEST], la.at_stake(space)
            la.imagine(space, _any_of(k.unseen_cards(space)))
        target = values[turn]
        worth += target
        for way in range(turn - 1, -1, -1):
            shares[(kept + way) % _MEMORY] = min((target - earned[way]) / stakes[way], 1)
            blend = _BLEND if follows[way] else 0
            target = blend * target + (1 - blend) * values[way]
        kept += turn
    return kept, worth / _BATCH


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _learn(
    weights: Array, uses: Array, rows: Array, shares: Array, picks: Array, rate: float
) -> None:
    """Take a gradient step on the cross entropy for each of the picked ways."""
    levels = np.zeros(k.UNITS, np.float32)
    for pick in picks:
        levels[:], size, odds = 0, 0, 0.0
        while rows[pick, size] >= 0:
            row = np.uint64(rows[pick, size])
            for unit in range(k.UNITS):
                levels[unit] += weights[row, unit]
            size += 1
        for unit in range(k.UNITS):
            odds += max(levels[unit], 0) * SIGNS[unit]
            levels[unit] = SIGNS[unit] if levels[unit] > 0 else 0
        error = 1 / (1 + np.exp(-odds / la.ODDS)) - shares[pick]
        for index in range(size):
            row = np.uint64(rows[pick, index])
            uses[row] += 1  # a rare input takes longer steps than a common one
            step = np.float32(rate * error * (1 + 100 / np.sqrt(uses[row] + 400)))
            for unit in range(k.UNITS):
                weights[row, unit] -= step * levels[unit]


def _packed(weights: Array) -> Array:
    whole = np.rint(weights).astype(np.int64).reshape(-1, 4)
    return (whole << k.LANE_BITS * np.arange(4)).sum(axis=1)


def main() -> None:
    args = read_arguments(__doc__, ["score", "win"], games=500_000, rates=(0.15, 0.01))
    rng, (rules,) = np.random.default_rng(args.seed), kinds(args.draw)[args.kind]
    if args.start:
        weights = unpacked(np.array(network.read_weights(args.start)))
    else:
        weights = rng.normal(0, 4, (la.INPUTS, k.UNITS)).astype(np.float32)
    quick = np.array(network.read_weights(network.path_of(rules)))
    space, uses = np.zeros(la.SPACE, np.int64), np.zeros(la.INPUTS, np.float32)
    write_rules(space, rules)
    rows, shares = np.zeros((_MEMORY, _WIDTH), np.int16), np.zeros(_MEMORY, np.float32)
    rates, kept, worths = np.geomspace(*args.rates, max(args.games // _BATCH, 1)), 0, []
    for batch, rate in enumerate(rates, 1):
        before, seed = kept, rng.integers(2**31)
        kept, worth = _play(space, _packed(weights), quick, seed, rows, shares, kept)
        picks = rng.integers(min(kept, _MEMORY), size=(kept - before) * _REPEATS)
        _learn(weights, uses, rows, shares, picks, rate)
        worths.append(worth)
        if len(worths) * _REPORTS >= len(rates) or batch == len(rates):
            games, seconds = batch * _BATCH, time.process_time()
            print(f"{games:,} games: worth {np.mean(worths):.1f}, {seconds:.0f} s", flush=True)
            worths = []
    write_weights(args.out or network.lookahead_path(rules), _packed(weights))


if __name__ == "__main__":
    main()
