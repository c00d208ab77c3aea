"""A position, and the rules that lead from it to the next."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.cards import KING, Card, card_of, is_red, label, rank, stacks_on, suit
from engine.deals import Deck
from engine.errors import BadDeal, IllegalMove
from engine.moves import DRAW, HOME, Move
from engine.rules import Rules, Scoring

WASTE = 8
_CHILDREN = tuple(tuple(c for c in range(52) if stacks_on(c, parent)) for parent in range(52))
_KINGS = tuple(card_of(KING, s) for s in range(4))


def not_in_view(card: Card) -> IllegalMove:
    """The one refusal for a card that can't be seen, wherever it lies."""
    return IllegalMove(f"{label(card)} is not in view.")


def takers(columns: tuple[bytes, ...]) -> dict[Card, list[int]]:
    """The columns that would take each card, from the left."""
    found: dict[Card, list[int]] = {}
    for n, pile in enumerate(columns):
        for child in _CHILDREN[pile[-1]] if pile else _KINGS:
            found.setdefault(child, []).append(n)
    return found


class Position(NamedTuple):
    """A frozen value that knows every card. Show players `engine.view.view_of(position)`."""

    rules: Rules
    columns: tuple[bytes, ...]  # bottom card first
    hidden: tuple[int, ...]  # face-down cards in each column
    stock: bytes  # the next card to be drawn first
    waste: bytes  # the playable card last
    foundations: tuple[int, ...]  # heights, by suit
    recycles: int
    score: int

    @classmethod
    def deal(cls, deck: Deck, rules: Rules) -> "Position":
        if sorted(deck) != list(range(52)):
            raise BadDeal("A deck holds each of the 52 cards once.")
        columns = tuple(deck[n * (n + 1) // 2 :][: n + 1] for n in range(7))
        return cls(rules, columns, tuple(range(7)), deck[28:], b"", (0,) * 4, 0, rules.points.start)

    @property
    def home(self) -> int:
        """Cards on the foundations."""
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return self.home == 52

    @property
    def recycles_left(self) -> int | None:
        passes = self.rules.passes
        return None if passes is None else passes - 1 - self.recycles

    @property
    def can_draw(self) -> bool:
        """Whether pressing the stock does anything."""
        return bool(self.stock) or (bool(self.waste) and self.recycles_left != 0)

    @property
    def fan(self) -> bytes:
        """The waste cards in view, the playable one last."""
        return self.waste[-self.rules.draw :]

    def unseen(self) -> frozenset[Card]:
        """The cards that have not been shown on the way here."""
        down = b"".join(pile[:n] for pile, n in zip(self.columns, self.hidden, strict=True))
        return frozenset(down if self.recycles else down + self.stock)

    def source(self, card: Card) -> int | None:
        """The pile (a column, HOME or WASTE) from which `card` can be picked up, if any."""
        if self.waste and self.waste[-1] == card:
            return WASTE
        if self.foundations[suit(card)] == rank(card):
            return HOME
        for n, pile in enumerate(self.columns):
            if pile.find(card, self.hidden[n]) >= 0:
                return n
        return None

    def goes_home(self, card: Card) -> bool:
        """Whether its foundation wants this card next."""
        return self.foundations[card % 4] == card // 4

    def turns_up(self, move: Move) -> bool:
        """Whether a legal move uncovers a face-down card."""
        return any(
            down and pile[down] == move.card
            for pile, down in zip(self.columns, self.hidden, strict=True)
        )

    def legal_moves(self) -> list[Move]:
        """Every move that `play` accepts, pointless ones included."""
        places = takers(self.columns)
        moves = [DRAW] if self.can_draw else []
        piles = [pile[down:] for pile, down in zip(self.columns, self.hidden, strict=True)]
        for pile in (*piles, self.waste[-1:]):
            if pile and self.goes_home(pile[-1]):
                moves.append(Move(pile[-1], HOME))
            moves += [Move(card, to) for card in pile if card in places for to in places[card]]
        for s, height in enumerate(self.foundations):
            if height:
                card = card_of(height, s)
                moves += [Move(card, to) for to in places.get(card, ())]
        return moves

    def play(self, move: Move) -> "Position":
        """The position after `move`. Raises IllegalMove with the reason."""
        if move == DRAW:
            return self._press_stock()
        card, to = move
        source = self._checked_source(card, to)
        rules, points = self.rules, self.rules.points
        columns, hidden, foundations = list(self.columns), self.hidden, self.foundations
        waste, run, gain = self.waste, bytes((card,)), 0
        if source == WASTE:
            waste = waste[:-1]
            gain = 0 if to == HOME else points.waste_to_column
        elif source == HOME:
            foundations = _add(foundations, suit(card), -1)
            gain = points.take_back
        else:
            pile = columns[source]
            depth = pile.index(card)
            columns[source], run = pile[:depth], pile[depth:]
            if depth and depth == hidden[source]:
                hidden = _add(hidden, source, -1)
                gain = points.turn_up
        if to == HOME:
            foundations = _add(foundations, suit(card), 1)
            gain += points.home
        else:
            columns[to] += run
        score = self.scored(gain)
        return Position(
            rules, tuple(columns), hidden, self.stock, waste, foundations, self.recycles, score
        )

    def play_all(self, moves: Iterable[Move]) -> "Position":
        position = self
        for move in moves:
            position = position.play(move)
        return position

    def scored(self, gain: int) -> int:
        """The score after a gain or a loss. Only Vegas goes below 0."""
        score = self.score + gain
        return score if self.rules.scoring is Scoring.VEGAS else max(score, 0)

    def _press_stock(self) -> "Position":
        rules, columns, hidden, stock, waste, foundations, recycles, score = self
        if stock:
            stock, waste = stock[rules.draw :], waste + stock[: rules.draw]
        elif not waste:
            raise IllegalMove("The stock and the waste are both empty.")
        elif self.recycles_left == 0:
            raise IllegalMove("The stock is empty and no passes are left.")
        else:
            stock, waste, recycles = waste, b"", recycles + 1
            score = self.scored(rules.points.recycle)
        return Position(rules, columns, hidden, stock, waste, foundations, recycles, score)

    def _checked_source(self, card: Card, to: int) -> int:
        if not (0 <= card < 52 and 0 <= to <= HOME):
            raise IllegalMove("There is no such card or pile.")
        source = self.source(card)
        if source is None:
            if card in self.fan:
                raise IllegalMove(f"{label(card)} is covered: only the waste's top card plays.")
            if rank(card) < self.foundations[suit(card)]:
                raise IllegalMove(f"{label(card)} is home, under other cards.")
            raise not_in_view(card)
        if source == to:
            where = "home" if to == HOME else f"in column {to + 1}"
            raise IllegalMove(f"{label(card)} is already {where}.")
        if to == HOME:
            if source != WASTE and self.columns[source][-1] != card:
                raise IllegalMove(f"{label(card)} can't go home while cards lie on it.")
            if not self.goes_home(card):
                wanted = card_of(self.foundations[suit(card)] + 1, suit(card))
                raise IllegalMove(f"{label(card)} can't go home before {label(wanted)}.")
        elif not self.columns[to]:
            if rank(card) != KING:
                raise IllegalMove(f"Only a King fills an empty column, not {label(card)}.")
        elif not stacks_on(card, top := self.columns[to][-1]):
            why = (
                "colours must alternate"
                if rank(top) == rank(card) + 1 and is_red(card) == is_red(top)
                else "a card goes on one of the other colour that is one rank higher"
            )
            raise IllegalMove(f"{label(card)} can't go on {label(top)}: {why}.")
        return source


def _add(counts: tuple[int, ...], index: int, step: int) -> tuple[int, ...]:
    return (*counts[:index], counts[index] + step, *counts[index + 1 :])
