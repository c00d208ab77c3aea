"""A position, and the rules that lead from it to the next."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.cards import KING, Card, card_of, rank, stacks_on, suit
from engine.deals import Deck
from engine.errors import BadDeal, IllegalMove
from engine.faults import DealFault, MoveFault
from engine.moves import DRAW, HOME, Move
from engine.phrases import named
from engine.rules import Rules, Scoring

WASTE = 8
_CHILDREN = tuple(tuple(c for c in range(52) if stacks_on(c, parent)) for parent in range(52))
_KINGS = tuple(card_of(KING, s) for s in range(4))


def not_in_view(card: Card) -> IllegalMove:
    """The one refusal for a card that can't be seen, wherever it lies."""
    return IllegalMove(MoveFault.NOT_IN_VIEW.of(card=named(card)))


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
            raise BadDeal(DealFault.NOT_52.of())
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

    def can_turn_up(self) -> bool:
        """Whether some move would uncover a face-down card."""
        fits = [card for pile in self.columns for card in (_CHILDREN[pile[-1]] if pile else _KINGS)]
        return any(
            down and (pile[down] in fits or (len(pile) == down + 1 and self.goes_home(pile[-1])))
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
            raise IllegalMove(MoveFault.NOTHING_TO_DRAW.of())
        elif self.recycles_left == 0:
            raise IllegalMove(MoveFault.NO_PASSES.of())
        else:
            stock, waste, recycles = waste, b"", recycles + 1
            score = self.scored(rules.points.recycle)
        return Position(rules, columns, hidden, stock, waste, foundations, recycles, score)

    def _checked_source(self, card: Card, to: int) -> int:
        if not (0 <= card < 52 and 0 <= to <= HOME):
            raise IllegalMove(MoveFault.NO_SUCH.of())
        source = self.source(card)
        if source is None:
            if card in self.fan:
                raise IllegalMove(MoveFault.UNDER_WASTE.of(card=named(card)))
            if rank(card) < self.foundations[suit(card)]:
                raise IllegalMove(MoveFault.UNDER_HOME.of(card=named(card)))
            raise not_in_view(card)
        if source == to == HOME:
            raise IllegalMove(MoveFault.ALREADY_HOME.of(card=named(card)))
        if source == to:
            raise IllegalMove(MoveFault.ALREADY_THERE.of(card=named(card), column=to + 1))
        if to == HOME:
            if source != WASTE and self.columns[source][-1] != card:
                raise IllegalMove(MoveFault.CARDS_ON_IT.of(card=named(card)))
            if not self.goes_home(card):
                wanted = named(card_of(self.foundations[suit(card)] + 1, suit(card)))
                raise IllegalMove(MoveFault.HOME_TOO_SOON.of(card=named(card), wanted=wanted))
        elif not self.columns[to]:
            if rank(card) != KING:
                raise IllegalMove(MoveFault.NOT_A_KING.of(card=named(card)))
        elif not stacks_on(card, top := self.columns[to][-1]):
            fault = MoveFault.SAME_COLOUR if rank(top) == rank(card) + 1 else MoveFault.WRONG_RANK
            raise IllegalMove(fault.of(card=named(card), onto=named(top)))
        return source


def _add(counts: tuple[int, ...], index: int, step: int) -> tuple[int, ...]:
    return (*counts[:index], counts[index] + step, *counts[index + 1 :])
