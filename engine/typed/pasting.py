"""Cutting typed or pasted text into parts, and taking markup, numbering and prices off them."""

import re
from functools import cache
from typing import NamedTuple

from engine.spelling import MARKUP, any_of, simplify
from engine.vocabulary import Vocabulary

_FENCE = re.compile(r"```(?:[a-z]+(?=\r?\n(?!\s*```)))?")
_SLASH_COMMAND = re.compile(r"\A[\s`]*(?:/solitaire move\b\s*)?(?:moves:)?", re.IGNORECASE)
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


def parts_of(text: str, vocabulary: Vocabulary) -> list[Part]:
    """What stands between commas, lines, list marks and words such as "then"."""
    price, between = _patterns(vocabulary)
    text = _SLASH_COMMAND.sub("", _FENCE.sub(_after_fence, text))
    text = _numbers_as_lines(price.sub("", text))
    parts = (Part(typed.strip(), _cleaned(typed)) for typed in between.split(text))
    return [part for part in parts if part.simple]


def _after_fence(fence: re.Match[str]) -> str:
    """A code block's first word is its language, but some people put a move there."""
    word = fence[0].lstrip("`")
    return "" if word in ("text", "txt", "plain", "json", "md", "markdown") else word


@cache
def _patterns(words: Vocabulary) -> tuple[re.Pattern[str], re.Pattern[str]]:
    price = rf"\((?:[-−–][0-9]|{any_of(words.passes)} [0-9])[^()\n]{{0,30}}\)"
    between = rf"[,;\r\n，；、•·&]|\b{any_of(words.then, words.polite)}\b"
    return re.compile(price, re.IGNORECASE), re.compile(between, re.IGNORECASE)


def _numbers_as_lines(text: str) -> str:
    """Discord joins a pasted list's lines, which leaves only its numbers to part the moves."""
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
    simple = simplify(typed).replace(":arrow_right:", "→")
    simple = " ".join(_STAR_COUNT.sub(r"\1 x", simple).translate(_BLANKS).split())
    simple = _NUMBERING.sub("", _BULLET.sub("", simple))
    return " ".join(_ARROW.sub(" > ", simple).translate(_AFTER_NUMBERING).split())
