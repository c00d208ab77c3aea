"""The words on a board and on a win. Like all words here, they come ready-made from the caller."""

from typing import NamedTuple


class Captions(NamedTuple):
    last_pass: str  # on a stock that can't be recycled again
    no_passes: str  # on its place, once it is spent
    waste: str  # over the two parts of the tray
    stock: str
    you_win: str
    all_home: str  # under a win that has no facts
