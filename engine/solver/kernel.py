"""The inner loops. They use whole numbers and flat arrays only, so numba can compile them as is.

A set of cards is a bit mask. The two cards of one rank and colour (twins) are neighbours, and the
cards that stack on them lie four bits lower. A column's anchor is its deepest face-up card; other
face-up cards are loose, and which twin one lies on is not kept. docs/solver.md has the reasoning.

Everything compiled stays in this file, because numba's cache watches one file for changes.
"""

from collections.abc import MutableSequence
from typing import TypeAlias

Numbers: TypeAlias = MutableSequence[int]

ALL = (1 << 52) - 1
KINGS = 15 << 48
_FIRST_TWINS = ALL // 3
_LOW_PAIRS = ALL // 5

# The facts of a deal. A card's slot is its bit modulo 53, which differs for all 52.
BOTTOMS = 0  # the cards at the very bottom of a column; no card has slot 0
UNDER = 0  # by slot: the card beneath it in its column, or all that precede it in the stock
DEALT_WEIGHT = 53  # by slot: what leaving its place in the deal adds to the key
HOME_WEIGHT = 106  # by slot: what going home adds to the key
TALON = 159  # the waste, then the stock, in drawing order; a zero ends it
FLOATING = TALON + 25  # cards that lie face up outside the columns, in an eased game
FACTS = FLOATING + 1

# A frame of the search's stack: a state, the moves not yet tried from it, and the latest tried.
HOME, UP, ANCHORS, STOCK, WASTE, RECYCLES, FILLED, KEY, READY, SPARE, NOW, LATER = range(12)
SHIFTS, UPS, PLACES, STOCK_UPS, DOWNS, KIND, CARD = range(12, 19)
FRAME = 19

WON, LOST, PAUSED = range(3)
MAX_RECYCLES = 12  # what the 63-bit key has room for
NO_LIMIT = -1
_SPAN = 25 * (MAX_RECYCLES + 1)


def _other_colour(cards: int) -> int:
    return (cards & _LOW_PAIRS) << 2 | cards >> 2 & _LOW_PAIRS


def _twins(cards: int) -> int:
    return (cards & _FIRST_TWINS) << 1 | cards >> 1 & _FIRST_TWINS


def count(cards: int) -> int:
    cards -= cards >> 1 & _FIRST_TWINS
    cards = (cards & _LOW_PAIRS) + (cards >> 2 & _LOW_PAIRS)
    return (cards + (cards >> 4) & 0x0F0F0F0F0F0F0F) % 255


def wanted(home: int) -> int:
    """The cards that the foundations take next."""
    return (_other_colour(home) << 4 | 15) & ~home & ALL


def tops(home: int) -> int:
    return home & ~(_other_colour(home) >> 4)


def safe(home: int) -> int:
    """The cards that no column needs any more: `engine.automatic.is_safe` for all at once."""
    other = _other_colour(home & ALL >> 8)
    twins = _twins(other)
    return ((other & twins) << 8 | 0xFF) & (twins << 12 | 0xFFF)


def bare(up: int, anchors: int) -> int:
    """Both twins wherever one is uncovered: a run can hop across to uncover the other."""
    covers = (up & ~anchors) << 4
    one = (up | up >> 1) & ~(covers | covers >> 1)
    two = up & up >> 1 & ~(covers & covers >> 1)
    return ((one | two) & _FIRST_TWINS) * 3


def reach(facts: Numbers, stock: int, waste: int, draw: int) -> tuple[int, int]:
    """The cards that drawing brings to the top in this pass, and those after a recycle."""
    now = later = last = place = 0
    at, next_now, next_later = TALON, waste or draw, draw
    while stock:
        card = facts[at]
        at += 1
        if card & stock:
            stock ^= card
            last = card
            place += 1
            if place == next_now:
                now |= card
                next_now += draw
            if place == next_later:
                later |= card
                next_later += draw
    return now | last, later | last


def _nearest(facts: Numbers, cards: int) -> int:
    at = TALON
    while not facts[at] & cards:
        at += 1
    return facts[at]


def roll(dice: int) -> int:
    return dice * 48271 % 2147483647


def _visit(seen: Numbers, key: int, spent: int, span: int) -> bool:
    """Note a state, unless it was met before with no more of the stock spent."""
    slot = key % len(seen)
    while seen[slot]:
        if 0 <= seen[slot] - key < span:
            if seen[slot] <= key + spent:
                return False
            break
        slot = slot + 1 if slot + 1 < len(seen) else 0
    seen[slot] = key + spent
    return True


def _span(draw: int) -> int:
    # In Draw 1 an earlier place in the stock is never worse, so the place counts as spent too.
    return _SPAN if draw == 1 else MAX_RECYCLES + 1


def rehash(old: Numbers, new: Numbers, draw: int) -> None:
    span = _span(draw)
    for entry in old:
        if entry:
            _visit(new, entry - entry % span, entry % span, span)


def search(
    facts: Numbers,
    stack: Numbers,
    seen: Numbers,
    at: int,
    nodes: int,
    draw: int,
    limit: int,
    take_backs: bool,
    dice: int,
) -> tuple[int, int, int, int]:
    """Search depth first from the frame at `at`, until `nodes` are spent or the stack is full.

    Returns the outcome, then the `at`, `nodes` and `dice` to go on with. After a win, the frames up
    to `at` hold the moves. Safe column cards go home by themselves and are not among them.
    `limit` is the recycles allowed, and `dice` (unless 0) shuffles the order of the moves.
    Without `take_backs`, a search that ends lost proves nothing.
    """
    span, floating = _span(draw), facts[FLOATING]
    kings = KINGS & ~floating
    while nodes and at + 2 * FRAME <= len(stack):
        kind = SHIFTS
        while kind <= DOWNS and not stack[at + kind]:
            kind += 1
        card = 0
        if kind <= DOWNS:
            if dice:
                dice = roll(dice)
                other = SHIFTS + (dice >> 8) % 4
                kind = other if stack[at + other] else kind
            options = stack[at + kind]
            if limit != NO_LIMIT and PLACES <= kind <= STOCK_UPS:
                # Passing a card by may cost a recycle, so take them as they come.
                options = stack[at + PLACES] | stack[at + STOCK_UPS]
                card = _nearest(facts, options & stack[at + NOW] or options)
                if dice and dice % 8 == 0 and options & stack[at + NOW] & ~card:
                    card = _nearest(facts, options & stack[at + NOW] & ~card)
                kind = STOCK_UPS if card & stack[at + STOCK_UPS] else PLACES
            else:
                options = options & -(1 << dice % 52) or options
                card = options & -options
            stack[at + kind] ^= card
        elif at == 0 and stack[KIND]:
            return LOST, at, nodes, dice
        elif at:
            at -= FRAME
            continue
        stack[at + KIND], stack[at + CARD] = kind, card

        # Make the move. The first frame has none: it only leads to the starting state.
        home, up, anchors = stack[at + HOME], stack[at + UP], stack[at + ANCHORS]
        stock, waste, recycles = stack[at + STOCK], stack[at + WASTE], stack[at + RECYCLES]
        filled, key, slot = stack[at + FILLED], stack[at + KEY], card % 53
        known, ready, spare = home if card else -1, stack[at + READY], stack[at + SPARE]
        rising = 0
        if kind == UPS:
            rising = card
        elif kind == SHIFTS:
            turned = facts[UNDER + slot]
            anchors ^= card | _anchor(facts, turned)
            up |= turned
            key += facts[DEALT_WEIGHT + slot]
            filled += (1 if card & kings else 0) - (0 if turned else 1)
        elif kind == DOWNS:
            home ^= card
            up |= card
            key -= facts[HOME_WEIGHT + slot]
            filled += 1 if card & kings else 0
        elif card:
            stock ^= card
            key += facts[DEALT_WEIGHT + slot]
            if limit != NO_LIMIT or draw != 1:
                waste = count(stock & facts[UNDER + slot])
            if limit == NO_LIMIT:  # where a recycle offers the same cards, the place is forgotten
                waste = 0 if waste % 3 == 0 or not stock & ~facts[UNDER + slot] else waste
            elif not card & stack[at + NOW]:
                recycles += 1
            if kind == PLACES:
                up |= card
                filled += 1 if card & kings else 0
            else:
                home |= card
                key += facts[HOME_WEIGHT + slot]

        # A safe card goes home at once. The lowest one is never covered.
        while True:
            if rising:
                slot = rising % 53
                home |= rising
                up ^= rising
                key += facts[HOME_WEIGHT + slot]
                if rising & anchors:
                    under = facts[UNDER + slot]
                    anchors ^= rising | _anchor(facts, under)
                    up |= under
                    key += facts[DEALT_WEIGHT + slot]
                    filled -= 0 if under else 1
                elif rising & kings:
                    filled -= 1
            if home != known:
                known, ready, spare = home, wanted(home), safe(home)
            rising = ready & spare & up
            if not rising:
                break
            rising &= -rising
        if home == ALL:
            return WON, at, nodes, dice

        if draw == 1:
            fresh = _visit(seen, key * _SPAN, recycles * 25 + waste, span)
        else:
            fresh = _visit(seen, key * _SPAN + waste * span, recycles, span)
        if not fresh:
            continue
        nodes -= 1

        if limit == NO_LIMIT and draw == 1:
            now = later = stock
        elif card and stock == stack[at + STOCK]:
            now, later = stack[at + NOW], stack[at + LATER]
        else:
            now, later = reach(facts, stock, waste, draw)
        drawn = now if recycles == limit else now | later

        uncovered = bare(up, anchors | floating)
        fits = uncovered >> 4 | (KINGS if filled < 7 else 0)
        shifts, ups = anchors & fits, up & ready & uncovered
        places, stock_ups = drawn & fits & ~(ready & spare), drawn & ready
        downs = home & ~spare & (fits | floating) if take_backs else 0
        if downs:
            downs &= tops(home)

        if places and draw == 1 and limit == NO_LIMIT:
            # Every stock card stays within reach, so it can wait there until it is of use.
            missing = parents(anchors | (up & ready) >> 4, stock, ALL & ~uncovered)
            places &= missing | parents(home & ~spare, stock, ALL)

        # A safe stock card goes home too, unless that spends a pass or regroups the threes.
        forced = stock_ups & spare if limit == NO_LIMIT else 0
        if forced and draw != 1:
            forced = 0 if waste else _last(facts, stock, forced)
        pending = ups & ~anchors
        if forced:
            shifts = ups = places = downs = 0
            stock_ups = forced & -forced
        elif pending and take_backs:
            # Going home and back is free, so this card stays down only to be built on.
            pending &= -pending
            pending |= _twins(pending)
            shifts, ups = shifts & pending >> 4, ups & pending
            places, stock_ups = places & pending >> 4, 0

        if shifts | ups | places | stock_ups | downs:
            at += FRAME
            stack[at + HOME], stack[at + UP], stack[at + ANCHORS] = home, up, anchors
            stack[at + STOCK], stack[at + WASTE], stack[at + RECYCLES] = stock, waste, recycles
            stack[at + FILLED], stack[at + KEY] = filled, key
            stack[at + READY], stack[at + SPARE] = ready, spare
            stack[at + NOW], stack[at + LATER] = now, later
            stack[at + SHIFTS], stack[at + UPS], stack[at + PLACES] = shifts, ups, places
            stack[at + STOCK_UPS], stack[at + DOWNS] = stock_ups, downs
    return PAUSED, at, nodes, dice


def parents(cards: int, stock: int, among: int) -> int:
    """The cards `among` those that `cards` stack on, and so on up while the stock holds them."""
    found = 0
    while cards:
        cards = (cards | _twins(cards)) << 4 & among & ~found
        found |= cards
        cards &= stock
    return found


def _anchor(facts: Numbers, turned: int) -> int:
    """A card just turned up is an anchor, unless it is a King with nothing beneath it."""
    return turned & ~(KINGS & facts[BOTTOMS])


def _last(facts: Numbers, stock: int, cards: int) -> int:
    """The stock's last card, if it is among `cards`."""
    while cards:
        card = cards & -cards
        if stock & ~facts[UNDER + card % 53] == card:
            return card
        cards ^= card
    return 0


def casual_wins(
    facts: Numbers, start: Numbers, draw: int, limit: int, games: int, dice: int
) -> int:
    """How many of `games` a quick, slightly careless player wins who sees only face-up cards."""
    wins = 0
    for _ in range(games):
        home, up, anchors = start[HOME], start[UP], start[ANCHORS]
        stock, waste, filled = start[STOCK], start[WASTE], start[FILLED]
        recycles = idle = top = 0
        while home != ALL and idle < 3:
            dice = roll(dice)
            ready, uncovered = wanted(home), bare(up, anchors)
            fits = uncovered >> 4 | (KINGS if filled < 7 else 0)
            shifts, ups = anchors & fits, up & ready & uncovered
            goes_home = ups | top & ready
            options = shifts | goes_home | top & fits
            if options and (idle or recycles == limit or dice % 8):
                options = ups & safe(home) or options
                for _ in range((dice >> 3) % count(options)):
                    options &= options - 1
                card = options & -options
                idle = 0
                if card & anchors:
                    under = facts[UNDER + card % 53]
                    anchors ^= card | _anchor(facts, under)
                    up |= under
                    filled += (1 if card & KINGS else 0) - (0 if under else 1)
                elif card == top:
                    stock, up, waste = stock ^ card, up | card, waste - 1
                    top = _nth(facts, stock, waste)
                    filled += 1 if card & KINGS else 0
                if card & goes_home:
                    home, up = home | card, up ^ card
                    filled -= 1 if card & KINGS else 0
            elif waste < count(stock):
                waste = min(waste + draw, count(stock))
                top = _nth(facts, stock, waste)
            elif recycles == limit:
                break
            else:
                recycles, idle, waste, top = recycles + 1, idle + 1, 0, 0
        wins += 1 if home == ALL else 0
    return wins


def _nth(facts: Numbers, stock: int, place: int) -> int:
    at = TALON
    while place:
        place -= 1 if facts[at] & stock else 0
        at += 1
    return facts[at - 1] if at > TALON else 0
