"""The moves offered to a player, in order, and what each is called."""

from engine.cards import label
from engine.moves import DRAW, HOME, Move
from engine.position import WASTE, Position


def offered_moves(position: Position) -> list[Move]:
    """One move for each button: those that turn up a card first, take-backs last.

    Several empty columns count as the leftmost, and a King at the bottom stays where it is.
    """
    columns = position.columns
    first_empty = columns.index(b"") if b"" in columns else None
    ordered = []
    for move in position.legal_moves():
        if move == DRAW:
            continue
        source = position.source(move.card)
        assert source is not None
        depth = columns[source].index(move.card) if source < HOME else None
        if move.to != HOME and not columns[move.to] and (move.to != first_empty or depth == 0):
            continue
        if depth and depth == position.hidden[source]:
            order = (0, -depth)
        elif move.to == HOME:
            order = (1, 0)
        elif source == WASTE:
            order = (2, 0)
        elif source == HOME:
            order = (4, 0)
        else:
            order = (3, bool(depth))
        ordered.append((order, move.card, move.to != HOME, move))
    return [entry[-1] for entry in sorted(ordered)]


def move_label(position: Position, move: Move) -> str:
    """`7♥ → 8♠`, `A♠ → home`, `K♦ → empty`, `Draw` or `Recycle (-100)`."""
    if move == DRAW:
        if position.stock or not position.can_draw:
            return "Draw"
        cost = position.rules.points.recycle
        return f"Recycle ({cost})" if cost else "Recycle"
    if move.to == HOME:
        return f"{label(move.card)} → home"
    pile = position.columns[move.to]
    return f"{label(move.card)} → {label(pile[-1]) if pile else 'empty'}"
