"""What just happened, in a few words. It names only cards that have been shown."""

from collections.abc import Sequence

from engine.cards import Card, label
from engine.choices import move_label
from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.position import Position

_MOST_MOVES_TOLD = 4


def cards(pile: Sequence[Card]) -> str:
    return " ".join(map(label, pile))


def tell_tap(before: Game, after: Game, chosen: int) -> str:
    """`chosen` is how many of the tap's moves the player asked for; the rest were automatic."""
    moves = after.last_tap
    asked, position = moves[:chosen], before.position
    if (
        all(move == DRAW for move in asked)
        and len(position.stock) > (chosen - 1) * position.rules.draw
    ):
        drawn = position.stock[: chosen * position.rules.draw]
        fan = drawn[(chosen - 1) * position.rules.draw :]
        told = f"Drew {cards(fan)}"
        if chosen > 1:
            told += f", after {cards(drawn[: -len(fan)])} went by"
    elif chosen > _MOST_MOVES_TOLD:
        told = f"Played {chosen} moves"
    else:
        parts = []
        for move in asked:
            parts.append(_tell_move(position, move))
            position = position.play(move)
        told = ", ".join(parts)
    automatic = [move.card for move in moves[chosen:]]
    if len(automatic) > 8:
        return f"{told}; {len(automatic)} cards went home."
    return f"{told}; {cards(automatic)} went home." if automatic else f"{told}."


def _tell_move(position: Position, move: Move) -> str:
    if move != DRAW:
        return move_label(position, move)
    if position.stock:
        return f"Drew {cards(position.stock[: position.rules.draw])}"
    return "Turned the waste over"


def moved_cards(game: Game) -> tuple[Card, ...]:
    """The cards to mark on the board after the last tap."""
    tap = game.last_tap
    marked = [move.card for move in tap if move.to == HOME]
    for last in [move for move in tap if move.to != HOME][-1:]:
        marked += game.position.fan[-1:] if last == DRAW else [last.card]
    return tuple(marked)
