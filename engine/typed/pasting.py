"""Cutting typed or pasted text into parts, and taking markup, numbering and prices off them."""

import re
from itertools import groupby
from typing import NamedTuple

from engine import vocabulary
from engine.phrasebook import Phrasebook, joined
from engine.spelling import MARKUP, any_of, simplify

STOCK_MARK = "»"
"""Stands for "Stock:" on a short button."""

# With a « after it, it opens a quotation.
_MARKED = re.compile(rf"\A\s*{STOCK_MARK}(?=[^«]*\w[^«]*\Z)")
_FENCE = re.compile(r"```(?:[a-z]+(?=\r?\n(?!\s*```)))?")
_SLASH_COMMAND = re.compile(r"\A[\s`]*(?:/solitaire move\b\s*)?(?:moves:)?", re.IGNORECASE)
_PRICE = re.compile(rf"(?i)\((?:[-−–][0-9]|{any_of(vocabulary.PASSES)} [0-9])[^()\n]{{0,30}}\)")
_BRACKET = re.compile(r"[(（][^()（）\n]{0,40}[)）]")
_WIDE_PRICE = re.compile(r"（[-−–][1-9][0-9]+）")
_BETWEEN = re.compile(rf"(?i)[,;\r\n，；、•·&]|\b{any_of(vocabulary.THEN, vocabulary.POLITE)}\b")
_MARK = r"(?:(?:move |step )?#?{0}[.):]|\({0}\))"
_FIRST_NUMBER = re.compile(r"[\s`*_>]*" + _MARK.format("([0-9]{1,3})"), re.IGNORECASE)
# "2. 5" is left alone, since it might as well be column 2 to column 5.
_NUMBERING = re.compile(rf"\A{_MARK.format('[0-9]{1,3}')}(?![ 0-9]?[0-9]?[ .!]*\Z)")
_BULLET = re.compile(r"\A(?:[-–—+](?![-–—]*>|[0-9]+\Z) ?|> ?|#+ )+")
_ARROW = re.compile(r"[-–—=]*>|[→➡⇒⟶➔➜]")
_STAR_COUNT = re.compile(r"\A([^*]+)\* ?(?=[0-9]+\Z)")
_BLANKS = str.maketrans({mark: " " for mark in f"{MARKUP}💡" if mark not in "()"})
_AFTER_NUMBERING = str.maketrans("()×", "  x")


class Part(NamedTuple):
    typed: str  # for a refusal to quote
    simple: str
    translated: bool = False


def parts_of(text: str, phrasebook: Phrasebook) -> list[Part]:
    """What stands between commas, lines, list marks and words such as "then"."""
    text = _PRICE.sub("", _SLASH_COMMAND.sub("", _FENCE.sub(_after_fence, text)))
    text = _BRACKET.sub(lambda found: _unless_price(found[0], phrasebook), text)
    between = _BETWEEN.split(_numbers_as_lines(text))
    parts = (Part(typed.strip(), _cleaned(typed)) for typed in between)
    return [part for part in parts if part.simple]


def in_english(part: Part, phrasebook: Phrasebook) -> list[Part]:
    """Translate a part. It becomes several if it holds the language's word for "then"."""
    pieces = phrasebook.pieces(part.simple, "moves")
    runs = [[*run] for comma, run in groupby(pieces, lambda one: one.english == ",") if not comma]
    if len(runs) == 1:
        parts = [Part(part.typed, joined(runs[0]))]
    else:
        parts = [Part("".join(one.typed for one in run).strip(), joined(run)) for run in runs]
    return [part for part in parts if part.simple]


def _after_fence(fence: re.Match[str]) -> str:
    """Drop a code block's fence and language name, but keep a move that was typed there."""
    word = fence[0].lstrip("`")
    return "" if word in ("text", "txt", "plain", "json", "md", "markdown") else word


def _unless_price(bracket: str, phrasebook: Phrasebook) -> str:
    """Drop a bracket that is a price in another language: wide brackets, or a word for pass."""
    pieces = phrasebook.pieces(bracket, "moves")
    names_a_pass = any(piece.typed != piece.english == "pass" for piece in pieces)
    return "" if names_a_pass or _WIDE_PRICE.fullmatch(bracket) else bracket


def _numbers_as_lines(text: str) -> str:
    """Split a numbered list back into lines, since Discord joins them when it is pasted."""
    first = _FIRST_NUMBER.match(text)
    if first is None:
        return text
    number, at = int(first[first.lastindex or 1]), first.end()
    while True:
        number += 1
        mark = _MARK.format(number)
        # In "1. 7h 2. 2. d" the first 2 is a column.
        found = re.compile(rf"(?i) (?={mark} *(?!{mark})[^\s,;.!])").search(text, at + 1)
        if found is None:
            return text
        at = found.end()
        text = f"{text[: at - 1]}\n{text[at:]}"


def _cleaned(typed: str) -> str:
    simple = simplify(_MARKED.sub("stock ", typed)).replace(":arrow_right:", "→")
    simple = " ".join(_STAR_COUNT.sub(r"\1 x", simple).translate(_BLANKS).split())
    simple = _NUMBERING.sub("", _BULLET.sub("", simple))
    return " ".join(_ARROW.sub(" > ", simple).translate(_AFTER_NUMBERING).split())
