"""What a player may see. Pictures and text are made from this alone, so they can't leak."""

from typing import NamedTuple

from engine.cards import Card
from engine.position import Position
from engine.stock import has_unseen_stock, presses_to


class View(NamedTuple):
    draw: int
    face_up: tuple[bytes, ...]  # each column's face-up cards, deepest first
    hidden: tuple[int, ...]  # face-down cards in each column
    stock: int
    waste: int
    fan: bytes  # the waste cards in view, the playable one last
    foundations: tuple[int, ...]  # heights, by suit
    recycles_left: int | None  # None is no limit
    seen_stock: bytes = b""  # in drawing order; empty until all of it has been seen
    waste_cards: bytes = b""  # the playable one last
    reachable: frozenset[Card] = frozenset()  # the waste's top, and seen cards that drawing reaches

    @property
    def won(self) -> bool:
        return sum(self.foundations) == 52


def view_of(position: Position) -> View:
    seen_stock = b"" if has_unseen_stock(position) else position.stock
    return View(
        position.rules.draw,
        tuple(pile[n:] for pile, n in zip(position.columns, position.hidden, strict=True)),
        position.hidden,
        len(position.stock),
        len(position.waste),
        position.fan,
        position.foundations,
        position.recycles_left,
        seen_stock,
        position.waste,
        frozenset(position.waste + seen_stock).intersection(presses_to(position)),
    )
