"""Remembering where results were posted, so that each is shared once in a server or a DM."""

from dataclasses import dataclass, field

from bot.play.locks import Locks
from bot.store import shares
from bot.store.database import Database


@dataclass(eq=False, repr=False)
class Shares:
    """The posts of one kind of result: dailies by their game's id, or puzzles by their set's."""

    _db: Database
    _tables: shares.Tables
    # By result. A screen holds it from looking for the last post until noting the new one.
    lock: Locks = field(default_factory=Locks, init=False)

    async def shared_at(self, result_id: int, place_id: int) -> tuple[int, int] | None:
        """Give the channel and the message where a result was last posted in a server or a DM."""
        return await shares.find(self._db.read, self._tables, result_id, place_id)

    async def note_shared(
        self, result_id: int, place_id: int, channel_id: int, message_id: int
    ) -> None:
        await shares.save(self._db, self._tables, result_id, place_id, (channel_id, message_id))
