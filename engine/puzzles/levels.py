"""The simple rules that a player might go by, and the level that they give a puzzle."""

from collections.abc import Callable, Sequence

from engine.choices import Offer
from engine.moves import HOME
from engine.position import Position
from engine.puzzles.puzzle import Level

Rule = Callable[[Position, Offer], int]
"""Rates a tap. A player who goes by the rule takes a tap with the highest rating."""


def _from_stock(position: Position, tap: Offer) -> bool:
    return tap.move.card in position.stock + position.waste


def _face_down_beneath(position: Position, tap: Offer) -> int:
    piles = zip(position.columns, position.hidden, strict=True)
    return next((down for pile, down in piles if tap.move.card in pile), 0)


RULES: dict[str, Rule] = {
    "turn a card up": lambda position, tap: position.turns_up(tap.move),
    "play from the longest column": _face_down_beneath,
    "send a card home": lambda _, tap: tap.move.to == HOME,
    "never send a card home": lambda _, tap: tap.move.to != HOME,
    "play from the stock": _from_stock,
    "never play from the stock": lambda position, tap: not _from_stock(position, tap),
    "draw the least": lambda _, tap: -tap.draws,
}


def picks(rule: Rule, position: Position, choices: Sequence[Offer]) -> list[Offer]:
    """List the choices that a rule rates highest."""
    best = max(rule(position, tap) for tap in choices)
    return [tap for tap in choices if rule(position, tap) == best]


def level_of(position: Position, answer: Offer, wrong: Sequence[Offer]) -> Level:
    """Grade a puzzle by how many of the rules pick its answer and nothing else."""
    found = sum(picks(rule, position, [answer, *wrong]) == [answer] for rule in RULES.values())
    return Level.EASY if found > 1 else Level.MEDIUM if found else Level.HARD
