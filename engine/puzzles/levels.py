"""The simple rules that a player might go by, and the level that they give a puzzle."""

from collections.abc import Callable, Sequence

from engine.cards import rank
from engine.choices import Offer
from engine.coach.lines import after
from engine.coach.reasons import useful_taps
from engine.coach.sight import sight_of
from engine.moves import HOME
from engine.position import Position
from engine.puzzles.puzzle import Level

_MOST_FOR_HARD, _FEWEST_FOR_EASY = 2, 5  # rules that find the answer
DRAW_LEAST, DRAW_MOST = "draw the least", "draw the most"


def _from_stock(position: Position, tap: Offer) -> bool:
    return tap.move.card in position.stock + position.waste


def _face_down_beneath(position: Position, tap: Offer) -> int:
    piles = zip(position.columns, position.hidden, strict=True)
    return next((down for pile, down in piles if tap.move.card in pile), 0)


def _nears_a_turn_up(position: Position, tap: Offer) -> bool:
    return position.turns_up(tap.move) or after(position, tap).can_turn_up()


# Each rates a tap, and picks the taps that it rates highest.
_RULES: dict[str, Callable[[Position, Offer], int]] = {
    "turn a card up": lambda position, tap: position.turns_up(tap.move),
    "turn a card up, now or next": _nears_a_turn_up,
    "play from the longest column": _face_down_beneath,
    "send a card home": lambda _, tap: tap.move.to == HOME,
    "never send a card home": lambda _, tap: tap.move.to != HOME,
    "play from the stock": _from_stock,
    "never play from the stock": lambda position, tap: not _from_stock(position, tap),
    DRAW_LEAST: lambda _, tap: -tap.draws,
    DRAW_MOST: lambda _, tap: tap.draws,
    "play the highest card": lambda _, tap: rank(tap.move.card),
    "play the lowest card": lambda _, tap: -rank(tap.move.card),
    "leave the most moves": lambda position, tap: len(useful_taps(after(position, tap))),
}


def picks_by_rule(position: Position, choices: Sequence[Offer]) -> dict[str, list[Offer]]:
    """List the choices that each simple rule leaves, going by the cards shown."""
    shown, cards = sight_of(position).imagined(), [tap.move.card for tap in choices]
    ratings = {name: [rule(shown, tap) for tap in choices] for name, rule in _RULES.items()}
    ratings["play the card that is offered once"] = [-cards.count(card) for card in cards]
    return {
        name: [tap for tap, rating in zip(choices, rated, strict=True) if rating == max(rated)]
        for name, rated in ratings.items()
    }


def level_of(position: Position, answer: Offer, wrong: Sequence[Offer]) -> Level:
    """Grade a puzzle by how many of the rules pick its answer and nothing else."""
    picks = picks_by_rule(position, [answer, *wrong])
    # Taking the nearest card is what players do unprompted, so it counts twice.
    found = [*picks.values(), picks[DRAW_LEAST]].count([answer])
    if found <= _MOST_FOR_HARD:
        return Level.HARD
    return Level.EASY if found >= _FEWEST_FOR_EASY else Level.MEDIUM
