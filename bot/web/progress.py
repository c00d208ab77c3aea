"""How far a page has got with its numbered asks, so that each is done once, and in order.

A page sends a move before the last is answered, so it names a version that its own moves have
since passed. Such a move goes on from the newest of them. A change made elsewhere breaks the run,
and the game's own check of the version then turns the move down.
"""

import asyncio
from dataclasses import dataclass, field


@dataclass(slots=True)
class Progress:
    """One page's progress. It outlives a socket, and after a restart a receipt brings it back."""

    page: str  # the random name that the page gave itself
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered: int = 0
    _game_id: int = 0
    _own: range = range(0)  # the versions that this page saw or made, one after another

    def receipt(self) -> str:
        """Name the ask that is being answered, to be saved with its move."""
        return f"{self.answered} {self.page}"

    def restore(self, game_id: int, receipt: str, version: int) -> None:
        """Go on from a game's last receipt, if it is this page's and is news."""
        number, _, page = receipt.partition(" ")
        if page == self.page and number.isdecimal() and int(number) > self.answered:
            self.answered, self._game_id, self._own = int(number), game_id, range(version + 1)

    def version_for(self, game_id: int, named: int) -> int:
        return self._own[-1] if self._continues(game_id, named) else named

    def made(self, game_id: int, named: int, version: int) -> None:
        """Note that an ask which named one version has left the game at another."""
        first = self._own[0] if self._continues(game_id, named) else named
        self._game_id, self._own = game_id, range(first, version + 1)

    def ends_at(self, game_id: int, version: int) -> bool:
        return self._continues(game_id, version) and version == self._own[-1]

    def _continues(self, game_id: int, version: int) -> bool:
        return game_id == self._game_id and version in self._own
