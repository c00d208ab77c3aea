"""Finds the ways to turn up the next card, and values the position that each leads to.

It needs the whole stock to have been seen, and unlimited passes. See docs/coach.md. It extends the
quick player's workspace, and is written in the same way, so that numba can compile it.
"""

import math

from engine.coach.kernel import (
    ANCHORS,
    BACK,
    BENEATH,
    BEST,
    DEEP,
    DEEP_HOME,
    DEPTH,
    DRAW,
    FILLED,
    FIRST_TWINS,
    HOME,
    KINDS,
    MOVES,
    PAYS_COLUMN,
    PAYS_HOME,
    PAYS_RECYCLE,
    PAYS_TURN_UP,
    PAYS_WIN,
    RESULTS,
    ROWS,
    SCORE,
    STATE,
    STOCK,
    STOCK_HOME,
    TALON,
    UNSEEN,
    UP,
    WASTE,
    WORK,
    children_of,
    choose,
    copy_state,
    fitting,
    in_reach,
    is_free,
    list_moves,
    make,
    output,
    play_on,
    shuffle_unseen,
    unseen_cards,
)
from engine.coach.kernel import SPACE as _KERNEL_SPACE
from engine.solver.kernel import ALL, KINGS, Numbers, bare, count, parents, safe, tops, wanted

# numba's cache doesn't watch the kernel, so a test makes this file change whenever that one does.
KERNEL_CHECKSUM = 3696110361

# A node is a state, followed by these. One with a VALUE is a way: its move turns up a card, which
# is not shown yet, and has PENDING more face-down cards beneath it.
PENDING, VALUE, PARENT, MOVE, _NEAR, _SLOT = range(STATE, STATE + 6)
_OLD = STATE + 6  # the cards that could turn one up before: a set for each of the two DEEP kinds
NODE = _OLD + 2
_OPEN, _CLOSED = -1, -2  # in place of a VALUE: whether the node's moves are still to be tried
MAX_NODES = 3000
_PATIENCE = 15  # times as many nodes are searched while no way has been found
END = _KERNEL_SPACE  # holds where the nodes end
FIRST = END + 1  # the way that `foresee` values
HELD = FIRST + NODE  # the way whose card is being imagined
_TABLE, _TABLE_SIZE = HELD + NODE, 8191
ROOT = _TABLE + _TABLE_SIZE
SPACE = ROOT + (MAX_NODES + 1000) * NODE

VALUE_POINT = 1000  # a VALUE is in thousandths of a point
ODDS = 512  # the network's output is this many times the logarithm of the odds
_VALUING_WORK = 8

# The network's inputs: each table has a row for every combination of a few small facts.
_PAIRS = 0
_CARDS = _PAIRS + 6 * 21 * 21
_COLUMNS = _CARDS + 6 * 13 * 35
_RANKS = _COLUMNS + 7 * 35
_ORDER = _RANKS + 7 * 13
_TOTALS = _ORDER + 3 * 4 * 3 * 3 * 6 * 5
INPUTS = _TOTALS + 5 * 256


def describe(space: Numbers) -> None:
    """Write the position's inputs at ROWS, ending with -1."""
    up, stock, fits, ready = space[UP], space[STOCK], fitting(space), wanted(space[HOME])
    now, later = in_reach(space)
    soon = _linked(fits, now | later | tops(space[HOME]))
    some_day = _linked(soon, stock | space[HOME])
    if space[ANCHORS] & ~space[DEEP] & some_day:  # a column can be emptied
        some_day = _linked(some_day | KINGS, stock | space[HOME])
    end, clear = _describe_cards(space, soon, some_day)
    if not is_free(space):
        needed = parents(space[ANCHORS], stock, ALL & ~bare(up, space[ANCHORS])) | ready
        end = _describe_order(space, end, fits | ready, some_day | clear, needed)
    down = count(unseen_cards(space))
    space[end] = _TOTALS + count(space[DEEP]) * 22 + down
    space[end + 1] = _TOTALS + 256 + count(stock) * 8 + count(stock & ~space[WASTE]) // 4
    space[end + 2] = _TOTALS + 512 + space[DEPTH] * 8 + space[FILLED]
    space[end + 3] = _TOTALS + 768 + min(space[SCORE] // 10, 20) * 8 + down // 3
    space[end + 4] = _TOTALS + 1024 + min((space[BEST] - space[SCORE]) // 10, 20) * 8 + down // 3
    space[end + 5] = -1


def _linked(cards: int, through: int) -> int:
    """`cards`, and all that could be built down from them with the cards in `through`."""
    while children_of(cards & through) & ~cards:
        cards |= children_of(cards & through)
    return cards


def _describe_cards(space: Numbers, soon: int, some_day: int) -> tuple[int, int]:
    """Describe where each card is, and how far it is from a place in a column and from home.

    Returns where the inputs end, and the cards that no unseen card keeps from going home.
    """
    home, anchors, stock = space[HOME], space[ANCHORS], space[STOCK]
    unseen, fits, ready = unseen_cards(space), fitting(space), wanted(home)
    uncovered, (now, later) = bare(space[UP], anchors), in_reach(space)
    waits = some_day | children_of(stock)
    two_chances = waits | children_of(unseen & unseen >> 1 & FIRST_TWINS)
    two_chances |= KINGS if anchors & ~space[DEEP] else 0
    one_chance = two_chances | children_of(unseen)

    end, missing, clear, lower_pairs = ROWS, 0, 0, 0
    for pair in range(26):
        rank, first, second = pair >> 1, 0, 0
        for bit in range(2 * pair, 2 * pair + 2):
            first, second = second, 0
            if home >> bit & 1:
                continue
            link = 6 - (fits >> bit & 1) - (soon >> bit & 1) - (some_day >> bit & 1)
            link -= (waits >> bit & 1) + (two_chances >> bit & 1) + (one_chance >> bit & 1)
            suit = 4 * (bit & 3 ^ (rank & 1) * 2)  # `missing` counts each suit in four bits
            behind = min(missing >> suit & 15, 3) + 1 - (ready >> bit & 1)
            clear |= (1 if behind < 2 else 0) << bit
            if unseen >> bit & 1:
                second = place = 1
                missing += 1 << suit
            elif stock >> bit & 1:
                second = 5 - ((now | later) >> bit & 1)
                place = 6 if now >> bit & 1 else second
            elif anchors >> bit & 1:
                second = place = 3
                depth = space[DEPTH + (1 << bit) % 53]
                space[end] = _COLUMNS + depth * 35 + link * 5 + behind
                space[end + 1] = _RANKS + depth * 13 + rank
                end += 2
            else:
                second = place = 2
                link = uncovered >> bit & 1
            space[end] = _CARDS + ((place - 1) * 13 + rank) * 35 + link * 5 + behind
            end += 1
        high = max(first, second)
        both, lower = high * (high + 1) // 2 + min(first, second), lower_pairs >> 5
        lower_pairs = (lower_pairs & 31) << 5 | both
        if rank and both + lower:
            space[end] = _PAIRS + ((rank * 5 // 12) * 21 + both) * 21 + lower
            end += 1
    return end, clear


def _describe_order(space: Numbers, end: int, plays: int, may_play: int, needed: int) -> int:
    """Describe where each stock card lies, and how soon it and the card that covers it can play."""
    stock, waste, (now, later) = space[STOCK], count(space[WASTE]), in_reach(space)
    index, place, shifts, before = TALON, 0, 0, 0
    while stock:
        card = space[index]
        index += 1
        if not card & stock:
            continue
        stock ^= card
        place += 1
        bound = 0 if card & plays else 1 if card & may_play else 2
        if before:
            # The worst cover is one that waits for the very card beneath it.
            space[end - 1] += 4 if bound and card & children_of(before) else 1 + bound
        phase = place % 3 if space[DRAW] == 3 else min(abs(place - waste) // 2, 2)
        row = phase * 4 + (1 if card & now else 0) + (2 if place <= waste else 0)
        row = (row * 3 + min(shifts, 2)) * 3 + (place - 1) // 8
        space[end] = _ORDER + (row * 6 + bound * 2 + (1 if card & needed else 0)) * 5
        end += 1
        shifts += 1 if card & plays and (shifts or card & (now | later)) else 0
        before = card
    return end


def at_stake(space: Numbers) -> int:
    """Count the most that the game's worth could still rise by. DEPTH holds what is pending."""
    points = (52 - count(space[HOME])) * space[PAYS_HOME] + space[PAYS_WIN]
    points += (count(unseen_cards(space)) - 1) * space[PAYS_TURN_UP]
    return max(space[SCORE] + points + count(space[STOCK]) * space[PAYS_COLUMN] - space[BEST], 1)


def _value(space: Numbers, net: Numbers) -> int:
    """Estimate what the game will be worth. The network gives the share of what is at stake."""
    space[WORK] += _VALUING_WORK
    describe(space)
    share = 1 / (1 + math.exp(-output(space, net, 0, 0) / ODDS))
    return int((space[BEST] + share * at_stake(space)) * VALUE_POINT)


def _add(space: Numbers, parent: int, move: int, value: int) -> int:
    """Keep the position as a node, and return where."""
    at = space[END]
    copy_state(space, 0, at)
    space[at + PENDING], space[at + VALUE], space[at + _SLOT] = space[DEPTH], value, -1
    space[at + PARENT], space[at + MOVE] = parent, move
    space[END] += NODE
    return at


def _turns_up(move: int) -> bool:
    return move % KINDS <= DEEP_HOME or move % KINDS == BACK


def _forced(space: Numbers) -> int:
    """Find a move that sends a safe card home, turns none up and costs nothing. 0 if none."""
    cards = wanted(space[HOME]) & safe(space[HOME])
    loose = cards & space[UP] & ~space[DEEP]
    cards &= (bare(space[UP], space[ANCHORS]) & loose if loose else 0) | (
        space[STOCK] if is_free(space) else 0
    )
    # `make` sees for itself where a card comes from, so one kind serves for both.
    return (cards & -cards) * KINDS + STOCK_HOME if cards else 0


def _keep(space: Numbers, parent: int, move: int, shifts: int, ups: int) -> None:
    """Add the position after a move, unless it has been reached with as high a score.

    `shifts` and `ups` could turn a card up before the move, by going to a column or home.
    """
    forced = _forced(space)
    while forced:
        parent, move = _add(space, parent, move, _CLOSED), forced
        make(space, move)
        forced = _forced(space)
    now, later = in_reach(space)
    near = now if space[PAYS_RECYCLE] else now | later
    slot = (space[HOME] + 3 * space[STOCK] + 9 * space[ANCHORS] + 27 * near) % _TABLE_SIZE
    while True:
        # An entry counts only if its node points back at it, so the table is never cleared.
        at = space[_TABLE + slot]
        if not ROOT <= at < space[END] or space[at + _SLOT] != slot:
            break
        same = space[at + HOME] == space[HOME] and space[at + STOCK] == space[STOCK]
        if same and space[at + ANCHORS] == space[ANCHORS] and space[at + _NEAR] == near:
            if space[at + SCORE] >= space[SCORE]:
                space[at + _OLD] |= shifts
                space[at + _OLD + 1] |= ups
                return
            space[at + VALUE] = _CLOSED
            break
        slot = (slot + 1) % _TABLE_SIZE
    space[_TABLE + slot] = at = _add(space, parent, move, _OPEN)
    space[at + _SLOT], space[at + _NEAR] = slot, near
    space[at + _OLD], space[at + _OLD + 1] = shifts, ups


def _expand(space: Numbers, net: Numbers, at: int) -> int:
    """Add the ways and the nodes that follow a node. Returns the best way's value, or -1."""
    copy_state(space, at, 0)
    best, shifts = -1, space[DEEP] & fitting(space)
    ups = space[DEEP] & wanted(space[HOME]) & bare(space[UP], space[ANCHORS])
    for index in range(list_moves(space)):
        move = space[MOVES + index]
        card, kind = move // KINDS, move % KINDS
        if kind <= DEEP_HOME and card & space[at + _OLD + kind]:
            continue
        copy_state(space, at, 0)
        make(space, move)
        space[WORK] += 1
        if _turns_up(move):
            best = max(best, space[_add(space, at, move, _value(space, net)) + VALUE])
        else:
            _keep(space, at, move, shifts, ups)
    return best


def _follow(space: Numbers, net: Numbers, quick: Numbers, at: int) -> int:
    """Add the quick player's way, which may be too long for the search. Returns its value or -1."""
    size = list_moves(space)
    while size:
        move = space[MOVES + choose(space, quick, size, -1)]
        make(space, move)
        if _turns_up(move):
            return space[_add(space, at, move, _value(space, net)) + VALUE]
        at, size = _add(space, at, move, _CLOSED), list_moves(space)
    return -1


def explore(space: Numbers, net: Numbers, quick: Numbers, enough: int) -> int:
    """List the ways from the position as nodes, breadth first, and return the best value.

    It stops at `enough` nodes once it has a way. A move that could as well be made after the
    card has turned up always waits, since more is known then. With no card left face down, the
    `quick` player gives the value.
    """
    space[END], cards = ROOT, space[DEEP]
    if not cards:
        result = play_on(space, quick)
        return (result // 2 + result % 2 * space[PAYS_WIN]) * VALUE_POINT
    while cards:
        space[BENEATH + (cards & -cards) % 53] = 0  # so a move turns up nothing
        cards &= cards - 1
    _keep(space, 0, 0, 0, 0)
    at, stuck = ROOT, 0
    best = _follow(space, net, quick, space[END] - NODE)
    while at < space[END] < ROOT + NODE * min(enough * (_PATIENCE if best < 0 else 1), MAX_NODES):
        if space[at + VALUE] == _OPEN:
            best = max(best, _expand(space, net, at))
        stuck = max(stuck, space[at + BEST] * VALUE_POINT)
        at += NODE
    return best if best >= 0 else stuck


def imagine(space: Numbers, card: int) -> None:
    """Make the position the one that follows the HELD way if it turns up this card."""
    copy_state(space, HELD, 0)
    space[DEPTH + card % 53] = beneath = space[HELD + PENDING]
    space[UP] |= card
    space[ANCHORS] |= card if beneath else card & ~KINGS
    space[DEEP] |= card if beneath else 0


def hold(space: Numbers, at: int) -> None:
    for field in range(NODE):
        space[HELD + field] = space[at + field]


def _hold_best(space: Numbers, value: int) -> bool:
    """Hold the first way that has this value, if there is one."""
    for at in range(ROOT, space[END], NODE):
        if space[at + VALUE] == value:
            hold(space, at)
            return True
    return False


def foresee(
    space: Numbers, net: Numbers, quick: Numbers, enough: int, cards: int, games: int, dice: int
) -> None:
    """Follow the FIRST way by the best ways until so many `cards` have turned up, in each game.

    The value that each game then has goes to RESULTS. As in `play_outs`, the same `dice` give the
    same cards, and a shuffle is used in each of its rotations.
    """
    copy_state(space, FIRST, 0)
    size = count(unseen_cards(space))
    for game in range(games):
        if not game % size:
            copy_state(space, FIRST, 0)
            dice = shuffle_unseen(space, dice)
        hold(space, FIRST)
        for turn in range(cards):
            imagine(space, space[UNSEEN + (game + turn) % size])
            space[RESULTS + game] = value = explore(space, net, quick, enough)
            if not _hold_best(space, value):
                break
