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
    """Word things this way, in this task and the tasks and threads that it starts."""
    before = _reader.get()
    token = _reader.set(Reader(language or before.language, markup or before.markup))
    try:
        yield
    finally:
        _reader.reset(token)


def speak(language: Language) -> None:
    """As `speaking`, for the rest of a task that serves one request."""
    _reader.set(Reader(language, _reader.get().markup))


def say(message: str, /, **fields: str | int) -> str:
    return _filled(_template(_reader.get(), message), fields)


def say_count(singular: str, plural: str, count: int, /, **fields: str | int) -> str:
    """The form that fits `count`, which is also the field `{n}`."""
    return _filled(
        _counted_template(_reader.get(), singular, plural, count), {"n": count, **fields}
    )


def say_as(context: str, message: str, /, **fields: str | int) -> str:
    """For a short message with two meanings, such as "Draw". Translators see `context`."""
    return _filled(_template(_reader.get(), message, context), fields)


def translatable(message: str) -> str:
    """Marks a constant for the catalogue. `say` it once the reader is known."""
    return message


def verbatim(text: str) -> str:
    """Someone's own text, made so that no markup, link or ping in it comes alive."""
    return _reader.get().markup.verbatim(text)


def shortened(name: str, most: int) -> str:
    """As `verbatim`, cut to `most` characters once escaped. Discord may count an emoji as two."""
    text = verbatim(name)
    while len(text.encode("utf-16-le")) > 2 * most:
        name = name[:-1]
        text = verbatim(f"{name}…")
    return text


def kept_for_each_reader(most: int) -> Callable[[Callable[[_Thing], str]], Callable[[_Thing], str]]:
    """`lru_cache` for a function that words one thing, whose answer depends on who reads it."""

    def keeping(word: Callable[[_Thing], str]) -> Callable[[_Thing], str]:
        kept = lru_cache(most)(lambda thing, _: word(thing))
        return wraps(word)(lambda thing: kept(thing, _reader.get()))

    return keeping


@kept_for_each_reader(4096)
def number(value: float) -> str:
    """With the language's separators, and one decimal at most."""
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
