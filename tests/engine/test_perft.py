"""The engine against a second, plainer set of rules that shares no code with it."""

import random
from typing import NamedTuple

import pytest

from engine import Position, Rules, parse_move, read_deck
from tests.engine.tables import WINS

RANKS = "A23456789TJQK"


class Plain(NamedTuple):
    down: list
    up: list
    stock: list
    waste: list
    home: dict
    draw: int
    recycles_left: float


def plain_deal(deck, draw, passes):
    left = deck.split()
    piles = [[left.pop(0) for _ in range(size)] for size in range(1, 8)]
    down, up = [pile[:-1] for pile in piles], [pile[-1:] for pile in piles]
    home = {suit: [] for suit in "CDHS"}
    return Plain(down, up, left, [], home, draw, (passes or float("inf")) - 1)


def fits(card, pile):
    if not pile:
        return card[0] == "K"
    return card[0] + pile[-1][0] in RANKS and (card[1] in "DH") != (pile[-1][1] in "DH")


def lifts(game):
    """Each run that can be picked up, with the game that is left behind."""
    if game.waste:
        yield game.waste[-1:], game._replace(waste=game.waste[:-1]), "waste"
    for suit, pile in game.home.items():
        if pile:
            yield pile[-1:], game._replace(home=game.home | {suit: pile[:-1]}), "home"
    for n, pile in enumerate(game.up):
        for at in range(len(pile)):
            down, up = list(game.down), list(game.up)
            up[n] = pile[:at]
            if at == 0:
                down[n], up[n] = down[n][:-1], down[n][-1:]
            yield pile[at:], game._replace(down=down, up=up), n


def successors(game):
    found = {}
    if game.stock:
        drawn, left = game.stock[: game.draw], game.stock[game.draw :]
        found["d"] = game._replace(stock=left, waste=game.waste + drawn)
    elif game.waste and game.recycles_left:
        found["d"] = game._replace(stock=game.waste, waste=[], recycles_left=game.recycles_left - 1)
    for run, rest, source in lifts(game):
        rank, suit = run[0]
        if source != "home" and len(run) == 1 and RANKS.index(rank) == len(game.home[suit]):
            found[f"{run[0]} f"] = rest._replace(home=rest.home | {suit: rest.home[suit] + run})
        for n, pile in enumerate(game.up):
            if n != source and fits(run[0], pile):
                up = [*rest.up[:n], pile + run, *rest.up[n + 1 :]]
                found[f"{run[0]} {n + 1}"] = rest._replace(up=up)
    return found


def plain_perft(game, depth):
    return sum(plain_perft(g, depth - 1) for g in successors(game).values()) if depth else 1


def perft(position, depth):
    return sum(perft(position.play(m), depth - 1) for m in position.legal_moves()) if depth else 1


def both_dealt(win, passes=None):
    position = Position.deal(read_deck(win["deck"]), Rules(win["draw"], passes))
    return position, plain_deal(win["deck"], win["draw"], passes)


@pytest.mark.parametrize("win", WINS[::2], ids=lambda win: win["deck"][:8])
def test_perft_from_the_deal_and_from_late_in_a_game(win):
    position, plain = both_dealt(win)
    assert perft(position, 6) == plain_perft(plain, 6) > 0
    for move in win["moves"][:-45]:
        position, plain = position.play(parse_move(move)), successors(plain)[move]
    assert perft(position, 3) == plain_perft(plain, 3) > 1


@pytest.mark.parametrize("passes", [None, 1, 3])
def test_the_same_moves_are_legal_along_random_games(passes):
    rng = random.Random(passes or 0)
    for win in WINS[:8]:
        position, plain = both_dealt(win, passes)
        for _ in range(200):
            following = successors(plain)
            assert sorted(map(str, position.legal_moves())) == sorted(following)
            if following:
                move = rng.choice(sorted(following))
                position, plain = position.play(parse_move(move)), following[move]
