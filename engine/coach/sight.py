"""What the player has seen, which is all that the coach is ever given."""

from itertools import islice
from typing import NamedTuple

from engine.errors import BadDeal
from engine.position import Position
from engine.rules import Rules
from engine.view import View, view_of


class Sight(NamedTuple):
    """It has no field that could hold an unseen card."""

    rules: Rules
    view: View
    recycles: int
    score: int

    @property
    def undrawn(self) -> int:
        """How many stock cards are still unseen."""
        return self.view.stock - len(self.view.seen_stock)

    @property
    def unseen(self) -> int:
        """How many cards are still unseen, in the stock and in the columns."""
        return self.undrawn + sum(self.view.hidden)

    def imagined(self) -> Position:
        """A position that looks like this, with the unseen cards in the order of a new pack.

        It serves to try moves by the real rules. Raises BadDeal if no deal leads to this sight.
        """
        view = self.view
        talon = view.waste_cards + view.seen_stock
        home = [card for suit, n in enumerate(view.foundations) for card in range(suit, 4 * n, 4)]
        seen = [*b"".join(view.face_up), *talon, *home]
        unseen = sorted(set(range(52)).difference(seen))
        if not len(unseen) == 52 - len(seen) == sum(view.hidden) + self.undrawn:
            raise BadDeal("A position holds each of the 52 cards once.")
        too_deep = any(down > n for n, down in enumerate(sorted(view.hidden)))
        if too_deep or len(talon) + self.undrawn > 24:
            raise BadDeal("This position has more stock or face-down cards than a deal leaves.")
        rest = iter(unseen)
        piles = zip(view.hidden, view.face_up, strict=True)
        columns = tuple(bytes(islice(rest, down)) + up for down, up in piles)
        return Position(
            self.rules,
            columns,
            view.hidden,
            view.seen_stock + bytes(rest),
            view.waste_cards,
            view.foundations,
            self.recycles,
            self.score,
        )


def sight_of(position: Position) -> Sight:
    return Sight(position.rules, view_of(position), position.recycles, position.score)
