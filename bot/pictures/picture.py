"""A picture that is ready to be sent."""

from typing import NamedTuple


class Picture(NamedTuple):
    data: bytes
    name: str  # of the file
    alt: str
