"""What a page sends. It is input like any other: each field is checked as it is read."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Self, TypeVar

_Choice = TypeVar("_Choice", bound=StrEnum)


class BadAsk(Exception):
    """Our own page would never send this."""


@dataclass(frozen=True, slots=True)
class Fields:
    _values: Mapping[str, object]

    @classmethod
    def read(cls, data: str | bytes) -> Self:
        try:
            return cls._of(json.loads(data))
        except (ValueError, RecursionError):
            raise BadAsk from None

    @classmethod
    def _of(cls, values: object) -> Self:
        if not isinstance(values, dict):
            raise BadAsk
        return cls(values)

    def __repr__(self) -> str:
        return "Fields(…)"  # they may hold a token

    def again(self) -> dict[str, str | int]:
        """The same ask, for a button that repeats it."""
        return {name: self._plain(name) for name in self._values if name.isascii()}

    def _plain(self, name: str) -> str | int:
        value = self._values[name]
        if isinstance(value, bool):
            return value
        return self.number(name) if isinstance(value, int) else self.text(name)

    def has(self, name: str) -> bool:
        return name in self._values

    def part(self, name: str) -> Self:
        return self._of(self._values.get(name))

    def text(self, name: str, default: str | None = None) -> str:
        value = self._values.get(name, default)
        if not isinstance(value, str):
            raise BadAsk
        return value.encode(errors="replace").decode()  # JSON allows half a character

    def number(self, name: str, below: int = 2**53, default: int | None = None) -> int:
        """A whole number from 0 up. A form gives its numbers as text."""
        value = self._values.get(name, default)
        if isinstance(value, str) and value.isascii() and value.isdecimal():
            value = int(value)
        if type(value) is not int or not 0 <= value < below:
            raise BadAsk
        return value

    def flag(self, name: str) -> bool:
        return self._values.get(name) in (True, "1")

    def choice(self, name: str, choices: type[_Choice]) -> _Choice:
        try:
            return choices(self.text(name))
        except ValueError:
            raise BadAsk from None
