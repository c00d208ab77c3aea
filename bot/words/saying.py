"""Looking a sentence up in the reader's catalogue, and filling it in.

A message is a whole sentence or label, written as a literal so that it can be extracted. It may
hold `**bold**`, `` `code` `` and `{fields}`. A field that is a whole number gets the language's
separators. Pass anything that a person wrote through `verbatim`.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import NamedTuple, TypeVar

from babel.numbers import format_decimal

from bot.facts.names import split_tag
from bot.words.languages import ENGLISH, Language
from bot.words.markup import CHAT, Plain

_Thing = TypeVar("_Thing", bound=Hashable)


class Reader(NamedTuple):
    language: Language
    markup: Plain


# Chat's markup by default: to escape too much is the harmless mistake.
_reader = ContextVar("reader", default=Reader(ENGLISH, CHAT))  # noqa: B039 - it is frozen


def reader() -> Reader:
    return _reader.get()


@contextmanager
def speaking(language: Language | None = None, markup: Plain | None = None) -> Iterator[None]:
    """Set the language and markup for this block, and for the tasks and threads that it starts."""
    before = _reader.get()
    token = _reader.set(Reader(language or before.language, markup or before.markup))
    try:
        yield
    finally:
        _reader.reset(token)


def speak(language: Language) -> None:
    """Set the language for the rest of the current task."""
    _reader.set(Reader(language, _reader.get().markup))


def say(message: str, /, **fields: str | int) -> str:
    return _filled(_template(_reader.get(), message), fields)


def say_count(singular: str, plural: str, count: int, /, **fields: str | int) -> str:
    """Translate a message in the plural form for `count`, which also fills the field `{n}`."""
    return _filled(
        _counted_template(_reader.get(), singular, plural, count), {"n": count, **fields}
    )


def say_as(context: str, message: str, /, **fields: str | int) -> str:
    """Translate a short message with two meanings, such as "Draw". Translators see `context`."""
    return _filled(_template(_reader.get(), message, context), fields)


def said(names: Mapping[_Thing, str]) -> dict[_Thing, str]:
    """Translate a table of `translatable` names."""
    return {thing: say(name) for thing, name in names.items()}


def translatable(message: str) -> str:
    """Marks a constant for the catalogue. `say` it once the reader is known."""
    return message


def verbatim(text: str) -> str:
    """Escape text that a person wrote, so that it can't form markup, a link or a ping."""
    return _reader.get().markup.verbatim(text)


def as_code(text: str) -> str:
    """Show text that will be copied. `verbatim` would put invisible characters into it."""
    return _reader.get().markup.code(text)


def shortened(name: str, most: int) -> str:
    """Escape a name and cut it to `most` characters, counting an emoji as two as Discord may.

    A namesake's tag stays whole.
    """
    text, (name, tag) = verbatim(name), split_tag(name)
    while name and len(text.encode("utf-16-le")) > 2 * most:
        name = name[:-1]
        text = verbatim(f"{name}… {tag}")
    return text


def kept_for_each_reader(most: int) -> Callable[[Callable[[_Thing], str]], Callable[[_Thing], str]]:
    """Cache a function that puts one thing into words, separately for each language and markup."""

    def keeping(word: Callable[[_Thing], str]) -> Callable[[_Thing], str]:
        kept = lru_cache(most)(lambda thing, _: word(thing))
        return wraps(word)(lambda thing: kept(thing, _reader.get()))

    return keeping


@kept_for_each_reader(4096)
def number(value: float) -> str:
    """Write a number with the language's separators, and one decimal at most."""
    return format_decimal(value, "#,##0.#", _reader.get().language.locale)


@lru_cache(maxsize=4096)
def _template(reader: Reader, message: str, context: str = "") -> str:
    catalogue = reader.language.catalogue
    found = catalogue.pgettext(context, message) if context else catalogue.gettext(message)
    return reader.markup.template(found)


@lru_cache(maxsize=4096)
def _counted_template(reader: Reader, singular: str, plural: str, count: int) -> str:
    return reader.markup.template(reader.language.catalogue.ngettext(singular, plural, count))


def _filled(message: str, fields: Mapping[str, str | int]) -> str:
    if not fields:
        return message
    return message.format_map(
        {name: value if isinstance(value, str) else number(value) for name, value in fields.items()}
    )
