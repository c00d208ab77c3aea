"""What the words of one typed move ask for, whatever the position."""

import re
from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple, TypeAlias

from engine import vocabulary as words
from engine.cards import Card, is_red, rank
from engine.spelling import any_of, card_names, numbered, spellings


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
    or_rank: int | None = None  # `7` alone is also any seven


class Draws(NamedTuple):
    times: int = 1
    of_cards: bool | None = False  # whether cards are counted, not presses; None if unsaid
    or_card: Card | None = None  # `d7` is also the 7 of diamonds
    recycles: bool = False  # the first press must turn the waste over


class Look(NamedTuple):
    pass


Request: TypeAlias = Shift | Draws | Look


class Grammar:
    def __init__(self) -> None:
        self._names = names = card_names()
        self._commands = {
            word: command for command in Command for word in spellings(getattr(words, command.name))
        }
        self._piles = (
            dict.fromkeys(spellings(f"{words.WASTE}|{words.STOCK}"), Pile.WASTE)
            | dict.fromkeys(spellings(f"{words.HOME}|{words.UP}"), Pile.HOME)
            | dict.fromkeys(spellings(words.EMPTY), Pile.EMPTY)
        )
        self._counts = (
            {word: n for word, n in names.ranks.items() if 1 < n <= 10 and len(word) > 2}
        ) | numbered(words.COUNTS, 1)
        self._looks = spellings(words.LOOK)
        self._stock = spellings(words.STOCK)
        self._recycle = re.compile(any_of(words.RECYCLE))

        draw, stock, home = any_of(words.DRAW), any_of(words.STOCK), any_of(words.HOME)
        the, away, word = any_of(words.ARTICLE), any_of(words.AWAY), any_of(words.COLUMN)
        count, times = rf"[1-9][0-9]?|\b{any_of(*self._counts)}", any_of(words.TIMES)
        self._draws = re.compile(
            rf"(?P<word>{draw}|{stock})"
            rf"(?: ?(?P<x>x ?)?(?P<count>{count})(?P<unit> ?x| {times}| {any_of(words.CARDS)})?)?"
            rf"|(?P<ahead>{count})(?: ?x ?| {times} | (?=\S\S)){draw}"
        )
        self._cards_unit = re.compile(rf" {any_of(words.CARDS)}")
        # A draw's word before a number is a count, and not the suit of diamonds.
        card = rf"{names.rank_first}|(?!{draw} ){names.suit_first}"
        column = rf"(?:(?:{word} ?)?#?[0-9]{{1,2}}|c1)(?![0-9])|[1-7](?:st|nd|rd|th) {word}"
        colour = rf"(?:(?P<red>{any_of(words.RED)}) |(?P<black>{any_of(words.BLACK)}) )?"
        self._rank = re.compile(rf"{colour}(?P<rank>{names.rank})")
        ranked = rf"(?:{any_of(words.RED, words.BLACK)} )?{names.rank}"
        pile = rf"{column}|{any_of(words.WASTE)}|{home}"
        self._shift = re.compile(
            rf"(?:{any_of(words.MOVE)} )?(?:{away} )?(?:{the} )?"
            rf"(?:(?P<stock>{stock} ?:? ?)?(?P<card>{card})"
            rf"(?: {away} (?:{the} )?(?:(?P<drawn>{stock})|{pile}))?"
            rf"|(?P<source>{pile}|{stock}(?= )|{ranked}))"
            rf"(?: ?(?:(?:(?P<onto>{any_of(words.ONTO)})|{any_of(words.TO)}|[-–—>/:=]) ?)?"
            rf"(?:{the} |{any_of(words.INDEFINITE)} )?"
            rf"(?P<target>{card}|{column}|{home}(?: ?[1-4](?![0-9]))?"
            rf"|{any_of(words.UP, words.EMPTY)}|(?P<rank>(?<![^ >]){ranked})))?"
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
            return [draws._replace(recycles=bool(self._recycle.search(simple)))]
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
            or_rank = int(start) if re.fullmatch("[2-7]", start) else None
            return [Shift(source, None, from_stock, or_rank)]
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
    return Grammar()
