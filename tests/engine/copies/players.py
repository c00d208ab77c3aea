"""Simulated players, who tap the real buttons and see no hidden card, and those who copy them."""

import random
from contextlib import suppress
from functools import cache, partial

from engine.automatic import next_playable
from engine.cards import rank
from engine.choices import look_through, offer_of, offered_moves, stock_offers
from engine.copies.field import Earlier
from engine.deals import deck_text, numbered_deck
from engine.errors import IllegalMove
from engine.finish import can_finish, finishing_line
from engine.game import Game
from engine.hints import advise
from engine.moves import DRAW, HOME
from engine.position import WASTE
from engine.rules import Rules

MOST_TAPS = 220


def finished(game):
    line = not game.position.won and can_finish(game.position) and finishing_line(game.position)
    return game.tap(line) if line else game


def traits(position, move):
    """What a person notices about a move."""
    source = position.source(move.card)
    in_column = source is not None and source < HOME
    depth = position.columns[source].index(move.card) if in_column else None
    turns_up = position.turns_up(move)
    home = move.to == HOME
    return {
        "turns up": turns_up,
        "deep": turns_up * (depth or 0) / 6,
        "home": home,
        "high home": home * max(rank(move.card) - min(position.foundations) - 2, 0) / 3,
        "waste": source in (WASTE, None),
        "empties": depth == 0 and not home,
        "splits": bool(depth) and not turns_up and not home,
        "back": source == HOME,
        "column": (source if in_column else 7) / 7,
    }


def play(game, rng, choose, slips=0.0, looks=False, auto_play=True):
    """`choose` picks an offer, or None to draw. Nobody goes back to a layout that they have had."""
    seen, idle = {game.position.columns}, 0
    if looks:
        game = game.tap(look_through(game.position).moves, auto_play)
    while any(game.position.hidden) and idle < 3 and game.taps < MOST_TAPS:
        position = game.position
        offers = [offer_of(position, move) for move in offered_moves(position)]
        offers = [
            offer
            for offer in offers
            if position.source(offer.move.card) == WASTE
            or (
                position.source(offer.move.card) != HOME
                and position.play(offer.move).columns not in seen
            )
        ]
        offers += stock_offers(position) if looks else []
        if offers and rng.random() < slips:
            offer = rng.choice([*offers, None])
        else:
            offer = choose(position, offers) if offers else None
        if offer:
            game, idle = game.tap(offer.moves, auto_play), 0
            seen |= {position.play_all(offer.moves).columns, game.position.columns}
        elif position.can_draw:
            idle += not position.stock
            game = game.tap(next_playable(position) if position.stock else [DRAW], auto_play)
        else:
            break
    return finished(game)


def first_button(position, offers):
    return offers[0]


def by_weights(weights, rng=None, noise=0.0):
    def worth(position, offer):
        noticed = traits(position, offer.move)
        value = sum(weight * noticed[name] for name, weight in weights.items())
        return value - offer.draws / 20 - offer.recycles + (rng.gauss(0, noise) if noise else 0)

    def choose(position, offers):
        value, _, offer = max((worth(position, o), -n, o) for n, o in enumerate(offers))
        return offer if value > 0 else None

    return choose


_USEFUL = {"turns up": 5, "home": 5, "waste": 5, "empties": 5, "splits": -9}
HABITS = {
    "left to right": {**_USEFUL, "column": -3},
    "right to left": {**_USEFUL, "column": 3},
    "home first": {"home": 9, "turns up": 4, "waste": 2, "empties": 1, "splits": -9},
    "waste first": {"waste": 9, "turns up": 4, "home": 2, "empties": 1, "splits": -9},
}
_CAREFUL = {
    "turns up": 6,
    "deep": 2,
    "home": 3,
    "high home": -3,
    "waste": 2,
    "empties": 0.5,
    "splits": -3,
    "column": 0.01,
}


# A player's own ways are drawn from `style`, so one seed for it makes the same player in each game.


def tapper(game, rng, style=None):
    return play(game, rng, first_button)


def hasty_tapper(game, rng, style=None):
    style = style or rng
    return play(game, rng, first_button, style.uniform(0.01, 0.15), looks=style.random() < 0.3)


def habitual(game, rng, style=None):
    """A third of them never slip."""
    style = style or rng
    habit = by_weights(style.choice(list(HABITS.values())))
    return play(game, rng, habit, style.choice([0, 0.03, 0.1]), auto_play=style.random() < 0.85)


def careful(game, rng, style=None):
    style = style or rng
    own = {name: weight * style.uniform(0.6, 1.4) for name, weight in _CAREFUL.items()}
    choose = by_weights(own, rng, style.uniform(0.1, 1))
    return play(game, rng, choose, 0.02, style.random() < 0.6, style.random() < 0.85)


def beginner(game, rng, style=None):
    return play(game, rng, by_weights(_USEFUL, rng, 2), slips=0.25)


INDEPENDENT = {
    "first button, always": tapper,
    "first button, with slips": hasty_tapper,
    "a fixed habit": habitual,
    "careful": careful,
    "beginner": beginner,
}


def with_hints(game, plan="", auto_play=True):
    while not (game.position.won or can_finish(game.position)):
        hints, _, plan = advise(game, plan, auto_play)
        if not hints:
            break
        offer = hints[0].offer
        game = game.tap(offer.moves if offer else next_playable(game.position), auto_play)
    return finished(game)


def copy_of(source, rng, swaps=0, share=1.0):
    """Its moves again, with some neighbours swapped. After `share` of them, a careful player's."""
    start = Game.start(source.deck, source.rules)
    steps, draws = [], []
    for move in source.all_moves():
        draws.append(move)
        if move != DRAW:
            steps, draws = [*steps, draws], []
    positions = [start.position]
    for step in steps:
        positions.append(positions[-1].play_all(step))
    # Only swaps that come while cards are hidden, as later ones would be no disguise.
    places = [at for at in range(len(steps) - 1) if any(positions[at + 2].hidden)]
    steps = steps if share == 1 else steps[: int(len(places) * share)]
    rng.shuffle(places)
    swapped = set()
    for at in places:
        if len(swapped) < 2 * swaps and at + 1 < len(steps) and not swapped & {at, at + 1}:
            with suppress(IllegalMove):
                after = positions[at].play_all([*steps[at + 1], *steps[at]])
                if after._replace(score=0) == positions[at + 2]._replace(score=0):
                    steps[at : at + 2] = steps[at + 1], steps[at]
                    swapped |= {at, at + 1}
    log = "".join(",".join(map(str, step)) + ";" for step in steps)
    game = Game.load(source.deck, source.rules, log)
    go_on = partial(play, game, rng, by_weights(_CAREFUL, rng, 0.5))
    return game if share == 1 else go_on()


def as_earlier(games):
    return [Earlier(deck_text(game.deck), game.rules.draw, game.log) for game in games]


DECK = numbered_deck(2)


@cache
def beginners_win():
    """On DECK in Draw 1, with choices that few others would make."""
    games = (beginner(Game.start(DECK, Rules(1)), random.Random(seed)) for seed in range(200))
    return next(game for game in games if game.position.won)


@cache
def other_games(player):
    """Three of one player's, none on DECK."""
    starts = [Game.start(numbered_deck(n), Rules(1)) for n in (3, 4, 5)]
    return [player(start, random.Random(0)) for start in starts]
