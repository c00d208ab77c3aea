"""The token, the developer portal's settings, and the logins left."""

import discord

from bot.cli.report import Fault
from bot.config import Settings
from bot.ui import connection
from bot.ui.core import library
from bot.ui.core.permissions import lacking, permission_names

_COMMANDS = "applications.commands"


async def log_in(client: discord.Client, settings: Settings) -> str:
    try:
        await client.login(settings.required_token())
    except discord.LoginFailure:
        raise Fault(connection.REJECTED) from None
    return f"Discord knows it as {client.user}, of application {client.application_id}."


async def check_endpoint(client: discord.Client) -> str:
    assert client.application is not None
    if client.application.interactions_endpoint_url:
        # The address is not shown, as its path may be a secret.
        raise Fault(
            "An Interactions Endpoint URL is set, so Discord sends every command and tap there "
            "and none to the bot. Clear it in the developer portal, under General Information."
        )
    return "No Interactions Endpoint URL is set, so commands and taps reach the bot."


async def check_install(client: discord.Client) -> str:
    app = client.application
    assert app is not None
    server, user = app.guild_integration_config, app.user_integration_config
    types = {"Guild Install": server, "User Install": user}
    changes = [f"tick {name}" for name, config in types.items() if config is None]
    # Otherwise the app has no Add App button that the default settings would apply to.
    uses_defaults = app.bot_public and not app.custom_install_url
    if uses_defaults and server:
        defaults = server.oauth2_install_params or app.install_params
        changes += _add_scopes("Guild Install", defaults, _COMMANDS, "bot")
        if missing := _missing(defaults.permissions if defaults else discord.Permissions.none()):
            changes.append(f"give Guild Install these permissions: {missing}")
    if uses_defaults and user:
        changes += _add_scopes("User Install", user.oauth2_install_params, _COMMANDS)
    mends = [f"Under Installation, {'; '.join(changes)}."] if changes else []
    if app.bot_require_code_grant:
        mends.append("Under Bot, turn off Requires OAuth2 Code Grant, or no invite link works.")
    if mends:
        raise Fault(" ".join(["Open the developer portal.", *mends]))
    if uses_defaults:
        return "Servers and users can install it, with the right scopes and permissions."
    return "Both install types are on. Add the bot with the link that `klondike run` prints."


async def check_logins(client: discord.Client, settings: Settings) -> str:
    advice = await library.gateway_advice(client)
    shards = settings.shards or advice.shards
    if advice.logins_left <= shards:
        raise Fault(
            f"Today's gateway logins are used up, so the bot can't start for {advice.reset_minutes}"
            " minutes. Find out from its log what keeps restarting it."
        )
    return f"{advice.logins_left} gateway logins are left today, and a start takes {shards}."


def _add_scopes(name: str, defaults: discord.AppInstallParams | None, *needed: str) -> list[str]:
    missing = [scope for scope in needed if defaults is None or scope not in defaults.scopes]
    return [f"give {name} the scope {scope}" for scope in missing]


def _missing(granted: discord.Permissions) -> str:
    if granted.administrator:
        return ""
    return permission_names(dict.fromkeys(lacking(granted) + lacking(granted, thread=True)))
