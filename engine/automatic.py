"""Moves the game makes for the player: auto-play, Next playable and the last sweep home."""

from collections.abc import Collection

from engine.cards import Card, is_red, rank, suit
from engine.errors import IllegalMove
from engine.faults import MoveFault
from engine.moves import DRAW, HOME, Move
from engine.position import Position


def is_safe(position: Position, card: Card) -> bool:
    """Whether sending `card` home can never cost the win (proved by Blake and Gent)."""
    clubs, diamonds, hearts, spades = heights = position.foundations
    other_colour = min(clubs, spades) if is_red(card) else min(diamonds, hearts)
    return rank(card) <= other_colour + 2 and rank(card) <= heights[3 - suit(card)] + 3


def automatic_moves(
    position: Position, auto_play: bool = True, spared: Collection[Card] = ()
) -> list[Move]:
    """What follows a tap: safe column cards go home, and all do once only columns are left."""
    moves: list[Move] = []
    while True:
        sweep = not (position.stock or position.waste or any(position.hidden))
        ready = [
            pile[-1]
            for pile in position.columns
            if pile
            and position.goes_home(pile[-1])
            and (sweep or (auto_play and pile[-1] not in spared and is_safe(position, pile[-1])))
        ]
        if not ready:
            return moves
        moves.append(Move(min(ready), HOME))
        position = position.play(moves[-1])


def safe_moves(position: Position) -> list[Move]:
    """Send home every card that can safely go, from the columns and, in Draw 1, from the waste.

    In Draw 3, taking a card from the waste changes which cards later draws reach.
    """
    moves: list[Move] = []
    while True:
        piles = [*position.columns, position.waste if position.rules.draw == 1 else b""]
        tops = [pile[-1] for pile in piles if pile]
        ready = [card for card in tops if position.goes_home(card) and is_safe(position, card)]
        if not ready:
            return moves
        moves.append(Move(min(ready), HOME))
        position = position.play(moves[-1])


def waste_plays(position: Position) -> bool:
    """Whether the waste's top card has somewhere to go."""
    return bool(position.waste) and any(
        move.card == position.waste[-1] for move in position.legal_moves()
    )


def next_playable(position: Position) -> list[Move]:
    """Draws until the waste's top card can be played or the stock ends. Never a recycle."""
    if not position.stock:
        raise IllegalMove(MoveFault.NEXT_NEVER_RECYCLES.of())
    moves = []
    while position.stock:
        moves.append(DRAW)
        position = position.play(DRAW)
        if waste_plays(position):
            break
    return moves
