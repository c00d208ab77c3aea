"""All that the bot uses of discord.py beyond its documented interface.

Any release may change these, so pyproject.toml allows only the tested minor version. Before
raising it, run tests/bot/ui/core/test_library.py, which names each part, and tests/faults.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params
from yarl import URL

from bot.ui.core.forms import FormSender

Payload = dict[str, Any]

_COMMANDS = "/applications/{application_id}/commands"
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_ANSWERED = "answered"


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


async def respond(
    interaction: discord.Interaction,
    kind: discord.InteractionResponseType,
    message: dict[str, Any],
    *,
    wants_id: bool = False,
) -> int | None:
    """Answer an interaction as `response.send_message` or `edit_message` does, at half the cost.

    Those always have Discord send the whole message back, and parse it. Merely reading
    `interaction.response` also makes a reference cycle, which the garbage collector must then find.
    """
    parts = interaction_message_response_params(
        type=kind.value, previous_allowed_mentions=interaction.client.allowed_mentions, **message
    )
    session: Any = interaction._session
    if parts.multipart:
        session = FormSender(session, parts.multipart)
    answer = await async_context.get().request(
        Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token),
        session,
        payload=parts.payload,
        multipart=parts.multipart,
        files=parts.files,
        params={"with_response": "1"} if wants_id else None,
    )
    interaction.extras[_ANSWERED] = True
    return int(answer["interaction"]["response_message_id"]) if wants_id else None


def is_answered(interaction: discord.Interaction) -> bool:
    """Tell whether an interaction has had its first answer, from `respond` or from discord.py."""
    return _ANSWERED in interaction.extras or interaction.response.is_done()


def api_address() -> URL:
    return URL(Route.BASE)


def use_api(address: str) -> None:
    Route.BASE = address


def use_connector(client: discord.Client, connector: aiohttp.BaseConnector) -> None:
    """Make every call, answer and gateway connection with this. Call it before logging in."""
    client.http.connector = connector


def use_gateway(address: URL) -> None:
    """Set the gateway's address. discord.py keeps to it only if the client has a shard count."""
    DiscordWebSocket.DEFAULT_GATEWAY = address


async def gateway_advice(client: discord.Client) -> GatewayAdvice:
    shards, address, logins = await client.http.get_bot_gateway()
    minutes = logins["reset_after"] // 60_000 + 1
    return GatewayAdvice(shards, URL(address), logins["remaining"], minutes)


async def try_gateway(client: discord.Client, address: URL) -> None:
    trial = await client.http.ws_connect(str(address.with_query(v=10)))
    await trial.close(code=1000)


async def registered_commands(client: discord.Client) -> list[Payload]:
    """Fetch the commands whole. `fetch_commands` drops fields, and fails on an entry point."""
    route = Route("GET", _COMMANDS, application_id=client.application_id)
    found = await client.http.request(route, params={"with_localizations": "true"})
    return cast("list[Payload]", found)


async def command_payloads(tree: discord.app_commands.CommandTree) -> list[Payload]:
    """Describe the tree's commands as `tree.sync` would send them."""
    translator = tree.translator
    return [
        await each.get_translated_payload(tree, translator) if translator else each.to_dict(tree)
        for each in tree.get_commands()
    ]


async def overwrite_commands(
    tree: discord.app_commands.CommandTree, kept: list[Payload]
) -> list[Payload]:
    """Do what `tree.sync` does, with further commands that the tree can't hold."""
    ours, client = await command_payloads(tree), tree.client
    route = Route("PUT", _COMMANDS, application_id=client.application_id)
    return cast("list[Payload]", await client.http.request(route, json=ours + kept))


def cache_role(role: discord.Role) -> None:
    """Add a new role to its server now. discord.py waits for the gateway, which may lag."""
    role.guild._add_role(role)


def quiet_about_voice() -> None:
    """Silence the warning about missing voice libraries. Call this before making a client."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
