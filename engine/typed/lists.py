"""Reading a list of typed moves, with or without commas between them."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from engine.cards import Card, stacks_on
from engine.errors import AmbiguousMove, MoveError, UnreadableMove
from engine.faults import TypingFault
from engine.game import MAX_MOVES
from engine.moves import HOME, Move
from engine.phrasebook import NO_PHRASES, Phrasebook
from engine.phrases import Either, Phrase, Quoted, cards_in
from engine.position import Position
from engine.typed.grammar import (
    Column,
    Command,
    Draws,
    Grammar,
    Pile,
    Rank,
    Request,
    Shift,
    english_grammar,
)
from engine.typed.meaning import moves_for
from engine.typed.pasting import Part, in_english, parts_of

MAX_TYPED = 4000

_LONGEST_MOVE = 16  # words
_LONGEST_COMMAND = 100  # characters; a long list is not worth translating to find that it is none
_MOST_READINGS = 4  # of the words so far; with more, commas are asked for at once
# As letters, "casa" is the ace of clubs onto the ace of spades, which no game allows.
_TWO_ACES = re.compile(r"\b[cdhs]a[cdhs]a\b")
_MARKS = ("-", "–", "—", "+", "/", ">", ".")  # bullets, once Discord has joined their lines


def read_moves(
    text: str, position: Position, *, peek: bool = False, phrasebook: Phrasebook = NO_PHRASES
) -> list[Move]:
    """The legal moves that `text` names, in order. Raises a MoveError for the first bad one.

    A refused list changes nothing, so it could be used to probe for hidden cards. No move may
    therefore use a card that is unseen in `position`, unless `peek` says that the deck is no
    secret from whoever typed it. Even then a refusal names no such card.
    """
    if len(text) > MAX_TYPED:
        raise UnreadableMove(TypingFault.TOO_LONG.of(limit=MAX_TYPED))
    parts = _parts(text, phrasebook)
    if not parts:
        raise UnreadableMove(TypingFault.NOTHING.of())
    reader = _Reader(english_grammar(), position.unseen(), peek)
    reading = _Reading(position)
    for part in parts:
        reading = reader.read(part, reading)
    return list(reading.moves)


def read_command(text: str, phrasebook: Phrasebook = NO_PHRASES) -> Command | None:
    """The button that the whole text names, if it names one."""
    phrasebook = phrasebook if len(text) <= _LONGEST_COMMAND else NO_PHRASES
    parts = _parts(text, phrasebook) if len(text) <= MAX_TYPED else []
    return english_grammar().command(parts[0].simple) if len(parts) == 1 else None


def _parts(text: str, phrasebook: Phrasebook) -> list[Part]:
    """Whether a part is taken as English depends on its words alone, and never on the cards."""
    if phrasebook is NO_PHRASES:
        return parts_of(text, phrasebook)
    reader, parts = _Reader(english_grammar(), frozenset(), peek=False), []
    for part in parts_of(text, phrasebook):
        english = in_english(part, phrasebook)
        if english == [part] or reader.knows(part.simple):
            parts.append(part)
        else:
            parts += [one._replace(translated=True) for one in english]
    return parts


class _Reading(NamedTuple):
    """One way to take the text so far."""

    position: Position
    moves: tuple[Move, ...] = ()
    typed: tuple[str, ...] = ()  # each move's own words


class _Piece(NamedTuple):
    """Some of a part's words that would be a move by themselves."""

    end: int
    text: str
    requests: list[Request]

    @property
    def is_lone_card(self) -> bool:
        """Whether it is a card with no place and no full stop."""
        match self.requests:
            case [Shift(int(), None)]:
                return not self.text.endswith(".")
        return False

    @property
    def starts_with_a_place(self) -> bool:
        """Whether its first word would be where a card just before it goes."""
        match self.requests[0]:
            case Shift(Column() | Rank() | Pile.HOME):
                return True
        return False


class _Reader:
    def __init__(self, grammar: Grammar, unseen: frozenset[Card], peek: bool) -> None:
        self._grammar = grammar
        self._unseen = unseen
        self._peek = peek

    def knows(self, simple: str) -> bool:
        """Whether the words make a command, a move or a list of moves, legal or not."""
        if _TWO_ACES.search(simple):
            return False
        whole = self._grammar.command(simple) or self._grammar.requests(simple)
        return bool(whole) or 0 in self._pieces(simple.split())

    def read(self, part: Part, before: _Reading) -> _Reading:
        """One move if the words make a legal one, and otherwise the only list that they make."""
        requests = self._grammar.requests(part.simple)
        try:
            return self._after(before, part.typed, requests)
        except AmbiguousMove:
            raise
        except MoveError as error:
            refusal = error
        words = part.simple.split()
        readings, furthest = self._lists(words, before)
        if len(readings) > 1:
            first, second = (reading.typed[len(before.typed) :] for reading in readings[:2])
            same = next(n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
            choices = tuple(Quoted(", ".join(typed[same:])) for typed in (first, second))
            cause = TypingFault.NEEDS_COMMAS.of(choices=Either(choices))
            raise AmbiguousMove(cause, len(before.typed) + 1, part.typed)
        if readings:
            return readings[0]
        if self._grammar.command(part.simple):
            raise UnreadableMove(TypingFault.COMMAND.of(), refusal.number, refusal.typed)
        if furthest and part.translated:  # its own words are English that nobody typed
            furthest = type(furthest)(furthest.cause, furthest.number, part.typed)
        raise refusal if requests else furthest or refusal

    def _lists(self, words: list[str], before: _Reading) -> tuple[list[_Reading], MoveError | None]:
        """The legal ways to part the words, and the refusal of the way that got furthest."""
        pieces = self._pieces(words)
        reached: dict[int, list[tuple[_Reading, _Piece | None]]] = {0: [(before, None)]}
        furthest, progress = None, (-1, False, 0)
        for at in sorted(pieces):
            live = reached.pop(at, [])
            if len(live) > _MOST_READINGS:
                return [reading for reading, _ in live], None
            for (reading, last), piece in product(live, pieces[at]):
                lone, follows_lone = piece.is_lone_card, last is not None and last.is_lone_card
                if follows_lone and piece.starts_with_a_place:
                    continue
                paired = lone and follows_lone
                try:
                    after = self._after(reading, piece.text, piece.requests)
                except MoveError as error:
                    # The likeliest meant is the shortest piece that names a place.
                    if not paired and (at, not lone, -piece.end) > progress:
                        furthest, progress = error, (at, not lone, -piece.end)
                    continue
                known = reached.setdefault(piece.end, [])
                if (not paired or _both_went_home(reading, after)) and all(
                    other.position != after.position for other, _ in known
                ):
                    known.append((after, piece))
        return [reading for reading, _ in reached.get(len(words), [])], furthest

    def _pieces(self, words: list[str]) -> dict[int, list[_Piece]]:
        """By their first word, the pieces after which all the rest can be read as well."""
        pieces: dict[int, list[_Piece]] = {}
        for at in reversed(range(len(words))):
            start = at + (words[at] in _MARKS)
            ends = range(min(start + _LONGEST_MOVE, len(words)), start, -1)
            for end in (end for end in ends if end == len(words) or end in pieces):
                text = " ".join(words[start:end])
                if (at, end) != (0, len(words)) and (requests := [*self._in_a_list(text)]):
                    pieces.setdefault(at, []).append(_Piece(end, text, requests))
        return pieces

    def _in_a_list(self, text: str) -> Iterator[Request]:
        """Leaves out the forms so short that a mistyped move would fall apart into them."""
        if text == "♦" or self._grammar.is_stock(text):
            return
        for request in self._grammar.requests(text):
            if isinstance(request, Draws) and request.or_card is not None:
                yield Shift(request.or_card, None)
            elif not isinstance(request, Shift) or (
                request.target is not None or isinstance(request.source, int)
            ):
                yield request

    def _after(self, reading: _Reading, typed: str, requests: list[Request]) -> _Reading:
        try:
            moves = self._moves(requests, reading.position)
            if len(reading.moves) + len(moves) > MAX_MOVES:
                raise UnreadableMove(TypingFault.TOO_MANY.of(limit=MAX_MOVES))
            position = reading.position.play_all(moves)
        except MoveError as error:
            raise type(error)(error.cause, len(reading.typed) + 1, typed) from None
        return _Reading(position, (*reading.moves, *moves), (*reading.typed, typed))

    def _moves(self, requests: list[Request], position: Position) -> list[Move]:
        if not self._peek:
            return moves_for(requests, position, self._unseen)
        try:
            return moves_for(requests, position, frozenset())
        except MoveError as error:
            if isinstance(error.cause, Phrase) and self._unseen & {*cards_in(error.cause)}:
                moves_for(requests, position, self._unseen)
            raise


def _both_went_home(before: _Reading, after: _Reading) -> bool:
    """Two lone cards side by side are one move, right or wrong, unless both can only go home."""
    first, second = before.moves[-1], after.moves[-1]
    return first.to == second.to == HOME and not stacks_on(first.card, second.card)
