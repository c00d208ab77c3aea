"""Known deals, seeded positions, and searches that prune nothing, to hold the solver against."""

import random
from pathlib import Path

from engine import Game, Position, Rules, read_deck, shuffled_deck
from engine.automatic import next_playable
from engine.cards import rank, stacks_on
from engine.choices import look_through, offered_moves, offers, stock_offers
from engine.finish import finishing_line
from engine.hints import advise, visible_taps
from engine.moves import DRAW, HOME
from engine.solver.kernel import ALL
from engine.solver.state import Problem

_ROWS = (Path(__file__).parents[2] / "data/deals.tsv").read_text().splitlines()[1:]
DEALS = [
    (read_deck(deck), {1: one, 3: three}) for deck, one, three in (r.split("\t") for r in _ROWS)
]
MODES = [Rules(draw, passes) for draw in (1, 3) for passes in (None, 1, 3)]
NEEDS_A_TAKE_BACK = read_deck(
    "AC 6C 2C AD 5C 2H AH AS 4H 3C KH 5H 3H 3S 2S KD 4D 3D 2D 4C 6S KC KS 6D 5D 5S 6H 4S "
    "QC QD QH QS JC JD JH JS TC TD TH TS 9C 9D 9H 9S 8C 8D 8H 8S 7C 7D 7H 7S"
)


def mode_name(rules):
    return f"Draw {rules.draw}" + (f", {rules.passes}-pass" if rules.passes else "")


def careless_game(rules, seed, taps):
    """A game whose player sends cards home too eagerly and sometimes moves at random."""
    rng = random.Random(seed)
    game = Game.start(shuffled_deck(rng), rules)
    for _ in range(taps):
        moves = offered_moves(game.position) + [DRAW] * game.position.can_draw
        if not moves or game.position.won:
            break
        eager = [move for move in moves if move.to == HOME or game.position.turns_up(move)]
        game = game.tap([eager[0] if eager and rng.random() < 0.9 else rng.choice(moves)], False)
    return game


def greedy_game(game):
    """The game played on by the best move in view, until there is none."""
    while taps := visible_taps(game.position):
        game = _played(game, taps[0])
    return game


def first_useful_game(game):
    """The same, but with no look through the stock: it draws until a card plays."""
    while taps := [tap for tap in visible_taps(game.position) if not tap or tap.move != DRAW]:
        game = _played(game, taps[0])
    return game


def _played(game, tap):
    position = game.position
    if tap is None:
        return game.tap(next_playable(position))
    assert tap in offers(position) or tap in (*stock_offers(position), look_through(position))
    return game.tap(tap.moves)


def close_calls(rules, seeds):
    """Positions shortly before a greedy player runs out of moves: small, and won or lost."""
    for seed in seeds:
        game = greedy_game(careless_game(rules, seed, 5))
        if not game.position.won:
            yield game.rewind(max(0, game.taps - seed % 4 * 3)).position


def endgame(rules, rng, left, hidden):
    """A random layout of about `left` cards, with up to `hidden` of them face down."""
    heights = tuple(min(13, 13 - left // 4 + rng.randint(-1, 1)) for _ in range(4))
    cards = [card for card in range(52) if rank(card) > heights[card % 4]]
    rng.shuffle(cards)
    columns, down = [b""] * 7, [0] * 7
    for n in range(6, 0, -1):
        if len(cards) < 2 or (n < 4 and len(cards) < min(24, left // 2)):
            break
        down[n] = min(n, hidden, len(cards) - 1, rng.randint(1, 6))
        hidden -= down[n]
        pile = [cards.pop() for _ in range(down[n] + 1)]
        while rng.random() < 0.7 and (fits := [c for c in cards if stacks_on(c, pile[-1])]):
            pile.append(fits[0])
            cards.remove(fits[0])
        columns[n] = bytes(pile)
    if len(cards) > 24:
        return endgame(rules, rng, left, sum(down))
    waste, recycles = rng.randint(0, len(cards)), rng.randrange(rules.passes or 2)
    stock, waste = bytes(cards[waste:]), bytes(cards[:waste])
    return Position(rules, tuple(columns), tuple(down), stock, waste, heights, recycles, 500)


def wins_by_the_rules(position, most):
    """Tries every legal move of the real game. None if that takes over `most` positions."""
    seen, todo = set(), [position]
    while todo and len(seen) < most:
        position = todo.pop()
        if position.won:
            return True
        for move in sorted(position.legal_moves(), key=lambda move: move.to == HOME):
            after = position.play(move)
            piles = tuple(sorted(zip(after.columns, after.hidden, strict=True)))
            key = (piles, after.stock, after.waste, after.recycles_left)
            if key not in seen:
                seen.add(key)
                todo.append(after)
    return None if todo else False


def wins_unpruned(position, most):
    """Tries every step between the solver's states. None if that takes over `most` of them."""
    problem = Problem(position)
    seen, todo = set(), [problem.start]
    while todo and len(seen) < most:
        state = todo.pop()
        if state.home == ALL:
            return True
        for step in reversed(problem.steps(state)):
            after = problem.after(state, step)
            key = after if position.rules.passes else after._replace(recycles=0)
            if key not in seen:
                seen.add(key)
                todo.append(after)
    return None if todo else False


def tapped(game, hint, auto_play=True):
    position = game.position
    if hint.button == "move":
        assert hint.offer in offers(position)
        return game.tap(hint.offer.moves, auto_play)
    if hint.button in ("stock", "look"):
        shown = stock_offers(position) if hint.button == "stock" else [look_through(position)]
        assert hint.offer in shown
        return game.tap(hint.offer.moves, auto_play)
    if hint.button == "draw":
        return game.tap([DRAW], auto_play)
    if hint.button == "finish":
        return game.tap(finishing_line(position))
    return game.tap(next_playable(position), auto_play)


def follow_hints(game, plan, auto_play=True):
    """Yields each game and its advice, and takes the first hint until there is none."""
    for _ in range(500):
        advice = advise(game, plan, auto_play)
        yield game, advice
        if not advice.hints:
            return
        game, plan = tapped(game, advice.hints[0], auto_play), advice.plan
    raise AssertionError("The hints go round in circles.")
