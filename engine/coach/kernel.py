"""The quick player: it plays a game out in microseconds, by a small network that rates each move.

The coach tries a move by letting the quick player finish the game on many fillings of the unseen
cards. See docs/coach.md. Cards are bits, as in the solver's kernel, and an unseen card is in no
set. Only `_show_beneath` and `_see_next` read a filling, so the quick player cannot peek.

It uses whole numbers and flat arrays only, so numba can compile it as is. It stays in one file,
because numba's cache watches only the file of the function that is called.
"""

from engine.solver.kernel import (
    ALL,
    KINGS,
    NO_LIMIT,
    Numbers,
    bare,
    count,
    parents,
    roll,
    safe,
    tops,
    wanted,
)

# One array is the whole workspace, and it starts with the game being played.
HOME, UP, ANCHORS, DEEP = range(4)  # DEEP holds the anchors that lie on a face-down card
STOCK, WASTE, TOP, LAST = range(4, 8)  # STOCK holds the seen cards of both stock and waste
THIRDS = 8  # three sets: the cards of STOCK by their place in it, modulo 3
LEFT, FILLED, UNDRAWN, SCORE, BEST = range(11, 16)  # LEFT counts recycles; BEST is the top score
STATE = 16
START = STATE  # the state that every play-out begins with
DRAW, TALON_SIZE, GOAL, WORK, _SEARCHES = range(32, 37)
PAYS_COLUMN, PAYS_HOME, PAYS_TURN_UP, PAYS_BACK, PAYS_RECYCLE, PAYS_WIN = range(37, 43)
_PLACES = 43  # four sets that give the bits of `_place`
DEPTH = 47  # by slot: how many face-down cards are beneath it
BENEATH = DEPTH + 53  # by slot: the card beneath it in the filling
BEFORE = BENEATH + 53  # by slot: the cards that precede it in the TALON
TALON = BEFORE + 53  # the waste and then the stock, in drawing order
UNSEEN = TALON + 24
ROWS = UNSEEN + 52  # the network's inputs
MAX_ROWS = 20
MOVES, MAX_MOVES = ROWS + 160, 64  # the lookahead's network has more inputs
RESULTS, MAX_RESULTS = MOVES + MAX_MOVES, 512
_SEARCHED = RESULTS + MAX_RESULTS  # a cache of states: a key, and the search that met it
_SEARCHED_SIZE = 509
_STACK = _SEARCHED + 2 * _SEARCHED_SIZE  # states, each followed by the next move to try
_FRAME = STATE + 1
_SEARCH_NODES = 80
SPACE = _STACK + (_SEARCH_NODES + 1) * _FRAME

FOR_SCORE, FOR_MONEY, FOR_WIN = range(3)

# A move is its card times KINDS, plus its kind. The odd kinds go home.
DEEP_TO_COLUMN, DEEP_HOME, BOTTOM_TO_COLUMN, COLUMN_HOME = range(4)
STOCK_TO_COLUMN, STOCK_HOME, RECYCLED_TO_COLUMN, RECYCLED_HOME, BACK = range(4, 9)
PRESS, KINDS = 10, 16

# A row of the network holds UNITS weights, four to a number. Half of the units count against.
UNITS, LANES, LANE_BITS = 32, 8, 15
TABLE = 384  # rows, for each kind of move and each input
INPUTS = (BACK + 1) * MAX_ROWS * TABLE
POINT = 32  # a rating of this much means that a move gains one point
_ONES = sum(1 << LANE_BITS * lane for lane in range(4))
_MIDDLE = 1 << LANE_BITS - 1
_POSITIVE = (1 << 30) - 1  # masking an index with it spares numba's check for a negative one
FIRST_TWINS, _LOW_PAIRS = ALL // 3, ALL // 5


def _pair(cards: int) -> int:
    """Add each card's twin: the other one of its rank and colour."""
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


def children_of(cards: int) -> int:
    return _pair(cards) >> 4


def _lower(cards: int) -> int:
    """The card of each one's suit that goes home just before it."""
    return ((cards & _LOW_PAIRS) << 2 | cards >> 2 & _LOW_PAIRS) >> 4


def _higher(cards: int) -> int:
    return ((cards & _LOW_PAIRS) << 2 | cards >> 2 & _LOW_PAIRS) << 4 & ALL


def unseen_cards(space: Numbers) -> int:
    return ALL & ~(space[HOME] | space[UP] | space[STOCK])


def fitting(space: Numbers) -> int:
    """The cards that some column would take."""
    return bare(space[UP], space[ANCHORS]) >> 4 | (KINGS if space[FILLED] < 7 else 0)


# The stock


def is_free(space: Numbers) -> bool:
    """Whether every seen stock card is in reach at no cost, whatever is played."""
    return space[DRAW] == 1 and space[LEFT] == NO_LIMIT and not space[PAYS_RECYCLE]


def in_reach(space: Numbers) -> tuple[int, int]:
    """Find the seen cards that drawing reaches in this pass, and those that the next one would."""
    now, later = space[STOCK] & ~space[WASTE], space[STOCK]
    if space[DRAW] == 3:
        now &= space[THIRDS + (count(space[WASTE]) + 2) % 3] | space[LAST]
        later = space[THIRDS + 2] | space[LAST]
    elif is_free(space) and not space[UNDRAWN]:
        now = later
    return now | space[TOP], later if space[LEFT] else 0


def _previous(space: Numbers, card: int) -> int:
    """The stock card that is on top of the waste once `card` has been played, if any."""
    before = space[BEFORE + card % 53]
    earlier, index = before & space[STOCK], TALON + count(before) - 1
    while earlier and not space[index] & earlier:
        index -= 1
    return space[index] if earlier else 0


def press(space: Numbers) -> None:
    """Draw, or recycle if the stock is empty."""
    if space[WASTE] == space[STOCK] and not space[UNDRAWN]:
        _recycle(space)
        return
    index = TALON
    for _ in range(space[DRAW]):
        if space[UNDRAWN]:
            _see_next(space)
        rest = space[STOCK] & ~space[WASTE]
        if rest:
            while not space[index] & rest:
                index += 1
            space[WASTE] |= space[index]
            space[TOP] = space[index]


def _see_next(space: Numbers) -> None:
    index = TALON + space[TALON_SIZE] - space[UNDRAWN]
    card, previous = space[index], space[index - 1] if index > TALON else 0
    space[BEFORE + card % 53] = space[BEFORE + previous % 53] | previous
    space[THIRDS + count(space[STOCK]) % 3] |= card
    space[STOCK] |= card
    space[LAST] = card
    space[UNDRAWN] -= 1


def _recycle(space: Numbers) -> None:
    space[WASTE] = space[TOP] = 0
    space[LEFT] -= 0 if space[LEFT] == NO_LIMIT else 1
    _score(space, space[PAYS_RECYCLE])


def _take_from_stock(space: Numbers, card: int) -> None:
    before, previous = space[BEFORE + card % 53], _previous(space, card)
    first, second, third = space[THIRDS], space[THIRDS + 1], space[THIRDS + 2]
    after = ~(before | card)
    space[THIRDS] = first & before | second & after
    space[THIRDS + 1] = second & before | third & after
    space[THIRDS + 2] = third & before | first & after
    space[STOCK] ^= card
    space[WASTE], space[TOP] = space[STOCK] & before, previous
    space[LAST] = previous if space[LAST] == card else space[LAST]


def look_if_free(space: Numbers) -> None:
    """Look through the stock, where `engine.choices.free_look` would."""
    costless = space[LEFT] == NO_LIMIT and not (space[PAYS_RECYCLE] and space[SCORE])
    if space[UNDRAWN] and costless and not count(space[WASTE]) % space[DRAW]:
        while space[UNDRAWN]:
            _see_next(space)
        _recycle(space)


# Moves


def _score(space: Numbers, gain: int) -> None:
    score = space[SCORE] + gain
    space[SCORE] = score if space[GOAL] == FOR_MONEY else max(score, 0)
    space[BEST] = score if space[GOAL] == FOR_MONEY else max(space[BEST], score)


def _show_beneath(space: Numbers, card: int) -> None:
    shown, depth = space[BENEATH + card % 53], space[DEPTH + card % 53] - 1
    space[DEPTH + shown % 53] = depth
    space[UP] |= shown
    space[ANCHORS] |= shown if depth else shown & ~KINGS
    space[DEEP] ^= card | (shown if depth else 0)


def _move(space: Numbers, card: int, goes_home: int) -> None:
    king, gain = 1 if card & KINGS else 0, 0
    if card & space[STOCK]:
        _take_from_stock(space, card)
        gain = 0 if goes_home else space[PAYS_COLUMN]
    elif card & space[HOME]:
        space[HOME] ^= card
        gain = space[PAYS_BACK]
    elif card & space[DEEP]:
        _show_beneath(space, card)
        gain = space[PAYS_TURN_UP]
    else:
        space[FILLED] -= 1 if card & space[ANCHORS] else king
    space[ANCHORS] &= ~card
    if goes_home:
        space[HOME] |= card
        space[UP] &= ~card
        gain += space[PAYS_HOME]
    else:
        space[UP] |= card
        space[FILLED] += king
    _score(space, gain)


def make(space: Numbers, move: int) -> None:
    """Make a move with its draws. A card that is taken back is built on at once, if it can be."""
    card, kind = move // KINDS, move % KINDS
    if kind == PRESS:
        press(space)
        return
    if kind in (RECYCLED_TO_COLUMN, RECYCLED_HOME):
        _recycle(space)
    _move(space, card, kind & 1)
    if kind == BACK:
        child = children_of(card) & space[DEEP]
        if child:
            _move(space, child & -child, 0)


def list_moves(space: Numbers) -> int:
    """Do as `list_every_move`, except that a safe card in a column is the only move."""
    home, up = space[HOME], space[UP]
    spare = up & wanted(home) & safe(home)
    spare &= bare(up, space[ANCHORS]) if spare else 0
    if spare:
        spare &= -spare
        return _list(space, 0, spare, DEEP_HOME if spare & space[DEEP] else COLUMN_HOME)
    return list_every_move(space)


def list_every_move(space: Numbers) -> int:
    """Write the moves at MOVES in the order that they are considered, and return how many.

    Each is progress that can't be undone, so every game ends.
    """
    home, deep, fits = space[HOME], space[DEEP], fitting(space)
    ready = wanted(home)
    rising = space[UP] & ready & bare(space[UP], space[ANCHORS])
    now, later = in_reach(space)
    size = _list(space, 0, deep & fits, DEEP_TO_COLUMN)
    size = _list(space, size, deep & rising, DEEP_HOME)
    size = _list(space, size, ~deep & rising, COLUMN_HOME)
    size = _list(space, size, ~deep & space[ANCHORS] & fits, BOTTOM_TO_COLUMN)
    places = now & fits
    if is_free(space) and not space[UNDRAWN]:
        # Every stock card stays within reach, so it can wait there until it is of use.
        waiting = space[ANCHORS] | (space[UP] & ready) >> 4
        places &= parents(waiting, now, ALL & ~bare(space[UP], space[ANCHORS]))
    size = _list_stock(space, size, places, now & ready, STOCK_TO_COLUMN)
    size = _list(space, size, tops(home) & fits & _pair(deep & ~fits) << 4 & ~safe(home), BACK)
    if space[UNDRAWN]:
        space[MOVES + size] = PRESS
        return size + 1
    later &= ~now
    return _list_stock(space, size, later & fits, later & ready, RECYCLED_TO_COLUMN)


def _list(space: Numbers, size: int, cards: int, kind: int) -> int:
    while cards:
        space[MOVES + size] = (cards & -cards) * KINDS + kind
        cards, size = cards & cards - 1, size + 1
    return size


def _list_stock(space: Numbers, size: int, places: int, rising: int, kind: int) -> int:
    """List stock cards as drawing comes to them, each to a column first and then home."""
    cards, index = places | rising, TALON
    while cards:
        card = space[index] & cards
        if card:
            size = _list(space, size, card & places, kind)
            size = _list(space, size, card & rising, kind + 1)
            cards ^= card
        index += 1
    return size


# The network


def _place(space: Numbers, card: int) -> int:
    """Tell where a card is, as a number from 0 to 8. `_note_places` has the list."""
    place = (1 if card & space[_PLACES] else 0) + (2 if card & space[_PLACES + 1] else 0)
    return place + (4 if card & space[_PLACES + 2] else 0) + (8 if card & space[_PLACES + 3] else 0)


def _places(space: Numbers, twins: int) -> int:
    """Tell where two twins are, in either order, as a number from 0 to 44."""
    first, second = _place(space, twins & FIRST_TWINS), _place(space, twins & ~FIRST_TWINS)
    return max(first, second) * (max(first, second) + 1) // 2 + min(first, second)


def _any(cards: int) -> int:
    return 1 if cards else 0


def _few(cards: int) -> int:
    """Count cards, but only up to 2."""
    return _any(cards) + _any(cards & cards - 1)


def _run(card: int, through: int, target: int) -> int:
    """Tell how many of `through` could be built down from `card`, up to 2, plus 3 if the run
    would take a card of `target`."""
    length = found = 0
    while card:
        found |= children_of(card) & target
        card = children_of(card) & through
        length += 1 if card else 0
    return min(length, 2) + (3 if found else 0)


def describe(space: Numbers, move: int) -> int:
    """Write a move's inputs at ROWS, and return how many.

    Each input combines a few small facts into a number below TABLE.
    """
    card, kind = move // KINDS, move % KINDS
    now, later = in_reach(space)
    near, far = _reach_after(space, card) if card & space[STOCK] else (now, later)
    if kind in (RECYCLED_TO_COLUMN, RECYCLED_HOME) and space[LEFT] == 1:
        far = 0
    far &= ~near
    _note_places(space, card, near, far)
    _describe_columns(space, card, near)
    _describe_home(space, card, near)
    _describe_stock(space, card, near, far)
    if space[DRAW] == 1:
        return 16
    _describe_threes(space, card, kind & 1, now, later, near, far)
    return MAX_ROWS


def _note_places(space: Numbers, card: int, near: int, far: int) -> None:
    """Number the places that cards are in.

    0 is home, 1 uncovered, 2 a deep anchor, 3 a bottom anchor, 4 near (in this pass), 5 far (in
    the next), 6 unseen, 7 covered, and 8 out of reach in the stock.
    """
    anchors, unseen = space[ANCHORS], unseen_cards(space)
    loose = space[UP] & ~anchors
    covered = loose & ~bare(space[UP], anchors)
    space[_PLACES] = loose | anchors & ~space[DEEP] | far
    space[_PLACES + 1] = anchors | unseen | covered
    space[_PLACES + 2] = near | far | unseen | covered
    space[_PLACES + 3] = space[STOCK] & ~(card | near | far)


def _describe_columns(space: Numbers, card: int, near: int) -> None:
    """Describe what a card is built on, what else wants that place, and what it could carry."""
    up, anchors, deep, stock = space[UP], space[ANCHORS], space[DEEP], space[STOCK] & ~card
    open_, fits, empty = up & bare(up, anchors), fitting(space), 7 - space[FILLED]
    twin, children, bases = _pair(card) ^ card, children_of(card), _pair(card) << 4 & ALL
    twins_place, rank = _place(space, twin), count(card - 1) >> 2

    room = min(empty, 3) if card & KINGS else 4 + _place(space, bases & ~up)
    room += 1 if bases & up == bases and twin & up & ~anchors and not card & KINGS else 0
    near_run, any_run = _run(card, near, deep & ~fits), _run(card, stock, deep & ~fits)
    space[ROWS + 1] = (twins_place * 14 + room) * 3 + near_run // 3 + any_run // 3
    space[ROWS + 2] = _places(space, children) * 4 + 2 * _any(twin & open_) + _any(children & fits)
    space[ROWS + 4] = (near_run * 6 + any_run) * 9 + twins_place

    depth = space[DEPTH + card % 53] if card & deep else 0
    twins_depth = space[DEPTH + twin % 53] if twin & deep else 0
    others = 2 * _any(card & anchors) + _any(deep & fits & ~card)
    space[ROWS + 6] = (depth * 7 + twins_depth) * 4 + others

    kings = _any(KINGS & deep & ~card) + 2 * _any(KINGS & near) + 4 * _any(KINGS & stock & ~near)
    role = 3 if card & KINGS else 2 if rank == 11 else _any(card & anchors & ~deep)
    kings = (kings * 3 + min(empty, 2)) * 3 + _few(KINGS & unseen_cards(space))
    space[ROWS + 10] = kings * 4 + role

    awaited = 2 if children & near else _any(children & stock)
    space[ROWS + 11] = _places(space, children >> 4) * 3 + awaited
    wait = _wait(card, wanted(space[HOME]))
    space[ROWS + 14] = _places(space, bases) * 8 + wait * 2 + _any(bases << 4 & open_)


def _describe_home(space: Numbers, card: int, near: int) -> None:
    """Describe how soon a card and its neighbours can go home."""
    home, ready, above = space[HOME], wanted(space[HOME]), _higher(card)
    twin, children, bases = _pair(card) ^ card, children_of(card), _pair(card) << 4 & space[UP]
    next_two = _place(space, above) * 9 + _place(space, _higher(above))
    space[ROWS + 3] = next_two * 3 + _any(card & ready) + _any(card & safe(home))
    way = _way_home(space, card, unseen_cards(space), space[STOCK] & ~near)
    space[ROWS + 5] = way * 4 + _wait(bases, ready)
    twins_way = _place(space, twin) * 9 + _place(space, _lower(twin))
    space[ROWS + 12] = twins_way * 3 + _wait(twin, ready) % 3
    unplaced = children & ~(home | space[UP] & ~space[ANCHORS])
    needs = (_few(_lower(children) & home) * 3 + _few(unplaced)) * 3 + _few(children & ready)
    space[ROWS + 13] = needs * 7 + count(space[DEEP])


def _describe_stock(space: Numbers, card: int, near: int, far: int) -> None:
    """Describe what is left in this pass and the next, and how far the game has come."""
    down, fits = count(unseen_cards(space)) - space[UNDRAWN], fitting(space)
    plays, stuck = fits | wanted(space[HOME]), space[DEEP] & ~fits
    space[ROWS] = (count(card - 1) >> 2) * 11 + down // 2
    space[ROWS + 7] = (count(near) + 1) // 2 * 13 + (count(space[STOCK] & ~(card | near)) + 1) // 2
    score = min(space[SCORE] // 15, 10) if space[GOAL] == FOR_SCORE else 11
    space[ROWS + 8] = score * 22 + down
    playable = min(count(near & plays), 3) * 4 + min(count(far & plays), 3)
    freed = _few(children_of(near & fits) & stuck) * 3 + _few(children_of(far & fits) & stuck)
    space[ROWS + 9] = playable * 9 + freed
    rules = (space[LEFT] + 1) * 3 + space[GOAL]
    space[ROWS + 15] = (rules * 4 + down // 6) * 7 + (space[UNDRAWN] + 3) // 4


def _describe_threes(
    space: Numbers, card: int, goes_home: int, now: int, later: int, near: int, far: int
) -> None:
    """Describe how a move changes which stock cards come up in Draw 3.

    `now` and `later` are in reach before it, and `near` and `far` after it.
    """
    stock, fits = space[STOCK] & ~card, fitting(space)
    ready = wanted(space[HOME] | (card if goes_home else 0))
    plays = (fits | ready | (0 if goes_home else children_of(card))) & stock
    keys = plays & (_pair(space[DEEP] & ~fits) << 4 | ready)  # they go home, or turn a card up
    earlier = previous = after = 0
    if card & space[STOCK]:
        earlier, previous = stock & space[BEFORE + card % 53], _previous(space, card)
        after = stock ^ earlier

    beneath = _worth(previous, plays, keys) * 3 + count(earlier) % 3
    beneath = beneath * 3 + _any(card & later) + _any(card & space[LAST])
    space[ROWS + 16] = beneath * 14 + (count(after) + 3) // 4 * 2 + _any(previous & (now | later))

    gained, lost = (near | far) & ~(now | later), (now | later) & ~(near | far)
    change = (_few(gained & plays) * 3 + _few(lost & plays)) * 3 + _few(gained & keys)
    space[ROWS + 17] = (change * 3 + _few(lost & keys)) * 3 + _few((near | far) & keys)

    shifted = stock ^ earlier
    thirds = _worth(shifted & space[THIRDS], plays, keys) * 5
    thirds += _worth(shifted & space[THIRDS + 1], plays, keys)
    space[ROWS + 18] = (thirds * 3 + _few(near & plays)) * 5 + _worth(shifted & later, plays, keys)

    passed = _few(earlier & later & plays) * 3 + _few(earlier & ~later & plays)
    space[ROWS + 19] = (passed * 6 + min(count(plays), 5)) * 6 + count(stock) // 5


def _worth(cards: int, plays: int, keys: int) -> int:
    return _few(cards & plays) + _few(cards & keys)


def _reach_after(space: Numbers, card: int) -> tuple[int, int]:
    """Do as `in_reach` would once this stock card has been played."""
    stock, previous = space[STOCK] ^ card, _previous(space, card)
    after = stock & ~space[BEFORE + card % 53]
    if space[DRAW] == 1:
        free = is_free(space) and not space[UNDRAWN]
        return stock if free else after | previous, stock if space[LEFT] else 0
    last = previous if card == space[LAST] else space[LAST]
    same = space[THIRDS + count(stock & ~after) % 3]
    later = space[THIRDS + 2] & stock & ~after | space[THIRDS] & after | last
    return after & (same | last) | previous, later if space[LEFT] else 0


def _way_home(space: Numbers, card: int, unseen: int, awaited: int) -> int:
    """Tell how many cards must go home before this one, and how many are unseen or `awaited`."""
    missing = 0
    for _ in range(5):
        card = _lower(card) & ~space[HOME]
        missing |= card
    return (count(missing) * 3 + _few(missing & unseen)) * 3 + _few(missing & awaited)


def _wait(cards: int, ready: int) -> int:
    """Tell how many cards must go home before one of these can, up to 3."""
    if cards & ready:
        return 0
    return 1 if _lower(cards) & ready else 2 if _lower(_lower(cards)) & ready else 3


def row_of(move: int, index: int) -> int:
    """The first of the network's rows for one of a move's inputs."""
    return (move % KINDS * MAX_ROWS + index) * TABLE


def rate(space: Numbers, net: Numbers, move: int) -> int:
    """Estimate what making a move now gains over passing it by, in POINTs."""
    space[WORK] += 1
    space[ROWS + describe(space, move)] = -1
    return output(space, net, row_of(move, 0), TABLE)


def output(space: Numbers, net: Numbers, first: int, step: int) -> int:
    """Run a network on the inputs at ROWS. Each counts from `step` rows after the one before.

    They end with -1, because a counted loop would compile to slow vector gathers.
    """
    a = b = c = d = e = f = g = h = _MIDDLE * _ONES
    index = 0
    while space[ROWS + index & _POSITIVE] >= 0:
        row = (first + index * step + space[ROWS + index & _POSITIVE]) * LANES & _POSITIVE
        a, b, c, d = a + net[row], b + net[row + 1], c + net[row + 2], d + net[row + 3]
        e, f, g, h = e + net[row + 4], f + net[row + 5], g + net[row + 6], h + net[row + 7]
        index += 1
    gains = _above_zero(a) + _above_zero(b) + _above_zero(c) + _above_zero(d)
    losses = _above_zero(e) + _above_zero(f) + _above_zero(g) + _above_zero(h)
    # Each lane's place value leaves 1 over, so the remainder is the sum of the lanes.
    return gains % (2 * _MIDDLE - 1) - losses % (2 * _MIDDLE - 1)


def _above_zero(lanes: int) -> int:
    """Keep what each of four lanes holds above _MIDDLE."""
    return lanes & (lanes >> LANE_BITS - 1 & _ONES) * (_MIDDLE - 1)


# Playing


def choose(space: Numbers, net: Numbers, size: int, barred: int) -> int:
    """Pick the first listed move that is rated a gain, or else the best. Returns its index.

    Training names an index as `barred`, to learn what would be played without that move.
    """
    best, best_rating = 0, -_POSITIVE
    for index in range(size if size > 1 else 0):
        if index != barred:
            move = space[MOVES + index]
            rating = 1 if move == PRESS else rate(space, net, move)
            if rating > 0:
                return index
            if rating > best_rating:
                best, best_rating = index, rating
    return best


def play_on(space: Numbers, net: Numbers) -> int:
    """Play to the end. The result is twice the BEST score, plus 1 for a win.

    If it gets stuck, it tries other moves from where it last saw a new card. That is no cheating,
    as it could have looked that far ahead.
    """
    look_if_free(space)
    unseen = -1
    while True:
        if unseen_cards(space) != unseen:
            unseen = unseen_cards(space)
            copy_state(space, 0, _STACK)
        size = list_moves(space)
        if size:
            make(space, space[MOVES + choose(space, net, size, -1)])
            continue
        result = 2 * space[BEST] + (1 if space[HOME] == ALL else 0)
        if result % 2 or not _search(space):
            return result


def _search(space: Numbers) -> bool:
    """Play from the first state on the _STACK to a new card or a win, if a short search can."""
    space[_SEARCHES] += 1
    at, nodes, space[_STACK + STATE] = _STACK, _SEARCH_NODES, 0
    while at >= _STACK and nodes:
        copy_state(space, at, 0)
        index, unseen = space[at + STATE], unseen_cards(space)
        if index >= list_moves(space):
            at -= _FRAME
            continue
        space[at + STATE], nodes = index + 1, nodes - 1
        make(space, space[MOVES + index])
        if unseen_cards(space) != unseen or space[HOME] == ALL:
            return True
        now = in_reach(space)[0] if space[DRAW] == 3 or space[LEFT] != NO_LIMIT else 0
        key = space[HOME] + 3 * space[STOCK] + 9 * space[ANCHORS] + 27 * now + 81 * space[LEFT]
        slot = _SEARCHED + key % _SEARCHED_SIZE * 2
        if space[slot] != key or space[slot + 1] != space[_SEARCHES]:
            space[slot], space[slot + 1] = key, space[_SEARCHES]
            at += _FRAME
            copy_state(space, 0, at)
            space[at + STATE] = 0
    return False


def copy_state(space: Numbers, source: int, target: int) -> None:
    for field in range(STATE):
        space[target + field] = space[source + field]


def shuffle_unseen(space: Numbers, dice: int) -> int:
    cards, size = unseen_cards(space), 0
    while cards:
        dice = roll(dice)
        other = UNSEEN + (dice >> 4) % (size + 1)
        space[UNSEEN + size] = space[other]
        space[other] = cards & -cards
        cards, size = cards & cards - 1, size + 1
    return dice


def _fill(space: Numbers, size: int, index: int) -> None:
    """Lay the shuffled unseen cards in the columns and the stock, starting with one of them."""
    deep = space[DEEP]
    while deep:
        card = deep & -deep
        deep ^= card
        for _ in range(space[DEPTH + card % 53]):
            space[BENEATH + card % 53] = space[UNSEEN + index]
            card, index = space[UNSEEN + index], index + 1 if index + 1 < size else 0
    for place in range(space[TALON_SIZE] - space[UNDRAWN], space[TALON_SIZE]):
        space[TALON + place] = space[UNSEEN + index]
        index = index + 1 if index + 1 < size else 0


def play_outs(space: Numbers, net: Numbers, presses: int, move: int, games: int, dice: int) -> None:
    """From START, press the stock, make `move` unless it is 0, and play on, for so many fillings.

    Each result goes to RESULTS. The same `dice` give the same fillings. A shuffle is used in each
    of its rotations, so that every unseen card turns up in every place equally often.
    """
    copy_state(space, START, 0)
    size = max(count(unseen_cards(space)), 1)
    for game in range(games):
        if not game % size:
            dice = shuffle_unseen(space, dice)
        _fill(space, size, game % size)
        for _ in range(presses):
            press(space)
        if move:
            make(space, move)
        space[RESULTS + game] = play_on(space, net)
        copy_state(space, START, 0)
