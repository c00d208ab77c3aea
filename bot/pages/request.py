"""What a handler is given, and what it may answer with."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from bot.facts.servers import Holder
from bot.pages.actions import Sharing
from bot.pages.page import Page
from bot.play.accounts.players import Caller
from bot.play.services import Services
from bot.words.saying import say

Handler: TypeAlias = Callable[[Any, Any], Awaitable[Any]]
"""Takes a request and an action. Returns a Page, or another action to carry out instead.

It may also return a Board or a race's Lineup, which each screen keeps up to date in its own way.
"""


class Declined(Exception):
    """A request was refused and nothing changed. The message is ready to be shown."""


class BadButton(Declined):
    def __init__(self) -> None:
        super().__init__(
            say("That button no longer works. Use `/solitaire play` to see your game.")
        )


@dataclass(frozen=True, slots=True)
class Request(ABC):
    """Who is asking. Each screen's subclass supplies the few things that need Discord."""

    services: Services
    who: Caller

    @abstractmethod
    def need_server(self) -> int:
        """Return the id of the player's server. Raises Declined where the bot is in none."""

    @abstractmethod
    async def need_public_channel(self) -> None:
        """Raise Declined unless something for everyone to see may be posted in the channel."""

    async def publish(self, action: Sharing, page: Page) -> Page:
        """Get a shared result into the channel, and return the answer for the player."""
        return page

    @property
    def roles(self) -> Collection[int]:
        """The ids of the player's roles in the server, where the screen knows them."""
        return ()

    @property
    def most_file_bytes(self) -> int:
        """The size of the largest file that this screen can send."""
        return 0

    async def take_back_roles(self, held: Iterable[Holder]) -> None:
        """Remove the winners' roles of a player who has erased their data."""
        raise NotImplementedError("Data is erased only in chat.")
