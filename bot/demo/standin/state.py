"""All that the stand-in holds, which its routes and its players read and change."""

import logging
import time
from collections import OrderedDict

from bot.demo.standin import limits
from bot.demo.standin.gateway import Gateway
from bot.demo.standin.interactions import Interaction
from bot.demo.standin.limits import Json
from bot.demo.standin.world import Channel, Message, Server

_log = logging.getLogger(__name__)


class State:
    gateway_url: str  # set once the server listens

    def __init__(self, token: str, shards: int = 1) -> None:
        self.token, self.shards, self.identifies_allowed = token, shards, 1000
        self.commands: list[Json] = []
        self.servers: list[Server] = []
        self.channels: dict[int, Channel] = {}
        self.users: dict[int, Json] = {}
        self.nonces: dict[str, tuple[Message, float]] = {}
        self.interactions = OrderedDict[str, Interaction]()  # by token, while that lives
        self.gateway = Gateway(self)

    def open_server(self, server: Server) -> None:
        self.servers.append(server)
        self.channels |= {channel.id: channel for channel in server.channels}
        if server.has_bot:
            self.gateway.dispatch(server, "GUILD_CREATE", server.json())

    def send_interaction(self, interaction: Interaction, payload: Json) -> None:
        self.interactions[interaction.token] = interaction
        while next(iter(self.interactions.values())).sent_at < time.monotonic() - limits.TOKEN_LIFE:
            self.interactions.popitem(last=False)
        self.gateway.dispatch(interaction.channel.server, "INTERACTION_CREATE", payload)

    def on_violation(self, what: str) -> None:
        """Report that the bot sent what a correct one never would."""
        _log.warning("Discord would refuse this. %s", what)

    def on_settled(self, interaction: Interaction) -> None:
        """Called when an interaction gets its first answer, or meets the deadline with none."""
