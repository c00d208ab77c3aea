"""The coach's inner loops: whole numbers and flat arrays only, so numba can compile them as is.

Cards are bits, as in the solver's kernel. An unseen card is in no set and has no place. A choice
is a way to the next unseen card, and a small network gives its chance. See docs/coach.md.

All of it stays in this file, because numba's cache watches one file for changes. Of the solver's
kernel it borrows only functions that state the rules.
"""

from engine.solver.kernel import (
    ALL,
    FACTS,
    KINGS,
    NO_LIMIT,
    TALON,
    Numbers,
    bare,
    count,
    parents,
    reach,
    roll,
    safe,
    tops,
    wanted,
)

CERTAIN = 1_000_000
MAX_NODES = 8000
_FIRST_TWINS = ALL // 3

# A node: a state, how it was reached, and for a choice its chance.
HOME, UP, ANCHORS, STOCK, WASTE, LEFT, FILLED, UNDRAWN, PENDING = range(9)
OLD_SHIFTS, OLD_UPS, PARENT, WAY, CARD, CHANCE, SLOT, BELOW = range(9, 17)
STATE, NODE = 9, 17
DRAWING = -1  # PENDING is this, or the face-down cards of the column that is about to show one
TO_COLUMN, TO_HOME, BACK, PRESS = range(4)

# One array is the whole workspace. The seen stock and waste are at TALON, as the solver has them.
DEPTH = 0  # by slot: the face-down cards beneath an anchor
DRAW, TALON_SIZE, WORK, END, CUT, DICE = range(53, 59)
ROWS = FACTS  # the network's inputs
SUMS = ROWS + 160
HELD = SUMS + 8  # the choice whose next card is being imagined
_TABLE, _TABLE_SIZE = HELD + STATE, 16381
ROOT = _TABLE + _TABLE_SIZE
SPACE = ROOT + (MAX_NODES + 64) * NODE

# The network's inputs: each table has a row for every combination of a few small facts.
_PAIRS = 0
_CARDS = _PAIRS + 6 * 21 * 21
_COLUMNS = _CARDS + 5 * 13 * 35
_RANKS = _COLUMNS + 7 * 35
_ORDER = _RANKS + 7 * 13
_TOTALS = _ORDER + 3 * 2 * 3 * 3 * 6 * 5
INPUTS = _TOTALS + 3 * 100 + 64 + 7 * 22
# A row holds UNITS weights, four to a number. Output weights and the logistic curve follow.
UNITS, STAGES, SCALE = 32, 32, 512
OUTPUTS = INPUTS * 8
CURVE = OUTPUTS + STAGES * UNITS
CURVE_STEPS, CURVE_HALF = 256, 12 * 256
_MIDDLES = 0x8000_8000_8000
_JUDGE_WORK = 10  # judging a state takes about as long as making this many


def _children(cards: int) -> int:
    return ((cards | cards >> 1) & _FIRST_TWINS) * 3 >> 4


def _linked(cards: int, through: int) -> int:
    """`cards`, and all that could be built down from them with the cards in `through`."""
    while _children(cards & through) & ~cards:
        cards |= _children(cards & through)
    return cards


def _drawn(space: Numbers, at: int) -> tuple[int, int]:
    """The seen cards that drawing reaches in this pass, and those that a recycle would."""
    stock, left = space[at + STOCK], space[at + LEFT]
    if _is_free(space, at):
        return stock, stock
    now, later = reach(space, stock, space[at + WASTE], space[DRAW])
    return now, later if left and not space[at + UNDRAWN] else 0


def _is_free(space: Numbers, at: int) -> bool:
    """Whether every stock card is in reach, whatever is played."""
    return space[DRAW] == 1 and space[at + LEFT] == NO_LIMIT and not space[at + UNDRAWN]


def _deep(space: Numbers, anchors: int) -> int:
    """The anchors that lie on a face-down card."""
    deep = 0
    while anchors:
        card = anchors & -anchors
        anchors ^= card
        deep |= card if space[DEPTH + card % 53] else 0
    return deep


def describe(space: Numbers, at: int) -> tuple[int, int]:
    """Write a choice's inputs at ROWS. Returns where they end, and which output weights apply."""
    home, up, anchors = space[at + HOME], space[at + UP], space[at + ANCHORS]
    stock, left, undrawn = space[at + STOCK], space[at + LEFT], space[at + UNDRAWN]
    unseen, deep = ALL & ~(home | up | stock), _deep(space, anchors)
    now, later = _drawn(space, at)
    near = now | later if left == NO_LIMIT else now
    uncovered, ready = bare(up, anchors), wanted(home)

    # How far each card is from a place in a column, on a scale of 0 to 6.
    fits = uncovered >> 4 | (KINGS if space[at + FILLED] < 7 else 0)
    soon = _linked(fits, near | tops(home))
    some_day = _linked(soon, stock | home)
    if anchors & ~deep & some_day:
        some_day = _linked(some_day | KINGS, stock | home)
    waits = some_day | _children(stock)
    two_chances = waits | _children(unseen & unseen >> 1 & _FIRST_TWINS)
    two_chances |= KINGS if anchors & ~deep else 0
    one_chance = two_chances | _children(unseen)

    end, missing, clear, lower_pairs = ROWS, 0, 0, 0
    for pair in range(26):
        rank, first, second = pair >> 1, 0, 0
        for bit in range(2 * pair, 2 * pair + 2):
            first, second = second, 0
            if home >> bit & 1:
                continue
            link = 6 - (fits >> bit & 1) - (soon >> bit & 1) - (some_day >> bit & 1)
            link -= (waits >> bit & 1) + (two_chances >> bit & 1) + (one_chance >> bit & 1)
            # How far it is from home: next, or behind so many unseen cards of its suit.
            suit = 4 * (bit & 3 ^ (rank & 1) * 2)
            behind = min(missing >> suit & 15, 3) + 1 - (ready >> bit & 1)
            clear |= (1 if behind < 2 else 0) << bit
            if unseen >> bit & 1:
                second = 1
                missing += 1 << suit
            elif stock >> bit & 1:
                second = 5 - (near >> bit & 1)
            elif anchors >> bit & 1:
                second, depth = 3, space[DEPTH + (1 << bit) % 53]
                space[end] = _COLUMNS + depth * 35 + link * 5 + behind
                space[end + 1] = _RANKS + depth * 13 + rank
                end += 2
            else:
                second, link = 2, uncovered >> bit & 1
            space[end] = _CARDS + ((second - 1) * 13 + rank) * 35 + link * 5 + behind
            end += 1
        high = max(first, second)
        both, lower = high * (high + 1) // 2 + min(first, second), lower_pairs >> 5
        lower_pairs = (lower_pairs & 31) << 5 | both
        if rank and both + lower:
            space[end] = _PAIRS + ((rank * 5 // 12) * 21 + both) * 21 + lower
            end += 1

    if not _is_free(space, at):
        needed = parents(anchors, stock, ALL & ~uncovered) | ready
        end = _describe_order(space, at, end, now, near, fits | ready, some_day | clear, needed)
    down, pending = count(unseen) - undrawn, space[at + PENDING]
    space[end] = _TOTALS + (left + 1) * 25 + down
    space[end + 1] = _TOTALS + 100 + (left + 1) * 25 + count(stock)
    space[end + 2] = _TOTALS + 200 + (left + 1) * 25 + undrawn
    space[end + 3] = _TOTALS + 300 + (pending + 1) * 8 + space[at + FILLED]
    space[end + 4] = _TOTALS + 364 + count(deep) * 22 + down
    return end + 5, (left + 1) * 8 + (4 if undrawn else 0) + down // 6


def _describe_order(
    space: Numbers, at: int, end: int, now: int, near: int, plays: int, may: int, needed: int
) -> int:
    """A row for each seen stock card: where it lies, how free it is, and how free its cover."""
    stock, waste = space[at + STOCK], space[at + WASTE]
    index, place, shifts, before = TALON, 0, 0, 0
    while stock:
        card = space[index]
        index += 1
        if not card & stock:
            continue
        stock ^= card
        place += 1
        bound = 0 if card & plays else 1 if card & may else 2
        if before:
            # The worst cover is one that waits for the very card beneath it.
            space[end - 1] += 4 if bound and card & _children(before) else 1 + bound
        phase = place % 3 if space[DRAW] == 3 else min(abs(place - waste) // 2, 2)
        row = ((phase * 2 + (1 if card & now else 0)) * 3 + min(shifts, 2)) * 3 + (place - 1) // 8
        space[end] = _ORDER + (row * 6 + bound * 2 + (1 if card & needed else 0)) * 5
        end += 1
        shifts += 1 if card & plays & near or (shifts and card & plays) else 0
        before = card
    return end


def _judge(space: Numbers, net: Numbers, at: int) -> int:
    """The network's chance, out of CERTAIN, of winning after this choice."""
    end, stage = describe(space, at)
    a = b = c = d = e = f = g = h = _MIDDLES
    for index in range(ROWS, end):
        row = space[index] * 8
        a, b, c, d = a + net[row], b + net[row + 1], c + net[row + 2], d + net[row + 3]
        e, f, g, h = e + net[row + 4], f + net[row + 5], g + net[row + 6], h + net[row + 7]
    space[SUMS], space[SUMS + 1], space[SUMS + 2], space[SUMS + 3] = a, b, c, d
    space[SUMS + 4], space[SUMS + 5], space[SUMS + 6], space[SUMS + 7] = e, f, g, h
    total = 0
    for unit in range(UNITS):
        lane = space[SUMS + (unit >> 2)] >> 16 * (unit & 3) & 0xFFFF
        level = (lane ^ 0x8000 if unit & 3 == 3 else lane) - 0x8000
        total += (max(level, 0) if unit else level) * net[OUTPUTS + stage * UNITS + unit]
    space[WORK] += _JUDGE_WORK
    odds = total // (SCALE * SCALE // CURVE_STEPS)
    return net[CURVE + CURVE_HALF + max(-CURVE_HALF, min(odds, CURVE_HALF))]


def _step(space: Numbers, at: int, way: int, card: int, now: int) -> int:
    """Write the node that follows `at` past the END, and return where."""
    to = space[END]
    for field in range(STATE):
        space[to + field] = space[at + field]
    space[to + PARENT], space[to + WAY], space[to + CARD] = at, way, card
    space[to + CHANCE] = space[to + SLOT] = -1
    space[WORK] += 1
    stock = space[at + STOCK]
    if card & stock and not _is_free(space, at):
        index, waste = TALON, 0
        while space[index] != card:
            waste += 1 if space[index] & stock else 0
            index += 1
        space[to + WASTE] = waste
        if space[at + LEFT] != NO_LIMIT and not card & now:
            space[to + LEFT] -= 1
    _move(space, to, way, card)
    return to


def _move(space: Numbers, at: int, way: int, card: int) -> None:
    king = 1 if card & KINGS else 0
    if card & space[at + ANCHORS]:
        space[at + ANCHORS] ^= card
        space[at + PENDING] += space[DEPTH + card % 53]
        space[at + FILLED] -= 0 if space[DEPTH + card % 53] else 1
    elif card & space[at + UP]:
        space[at + FILLED] -= king
    space[at + STOCK] &= ~card
    if way == TO_HOME:
        space[at + HOME] |= card
        space[at + UP] &= ~card
    else:
        space[at + HOME] &= ~card
        space[at + UP] |= card
        space[at + FILLED] += king


def _settle(space: Numbers, at: int, deep: int) -> None:
    """Send home the safe cards that turn nothing up and change nothing about the stock."""
    free = space[at + STOCK] if _is_free(space, at) else 0
    while True:
        home, up = space[at + HOME], space[at + UP]
        rising = wanted(home) & safe(home) & (up & ~deep | free)
        if rising:
            rising &= bare(up, space[at + ANCHORS]) | free
        if not rising:
            return
        free &= ~(rising & -rising)
        _move(space, at, TO_HOME, rising & -rising)


def _keep(space: Numbers, to: int, shifts: int, ups: int) -> bool:
    """Add the node at `to` unless it is known. Either way, note what its parent could turn up."""
    home, stock, anchors = space[to + HOME], space[to + STOCK], space[to + ANCHORS]
    place = _place(space, to)
    slot = (home + 3 * stock + 5 * anchors + 131 * place) % _TABLE_SIZE
    while True:
        # An entry counts only if its node points back at it, so the table is never cleared.
        at = space[_TABLE + slot]
        if not ROOT <= at < to or space[at + SLOT] != slot:
            break
        same = space[at + HOME] == home and space[at + STOCK] == stock
        if same and space[at + ANCHORS] == anchors and _place(space, at) == place:
            space[at + OLD_SHIFTS] |= shifts
            space[at + OLD_UPS] |= ups
            return False
        slot = (slot + 1) % _TABLE_SIZE
    space[_TABLE + slot], space[to + SLOT] = to, slot
    space[to + OLD_SHIFTS], space[to + OLD_UPS] = shifts, ups
    space[END] = to + NODE
    return True


def _place(space: Numbers, at: int) -> int:
    """Where drawing stands. Without a limit, places that offer the same cards are one."""
    waste = space[at + WASTE]
    if space[at + LEFT] == NO_LIMIT:
        return waste if waste % space[DRAW] and waste != count(space[at + STOCK]) else 0
    return waste * 4 + space[at + LEFT]


def offer(space: Numbers, net: Numbers, at: int, way: int, card: int, deep: int) -> int:
    """Add a choice and return its chance. `deep` holds the anchors that lie on a card."""
    to = _step(space, at, way, card, 0)
    _settle(space, to, deep)
    if way == PRESS:
        space[to + PENDING] = DRAWING
    space[to + CHANCE] = _judge(space, net, to)
    space[END] = to + NODE
    return space[to + CHANCE]


def explore(space: Numbers, net: Numbers, enough: int, most: int) -> int:
    """List the choices from the state at ROOT as nodes with a CHANCE, and return the best chance.

    It stops at `enough` nodes, or goes on to `most` while it has no choice, and then sets CUT.
    A step that could wait until the card is turned up always waits, since it is then known more.
    """
    deep = _deep(space, space[ROOT + ANCHORS])
    space[ROOT + PENDING] = space[ROOT + PARENT] = space[ROOT + BELOW] = space[CUT] = 0
    space[ROOT + CHANCE] = -1
    _settle(space, ROOT, deep)
    space[END] = ROOT
    _keep(space, ROOT, 0, 0)
    # With nothing left to see only a whole win counts, and depth first finds it sooner.
    all_seen = not deep and not space[ROOT + UNDRAWN]
    at, best = ROOT, -1
    while ROOT <= at < space[END]:
        if space[at + CHANCE] >= 0:
            at += NODE
            continue
        if space[at + HOME] == ALL:
            space[at + CHANCE] = CERTAIN
            return CERTAIN
        if space[END] - ROOT >= NODE * (most if best < 0 else enough):
            space[CUT] = 1
            return CERTAIN // 2 if best < 0 else best
        first = space[END]
        best = max(best, _expand(space, net, at, deep))
        if all_seen:
            at = space[at + BELOW]
            for child in range(first, space[END], NODE):
                space[child + BELOW], at = at, child
        else:
            at += NODE
    return max(best, 0)


def _expand(space: Numbers, net: Numbers, at: int, deep: int) -> int:
    """Add a node's choices and the nodes after it. Returns the best chance, or -1."""
    home, up, anchors = space[at + HOME], space[at + UP], space[at + ANCHORS]
    stock, uncovered, ready = space[at + STOCK], bare(up, anchors), wanted(home)
    fits, spare = uncovered >> 4 | (KINGS if space[at + FILLED] < 7 else 0), safe(home)
    shifts, ups = anchors & fits, up & ready & uncovered
    forced = ups & spare
    if forced:
        return offer(space, net, at, TO_HOME, forced & -forced, deep)

    best = -1
    for way in range(TO_COLUMN, TO_HOME + 1):
        cards = deep & (ups if way == TO_HOME else shifts) & ~space[at + OLD_SHIFTS + way]
        while cards:
            best = max(best, offer(space, net, at, way, cards & -cards, deep))
            cards &= cards - 1
    if space[at + UNDRAWN] and (at == ROOT or stock != space[space[at + PARENT] + STOCK]):
        best = max(best, offer(space, net, at, PRESS, 0, deep))

    now, later = _drawn(space, at)
    drawn, free = now | later, _is_free(space, at)
    wanting = anchors | (up & ready) >> 4 | (0 if free else drawn & ~(ready & spare))
    needed = _needed(wanting, stock, home & ~spare, ALL & ~uncovered)
    places = drawn & fits & ~(ready & spare) & (needed if free else ALL)
    for way in (BACK, TO_COLUMN, TO_HOME):
        if way == BACK:
            cards = tops(home) & ~spare & fits & needed
        else:
            cards = ~deep & (ups | drawn & ready if way == TO_HOME else shifts | places)
        while cards:
            to = _step(space, at, way, cards & -cards, now)
            cards &= cards - 1
            if way == TO_HOME:
                _settle(space, to, deep)
            _keep(space, to, shifts, ups)
    return best


def _needed(cards: int, stock: int, home: int, among: int) -> int:
    """What `cards` could be built on, and the cards of `home` that must come back before that."""
    needed = parents(cards, stock | home, among)
    while needed & home:
        above = wanted(needed & home) & home
        if not above:
            break
        needed |= above | parents(above, stock | home, among)
    return needed


def unseen_at(space: Numbers, at: int) -> int:
    return ALL & ~(space[at + HOME] | space[at + UP] | space[at + STOCK])


def any_of(space: Numbers, cards: int) -> int:
    space[DICE] = roll(space[DICE])
    for _ in range((space[DICE] >> 4) % count(cards)):
        cards &= cards - 1
    return cards & -cards


def imagine(space: Numbers, card: int) -> None:
    """Put at ROOT what follows the HELD choice if `card` shows. Cards drawn with it are random."""
    for field in range(STATE):
        space[ROOT + field] = space[HELD + field]
    pending = space[ROOT + PENDING]
    if pending == DRAWING:
        for beneath in range(min(space[DRAW], space[ROOT + UNDRAWN]) - 1, -1, -1):
            drawn = any_of(space, unseen_at(space, ROOT) ^ card) if beneath else card
            space[TALON + space[TALON_SIZE] - space[ROOT + UNDRAWN]] = drawn
            space[ROOT + STOCK] |= drawn
            space[ROOT + UNDRAWN] -= 1
            space[ROOT + WASTE] += 1
    else:
        space[DEPTH + card % 53] = pending - 1
        space[ROOT + UP] |= card
        space[ROOT + ANCHORS] |= card if pending > 1 else card & ~KINGS


def foresee(space: Numbers, net: Numbers, enough: int, most: int, limit: int) -> int:
    """The HELD choice's chance one card on: the best choice after each unseen card, averaged.

    Returns -1 if WORK passes `limit` first.
    """
    cards = unseen = unseen_at(space, HELD)
    total = 0
    while cards:
        if space[WORK] > limit:
            return -1
        imagine(space, cards & -cards)
        total += explore(space, net, enough, most)
        cards &= cards - 1
    return total // count(unseen)
