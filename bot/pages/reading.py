"""An action's fields as text, which is how both screens send them and get them back."""

import re
from collections.abc import Callable, Hashable, Mapping
from datetime import date
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

from bot.pages.actions import Action
from bot.play.dailies.days import FIRST_DAILY

_Action = TypeVar("_Action", bound=Action)


def as_text(value: object) -> str:
    """Write a field's value so that `read_action` reads it back."""
    return "" if value is None else str(int(value) if type(value) is bool else value)


def read_action(kind: type[_Action], texts: Mapping[str, str]) -> _Action:
    """Build an action from its fields' texts. Raises ValueError if any is wrong or missing."""
    try:
        readers = _readers(cast("Hashable", kind))
        return kind(**{name: readers[name](text) for name, text in texts.items()})
    except (KeyError, TypeError) as error:
        raise ValueError(error) from None


@cache
def _readers(kind: Hashable) -> dict[str, Callable[[str], Any]]:
    return {name: _reader(hint) for name, hint in get_type_hints(kind, include_extras=True).items()}


def _reader(hint: Any) -> Callable[[str], Any]:
    if not get_args(hint):
        return {int: _number, bool: _flag, date: _day}.get(hint, hint)
    inner, extra = get_args(hint)
    read = _reader(inner)
    if get_origin(hint) is Annotated:  # with the values that are allowed
        return {as_text(value): read(as_text(value)) for value in extra}.__getitem__
    return lambda text: read(text) if text else None


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) >= 2**63:
        raise ValueError(text)
    return int(text)


def _flag(text: str) -> bool:
    return {"0": False, "1": True}[text]


def _day(text: str) -> date:
    day = date.fromisoformat(text)
    if not FIRST_DAILY <= day <= date(9000, 1, 1):
        raise ValueError(text)
    return day
