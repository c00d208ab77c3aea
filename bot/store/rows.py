"""Filling a dataclass from a row, by the names of its fields."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from datetime import date
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args

T = TypeVar("T")


def from_row(record: Callable[..., T], row: Mapping[str, Any], **ready: object) -> T:
    """Convert each column to its field's type, which checks it. Fields in `ready` need none."""
    read = {name: convert(row[name]) for name, convert in _converters(record) if name not in ready}
    return record(**read, **ready)


@cache
def _converters(record: Any) -> list[tuple[str, Callable[[Any], object]]]:
    return [(field.name, _converter(field.type)) for field in fields(record)]


def _converter(kind: Any) -> Callable[[Any], object]:
    if isinstance(kind, UnionType):  # `X | None`
        convert = _converter(get_args(kind)[0])
        return lambda value: None if value is None else convert(value)
    return date.fromisoformat if kind is date else kind
