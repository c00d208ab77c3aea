"""All that the bot uses of discord.py beyond its documented interface.

Any release may change these, so pyproject.toml allows only the tested minor version. Before
raising it, run tests/bot/ui/core/test_library.py, which names each part, and tests/faults.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

Payload = dict[str, Any]

_COMMANDS = "/applications/{application_id}/commands"


class Components(discord.ui.View):
    """Components to send and nothing more. Taps are routed by id, so no view is ever stored."""

    def __init__(self, rows: Sequence[Sequence[Payload]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def to_components(self) -> list[Payload]:
        return [{"type": 1, "components": list(row)} for row in self._rows if row]

    def is_finished(self) -> bool:
        return True


class GatewayAdvice(NamedTuple):
    shards: int
    address: URL
    logins_left: int
    reset_minutes: int


def api_address() -> URL:
    return URL(Route.BASE)


def use_api(address: str) -> None:
    Route.BASE = address


def use_gateway(address: URL) -> None:
    """discord.py keeps to it only if the client has a shard count."""
    DiscordWebSocket.DEFAULT_GATEWAY = address


async def gateway_advice(client: discord.Client) -> GatewayAdvice:
    shards, address, logins = await client.http.get_bot_gateway()
    minutes = logins["reset_after"] // 60_000 + 1
    return GatewayAdvice(shards, URL(address), logins["remaining"], minutes)


async def try_gateway(client: discord.Client, address: URL) -> None:
    trial = await client.http.ws_connect(str(address.with_query(v=10)))
    await trial.close(code=1000)


async def registered_commands(client: discord.Client) -> list[Payload]:
    """As Discord has them. `fetch_commands` drops fields, and fails on an entry point."""
    route = Route("GET", _COMMANDS, application_id=client.application_id)
    found = await client.http.request(route, params={"with_localizations": "true"})
    return cast("list[Payload]", found)


async def overwrite_commands(tree: discord.app_commands.CommandTree, kept: list[Payload]) -> None:
    """`tree.sync`, with further commands that the tree can't hold."""
    translator, client = tree.translator, tree.client
    ours = [
        await each.get_translated_payload(tree, translator) if translator else each.to_dict(tree)
        for each in tree.get_commands()
    ]
    route = Route("PUT", _COMMANDS, application_id=client.application_id)
    await client.http.request(route, json=ours + kept)


def quiet_about_voice() -> None:
    """Call before making a client: the bot has no use for the voice libraries."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
