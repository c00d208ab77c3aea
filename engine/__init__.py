"""Klondike's rules, with no input or output. The names here are the public interface."""

from engine.deals import deal_code, deck_text, numbered_deck, read_deal, read_deck, shuffled_deck
from engine.errors import (
    AmbiguousMove,
    BadDeal,
    BadRules,
    IllegalMove,
    KlondikeError,
    MoveError,
    UnreadableMove,
)
from engine.game import Game
from engine.moves import Move, parse_move
from engine.position import Position
from engine.rules import Rules
from engine.typed import read_moves

__all__ = [
    "AmbiguousMove",
    "BadDeal",
    "BadRules",
    "Game",
    "IllegalMove",
    "KlondikeError",
    "Move",
    "MoveError",
    "Position",
    "Rules",
    "UnreadableMove",
    "deal_code",
    "deck_text",
    "numbered_deck",
    "parse_move",
    "read_deal",
    "read_deck",
    "read_moves",
    "shuffled_deck",
]
