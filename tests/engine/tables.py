"""Positions for the engine's tests: laid out by hand, or reached by seeded random play."""

import json
import random
from pathlib import Path

from engine import Game, Position, Rules, parse_move, shuffled_deck
from engine.cards import BY_CODE

WINS = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/wins.jsonl").read_text().splitlines()
]
ALL_RULES = [
    Rules.of(draw, passes, scoring)
    for draw in (1, 3)
    for passes, scoring in [(0, "standard"), (3, "timed"), (None, "vegas"), (1, "relaxed")]
]


def cards(text):
    return bytes(BY_CODE[code] for code in text.split())


def moves(text):
    return [parse_move(move.strip()) for move in text.split(",")]


def table(*columns, stock="", waste="", home="", score=0, recycles=0, **rules):
    """`"2C 9D | 7H 6S"` is a column with two cards face down. `home` names the top cards."""
    piles = [text.rpartition("|") for text in (*columns, *[""] * (7 - len(columns)))]
    heights = [0] * 4
    for card in cards(home):
        heights[card % 4] = card // 4 + 1
    return Position(
        Rules.of(**rules),
        tuple(cards(down) + cards(up) for down, _, up in piles),
        tuple(len(cards(down)) for down, _, _ in piles),
        cards(stock),
        cards(waste),
        tuple(heights),
        recycles,
        score,
    )


def random_game(seed, taps=80):
    """The game before its first tap and after each, under rules that vary with the seed."""
    rng = random.Random(seed)
    games = [Game.start(shuffled_deck(rng), ALL_RULES[seed % len(ALL_RULES)])]
    while len(games) <= taps and (legal := games[-1].position.legal_moves()):
        games.append(games[-1].tap([rng.choice(legal)], auto_play=seed % 3 > 0))
    return games


def with_unseen_cards_shuffled(position, rng):
    unseen = sorted(position.unseen())
    swap = bytes.maketrans(bytes(unseen), bytes(rng.sample(unseen, len(unseen))))
    return position._replace(
        columns=tuple(pile.translate(swap) for pile in position.columns),
        stock=position.stock.translate(swap),
    )
