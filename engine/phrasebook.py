"""Another language's ways to write the English that the readers of moves and dates know.

A reader turns to its phrasebook only for text that it can't read as English, so no phrasebook can
change what an English text means.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from engine.spelling import simplify

Subject: TypeAlias = Literal["moves", "dates"]

# A word of a Latin or Cyrillic script, a number, or one character: so spaces never matter.
_TOKEN = r"[a-zß-öø-ɏЀ-ӿ]+|[0-9]+|[^\s'’]"
_SLOT = re.compile(r"\{([a-z]+)[0-9]?\}")
_ENDINGS = re.compile(r"\[([^\]]*)\]")
_CODE = re.compile(r"[0-9]+[cdhs]|[cdhsx][0-9]+")  # 7d, h7 and x3 are English, and stay whole
_DIGITS = {"n": re.compile("[0-9]+"), "year": re.compile("[0-9]{4}")}
_FOLDED = str.maketrans(
    dict.fromkeys(map(chr, range(0x300, 0x370)), "")  # accents, and the dots of ё
    | {chr(kana): chr(kana + 0x60) for kana in range(ord("ぁ"), ord("ゖ") + 1)}
    | {"œ": "oe", "ß": "ss"}
)
_OF_DATES = ("dates", "date", "month", "weekday")
_JOINS = ":./-"
_LONGEST_BEGINNING = 8  # tokens


class Entry(NamedTuple):
    """In `ways`, `|` parts the ways, `[a/b/]` is a, b or nothing, and `{name}` or `{name2}` is
    any entry of that table, whose English then fills the same slot of `english`."""

    table: str
    english: str
    ways: str


class Piece(NamedTuple):
    typed: str
    english: str


@dataclass
class _Node:
    """What may follow the first tokens of a phrase."""

    words: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[str, "_Node"] = field(default_factory=dict)
    english: str | None = None


class Phrasebook:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        """Of two entries with the same way, the first stands."""
        self._tables = {name: _Node() for name in ("moves", "dates", *_DIGITS)}
        self._plain: dict[str, tuple[str, str]] = {}  # the ways with no slot, and their English
        entries = list(entries)
        self._tables |= {entry.table: _Node() for entry in entries}
        for entry in entries:
            for way in _ways(entry.ways):
                self._add(entry, way)

    def english(self, text: str, subject: Subject) -> str:
        """The simplified text, with each phrase that is in the book put into English."""
        return joined(self.pieces(text, subject))

    def pieces(self, text: str, subject: Subject) -> list[Piece]:
        """The simplified text, cut round the longest phrases from left to right."""
        simple = simplify(text)
        found = list(re.finditer(_TOKEN, simple))
        tokens = [_folded(token[0]) for token in found], [token[0] for token in found]
        pieces, done, at = [], 0, 0
        while at < len(found):
            start = found[at].start()
            matches = self._matches(self._tables[subject], tokens, at, {})
            end, english = max(matches, key=lambda match: match[0], default=(at, ""))
            if end == at:
                pair = simple[start : found[min(at + 1, len(found) - 1)].end()]
                at += 2 if _CODE.fullmatch(pair) else 1
                continue
            stop = found[end - 1].end()
            pieces += [Piece(simple[done:start], simple[done:start])]
            pieces += [Piece(simple[start:stop], english)]
            done, at = stop, end
        return [piece for piece in (*pieces, Piece(simple[done:], simple[done:])) if piece.typed]

    def continuations(self, text: str) -> set[str]:
        """A move with its last, unfinished phrase written out, in each way that it might be."""
        simple = simplify(text)
        starts = [token.start() for token in re.finditer(_TOKEN, simple)][-_LONGEST_BEGINNING:]
        begun = {start: _squeezed(simple[start:]) for start in starts}
        one_for_each_meaning = {
            (start, english): simple[:start] + way
            for start, tail in begun.items()
            for squeezed, (english, way) in self._plain.items()
            if squeezed.startswith(tail)
        }
        return set(one_for_each_meaning.values())

    def _add(self, entry: Entry, way: str) -> None:
        node, slots = self._tables[entry.table], set()
        for token in re.findall(rf"\{{[a-z]+[0-9]?\}}|{_TOKEN}", way):
            if slot := _SLOT.fullmatch(token):
                if slot[1] not in self._tables:
                    raise ValueError(f"{way!r} uses {token}, but there is no table [{slot[1]}].")
                slots.add(token)
                node = node.slots.setdefault(token, _Node())
            else:
                node = node.words.setdefault(_folded(token), _Node())
        if lacking := {slot[0] for slot in _SLOT.finditer(entry.english)} - slots:
            raise ValueError(f"{way!r} lacks {min(lacking)}, which {entry.english!r} needs.")
        if node.english is None:
            node.english = entry.english
        if not slots and entry.table not in _OF_DATES:
            self._plain.setdefault(_squeezed(way), (entry.english, way))

    def _matches(
        self, node: _Node, tokens: tuple[list[str], list[str]], at: int, filled: dict[str, str]
    ) -> Iterator[tuple[int, str]]:
        """Where each phrase that goes on from `node` ends, and its English."""
        folded, typed = tokens
        if node.english is not None:
            yield at, _SLOT.sub(lambda slot: filled[slot[0]], node.english)
        if at == len(folded):
            return
        if folded[at] in node.words:
            yield from self._matches(node.words[folded[at]], tokens, at + 1, filled)
        for slot, after in node.slots.items():
            table = slot.strip("{}0123456789")
            fillings = list(self._matches(self._tables[table], tokens, at, {}))
            if table in _DIGITS and _DIGITS[table].fullmatch(typed[at]):
                fillings.append((at + 1, typed[at]))
            for end, english in fillings:
                yield from self._matches(after, tokens, end, filled | {slot: english})


NO_PHRASES = Phrasebook()


def joined(pieces: Iterable[Piece]) -> str:
    """The pieces' English, with spaces between them except round the colon of 18:00 or the like."""
    text = ""
    for piece in pieces:
        tight = piece.english[:1] in _JOINS or text[-1:] in _JOINS
        text += (piece.english or " ") if tight else f" {piece.english}"
    return " ".join(text.split())


def _ways(ways: str) -> Iterator[str]:
    for way in ways.split("|"):
        parts = [part.split("/") if n % 2 else [part] for n, part in enumerate(_ENDINGS.split(way))]
        yield from filter(None, (simplify("".join(chosen)) for chosen in product(*parts)))


def _folded(token: str) -> str:
    return unicodedata.normalize("NFD", token).translate(_FOLDED).lstrip("0")


def _squeezed(text: str) -> str:
    return _folded(text.replace(" ", "")) or text
