"""The demo's one server: two players, two channels, and word of each message that changes."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiohttp import web

from bot.demo.history import History
from bot.demo.standin.interactions import Interaction
from bot.demo.standin.players import Player
from bot.demo.standin.routes import Call
from bot.demo.standin.server import LocalDiscord
from bot.demo.standin.world import (
    BOT_ID,
    MANAGE_ROLES,
    MANAGE_SERVER,
    TEXT,
    Channel,
    Message,
    Role,
    Server,
)

# Older than Discord, so that no real server has it.
SERVER_ID = 52
# Kept databases hold these ids, so none may change.
_ADMIN, _ONE, _TWO, _SOLITAIRE, _NEWS, _CHAMPION, _REGULARS, _OWN_ROLE = range(
    1456074443980800004, 1456074443980800012
)
MOST_MESSAGES = 300  # in a channel

Listener = Callable[[Message, bool], None]
"""Is given a message that changed, and whether it is still there."""


class Room(LocalDiscord):
    def __init__(self, history: History) -> None:
        super().__init__(token=secrets.token_urlsafe(32))
        self.server = server = Server(SERVER_ID, "Card Room")
        server.channels += [
            Channel(TEXT, server, id=_SOLITAIRE, name="solitaire"),
            Channel(TEXT, server, id=_NEWS, name="announcements"),
        ]
        server.roles += [
            Role("Champion", position=1, id=_CHAMPION),
            Role("Regulars", position=2, id=_REGULARS),
            Role("Admin", MANAGE_SERVER | MANAGE_ROLES, 3, _ADMIN, {_ONE}),
            Role("Klondike", MANAGE_ROLES, 4, _OWN_ROLE, {BOT_ID}, managed=True),
        ]
        self.open_server(server)
        self.players = [
            Player(self, "Player One", server.channel, manager=True, user_id=_ONE),
            Player(self, "Player Two", server.channel, user_id=_TWO),
        ]
        for player, username in zip(self.players, ("one", "two"), strict=True):
            player.json["username"] = username
        history.load(self.channels)
        self.listeners: set[Listener] = {history.keep}
        self._published = {message.id: message.snapshot() for message in self.messages()}
        self._withheld: set[str] = set()  # ids of interactions

    def messages(self) -> list[Message]:
        return [each for channel in self.server.channels for each in channel.messages.values()]

    def choosable(self, kind: str) -> dict[str, Player | Channel | Role]:
        """The users, channels, roles or mentionables, by the name that a player types."""
        users = {f"@{player.name}": player for player in self.players}
        roles = {f"@{role.name}": role for role in self.server.roles}
        channels = {f"#{channel.name}": channel for channel in self.server.channels}
        if kind == "channel":
            return {**channels}
        return {**(users if kind != "role" else {}), **(roles if kind != "user" else {})}

    def remove(self, message: Message) -> None:
        message.channel.messages.pop(message.id, None)
        self._publish()

    @contextmanager
    def withholding(self, interaction: Interaction) -> Iterator[None]:
        """Hide the answers to this interaction from every tab until the block ends."""
        self._withheld.add(str(interaction.id))
        try:
            yield
        finally:
            self._withheld.remove(str(interaction.id))
            self._publish()

    async def respond(self, route: str, request: web.Request, call: Call) -> web.StreamResponse:
        response = await super().respond(route, request, call)
        self._publish()
        return response

    def _publish(self) -> None:
        for channel in self.server.channels:
            for oldest in list(channel.messages)[:-MOST_MESSAGES]:
                del channel.messages[oldest]
        present = {
            message.id: message
            for message in self.messages()
            if message.origin.get("interaction_metadata", {}).get("id") not in self._withheld
        }
        for gone in self._published.keys() - present.keys():
            self._tell(self._published.pop(gone), False)
        for message in present.values():
            before = self._published.get(message.id)
            if before is None or vars(before) != vars(message):
                self._published[message.id] = message.snapshot()
                self._tell(message, True)

    def _tell(self, message: Message, present: bool) -> None:
        for listener in self.listeners:
            listener(message, present)
