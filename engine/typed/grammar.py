"""What the words of one typed move ask for, whatever the position."""

import re
from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple, TypeAlias

from engine.cards import Card, is_red, rank
from engine.spelling import any_of, card_names, numbered, spellings
from engine.vocabulary import ENGLISH, Vocabulary


class Command(StrEnum):
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    NEXT = auto()
    FINISH = auto()


class Pile(Enum):
    WASTE = auto()
    HOME = auto()
    EMPTY = auto()


class Column(NamedTuple):
    number: int  # as typed, so perhaps none of 1 to 7


class Rank(NamedTuple):
    rank: int
    red: bool | None = None

    def fits(self, card: Card) -> bool:
        return rank(card) == self.rank and self.red in (None, is_red(card))


Place: TypeAlias = Card | Column | Rank | Pile


class Shift(NamedTuple):
    source: Place
    target: Place | None  # None is its best spot
    from_stock: bool = False


class Draws(NamedTuple):
    times: int = 1
    of_cards: bool | None = False  # whether cards are counted, not presses; None if unsaid
    or_card: Card | None = None  # `d7` is also the 7 of diamonds


class Look(NamedTuple):
    pass


Request: TypeAlias = Shift | Draws | Look


class Grammar:
    def __init__(self, words: Vocabulary) -> None:
        self._names = names = card_names()
        self._commands = {
            word: command for command in Command for word in spellings(getattr(words, command))
        }
        self._piles = (
            dict.fromkeys(spellings(f"{words.waste}|{words.stock}"), Pile.WASTE)
            | dict.fromkeys(spellings(f"{words.home}|{words.up}"), Pile.HOME)
            | dict.fromkeys(spellings(words.empty), Pile.EMPTY)
        )
        self._counts = (
            {word: n for word, n in names.ranks.items() if 1 < n <= 10 and len(word) > 2}
        ) | numbered(words.counts, 1)
        self._looks = spellings(words.look)
        self._stock = spellings(words.stock)

        draw, stock, home = any_of(words.draw), any_of(words.stock), any_of(words.home)
        the, away, word = any_of(words.article), any_of(words.away), any_of(words.column)
        count, times = rf"[1-9][0-9]?|\b{any_of(*self._counts)}", any_of(words.times)
        self._draws = re.compile(
            rf"(?P<word>{draw}|{stock})"
            rf"(?: ?(?P<x>x ?)?(?P<count>{count})(?P<unit> ?x| {times}| {any_of(words.cards)})?)?"
            rf"|(?P<ahead>{count})(?: ?x ?| {times} | (?=\S\S)){draw}"
        )
        self._cards_unit = re.compile(rf" {any_of(words.cards)}")
        # A draw's word before a number is a count, and not the suit of diamonds.
        card = rf"{names.rank_first}|(?!{draw} ){names.suit_first}"
        column = rf"(?:(?:{word} ?)?#?[0-9]{{1,2}}|c1)(?![0-9])|[1-7](?:st|nd|rd|th) {word}"
        colour = rf"(?:(?P<red>{any_of(words.red)}) |(?P<black>{any_of(words.black)}) )?"
        self._rank = re.compile(rf"{colour}(?P<rank>{names.rank})")
        ranked = rf"(?:{any_of(words.red, words.black)} )?{names.rank}"
        pile = rf"{column}|{any_of(words.waste)}|{home}"
        self._shift = re.compile(
            rf"(?:{any_of(words.move)} )?(?:{away} )?(?:{the} )?"
            rf"(?:(?P<stock>{stock} ?:? ?)?(?P<card>{card})"
            rf"(?: {away} (?:{the} )?(?:(?P<drawn>{stock})|{pile}))?"
            rf"|(?P<source>{pile}|{stock}(?= )|{ranked}))"
            rf"(?: ?(?:(?:(?P<onto>{any_of(words.onto)})|{any_of(words.to)}|[-–—>/:=]) ?)?"
            rf"(?:{the} |{any_of(words.indefinite)} )?"
            rf"(?P<target>{card}|{column}|{home}(?: ?[1-4](?![0-9]))?"
            rf"|{any_of(words.up, words.empty)}|(?P<rank>(?<![^ >]){ranked})))?"
        )

    def command(self, simple: str) -> Command | None:
        return self._commands.get(simple.strip("/!?. "))

    def requests(self, simple: str) -> list[Request]:
        """What the text may ask for as one move or one count of draws. Most have one reading."""
        simple = simple.rstrip(".! ")
        if simple in self._looks:
            return [Look()]
        if simple == "♦":  # phones offer the symbol for a typed d
            return [Draws()]
        if len(set(simple)) == 1 and self._draws.fullmatch(simple[0]):
            return [Draws(len(simple))]
        if (found := self._draws.fullmatch(simple)) and (draws := self._draws_of(found)):
            return [draws]
        if found := self._shift.fullmatch(simple):
            return [*self._shifts_of(found)]
        return []

    def is_stock(self, simple: str) -> bool:
        return simple in self._stock

    def _draws_of(self, found: re.Match[str]) -> Draws | None:
        written = found["count"] or found["ahead"]
        if written is None:
            return Draws()
        count = self._counts.get(written) or int(written)
        if found["unit"]:
            return Draws(count, bool(self._cards_unit.fullmatch(found["unit"])))
        if found["x"] or found["ahead"] or not (written.isdigit() or written in self._names.ranks):
            return Draws(count)
        if self.is_stock(found["word"]):
            return None  # "stock 3" is the waste's card to column 3
        return Draws(count, None, None if " " in found[0] else self._names.card(found[0]))

    def _shifts_of(self, found: re.Match[str]) -> list[Shift]:
        start, end = found["card"] or found["source"], found["target"]
        source = self._place(start)
        from_stock = bool(found["stock"] or found["drawn"])
        if end is None:
            return [Shift(source, None, from_stock)]
        target = self._place(end)
        if end in ("8", "9", "10") and not found["onto"]:
            target = Column(int(end))
        if isinstance(target, Rank) and start == str(target.rank - 1):
            source = Rank(target.rank - 1)
        shifts = [Shift(source, target, from_stock)]
        # `c3` is the 3 of clubs, and in some other programs column 3.
        if re.fullmatch("c[1-7]", end):
            both = re.fullmatch("c[1-7]", start) and not from_stock
            source = Column(int(start[1])) if both else source
            shifts.insert(0, Shift(source, Column(int(end[1])), from_stock))
        return shifts

    def _place(self, text: str) -> Place:
        if (card := self._names.card(text)) is not None:
            return card
        if pile := self._piles.get(text.rstrip(" 1234")):
            return pile
        found = self._rank.fullmatch(text)
        if found is None or text in ("2", "3", "4", "5", "6", "7"):
            return Column(int(re.sub(r"[^0-9]", "", text)))
        red = True if found["red"] else False if found["black"] else None
        return Rank(self._names.ranks[found["rank"]], red)


@cache
def english_grammar() -> Grammar:
    return Grammar(ENGLISH)
