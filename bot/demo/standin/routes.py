"""The REST routes. Each takes a Call and returns JSON or None, or raises Refusal."""

import time
import zlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.demo.standin import limits, world
from bot.demo.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT, Interaction
from bot.demo.standin.limits import EPHEMERAL, LOADING, Json, Refusal, Uploads, require
from bot.demo.standin.state import State
from bot.demo.standin.world import Channel, Message, Role, Server

SEND, THINK, DEFER, UPDATE, CHOICES, MODAL, LAUNCH = 4, 5, 6, 7, 8, 9, 12
_ANSWERS = {
    COMMAND: (SEND, THINK, MODAL, LAUNCH),
    COMPONENT: (SEND, THINK, DEFER, UPDATE, MODAL, LAUNCH),
    SUBMIT: (SEND, THINK, DEFER, UPDATE, LAUNCH),
    AUTOCOMPLETE: (CHOICES,),
}
_NONCE_LIFE = 120


class Call(NamedTuple):
    discord: State
    path: Mapping[str, str]
    query: Mapping[str, str]
    body: Any
    files: Uploads


Handler = Callable[[Call], object]
ROUTES: dict[str, tuple[str, str, Handler]] = {}
"""Method, path and handler, by the handler's name."""


def route(method: str, path: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES[handler.__name__] = method, path, handler
        return handler

    return register


@route("GET", "/users/@me")
def login(call: Call) -> Json:
    return world.BOT


@route("GET", "/oauth2/applications/@me")
def application(call: Call) -> Json:
    return world.APPLICATION


@route("GET", "/gateway/bot")
def gateway_address(call: Call) -> Json:
    discord = call.discord
    left = discord.identifies_allowed - discord.gateway.identifies
    limit = {"total": 1000, "remaining": left, "reset_after": 3_600_000, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": limit}


@route("GET", "/applications/{application}/commands")
def get_commands(call: Call) -> list[Json]:
    if call.query.get("with_localizations") in ("1", "true", "True"):
        return call.discord.commands
    return [
        {name: value for name, value in command.items() if not name.endswith("_localizations")}
        for command in call.discord.commands
    ]


@route("PUT", "/applications/{application}/commands")
def put_commands(call: Call) -> list[Json]:
    limits.check_commands(call.body)
    had, has = (
        any(command.get("type") == limits.ENTRY_POINT for command in commands)
        for commands in (call.discord.commands, call.body)
    )
    require(has or not had, "You cannot remove this app's Entry Point command", code=50240)
    call.discord.commands = [_registered(command) for command in call.body]
    return call.discord.commands


def _registered(command: Json) -> Json:
    """Add an id. As on Discord, a name keeps its id from one registration to the next."""
    command_id = command.get("id") or world.BOT_ID + zlib.crc32(command["name"].encode())
    return command | {"id": str(command_id), "application_id": str(world.BOT_ID), "version": "1"}


@route("POST", "/interactions/{id}/{token}/callback")
def callback(call: Call) -> Json | None:
    interaction = call.discord.interactions.get(call.path["token"])
    if interaction is None or str(interaction.id) != call.path["id"]:
        raise Refusal("no such one", 404, 10062)
    blamed = not (interaction.excused or interaction.expired)
    if interaction.answer is not None:
        raise Refusal(f"{interaction} was answered twice", 400, 40060, blamed)
    if interaction.expired or time.monotonic() - interaction.sent_at > limits.DEADLINE:
        raise Refusal(f"{interaction} was answered too late", 404, 10062, blamed)
    answer, body = call.body["type"], call.body.get("data") or {}
    require(answer in _ANSWERS[interaction.kind], f"{interaction} can't take answer type {answer}")
    message = interaction.message = _answer(interaction, answer, body, call.files)
    interaction.answered(answer)
    if message and answer in (SEND, UPDATE):
        interaction.show(message)
    if call.query.get("with_response") not in ("1", "true", "True"):
        return None
    about: Json = {"id": str(interaction.id), "type": interaction.kind}
    resource: Json = {"type": answer}
    if answer == LAUNCH:
        resource["activity_instance"] = {"id": str(interaction.id)}
    if message:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = message.loading
        about["response_message_ephemeral"] = message.ephemeral
    if message and answer in (SEND, THINK, UPDATE):
        resource["message"] = message.json()
    return {"interaction": about, "resource": resource}


def _answer(interaction: Interaction, answer: int, body: Json, files: Uploads) -> Message | None:
    if answer == CHOICES:
        limits.check_choices(body["choices"])
        interaction.choices = body["choices"]
        return None
    if answer == MODAL:
        limits.check_modal(body)
        interaction.modal = body
    if answer in (MODAL, LAUNCH):
        return None
    if answer == SEND:
        message = _new_message(interaction.channel, body, files, interaction.origin())
        message.replies_to = interaction.clicked
        return message
    if answer == THINK:
        flags = body.get("flags", 0)
        require(not flags & ~EPHEMERAL, "flags: a deferral takes only the ephemeral one")
        message = Message(interaction.channel, flags | LOADING, interaction.origin())
        interaction.channel.messages[message.id] = message
        return message
    if interaction.clicked is None:
        raise Refusal(f"{interaction} came from no message")
    if answer == UPDATE:
        _find_message(interaction.channel, interaction.clicked.id).write(body, files, edit=True)
    return interaction.clicked


@route("POST", "/webhooks/{application}/{token}")
def followup(call: Call) -> Json:
    interaction = _by_token(call)
    message = interaction.message
    if interaction.answer == THINK and message and message.loading:
        message.write(call.body, call.files)  # it keeps the deferral's ephemeral flag
    else:
        allowed = interaction.channel.has_bot or len(interaction.followups) < 5
        require(allowed, "follow-ups: a user's install allows 5", code=40094)
        message = _new_message(interaction.channel, call.body, call.files, interaction.origin())
        message.replies_to = interaction.message
        interaction.followups.append(message)
    interaction.show(message)
    return message.json()


@route("GET", "/webhooks/{application}/{token}/messages/{message}")
def get_reply(call: Call) -> Json:
    return _reply(call).json()


@route("PATCH", "/webhooks/{application}/{token}/messages/{message}")
def edit_reply(call: Call) -> Json:
    message = _reply(call)
    message.write(call.body, call.files, edit=True)
    _by_token(call).show(message)
    return message.json()


@route("DELETE", "/webhooks/{application}/{token}/messages/{message}")
def delete_reply(call: Call) -> None:
    message = _reply(call)
    del message.channel.messages[message.id]


@route("GET", "/channels/{channel}")
def get_channel(call: Call) -> Json:
    return _channel(call).json()


@route("POST", "/channels/{channel}/messages")
def post(call: Call) -> Json:
    channel, body = _channel(call), call.body
    needed = world.SEND_IN_THREADS if channel.parent else world.SEND
    needed |= (world.ATTACH if call.files else 0) | (world.EMBED if body.get("embeds") else 0)
    if needed & ~channel.bot_permissions:
        raise Refusal("Missing Permissions", 403, 50013, violation=False)
    require(not body.get("flags", 0) & EPHEMERAL, "flags: a channel post can't be ephemeral")
    nonce, nonces = body.get("nonce"), call.discord.nonces
    message, posted_at = nonces.get(str(nonce), (None, 0))
    if not (message and body.get("enforce_nonce") and time.monotonic() - posted_at < _NONCE_LIFE):
        message = _new_message(channel, body, call.files)
        channel.archived = False
        if nonce is not None:
            nonces[str(nonce)] = message, time.monotonic()
            _count_as_answer(call.discord, str(nonce), message)
    # Only this answer carries the nonce: the history does not.
    return message.json() | ({} if nonce is None else {"nonce": nonce})


@route("GET", "/channels/{channel}/messages")
def history(call: Call) -> list[Json]:
    channel, query = _channel(call), call.query
    limit = int(query.get("limit", 50))
    require(1 <= limit <= 100, "limit: 1 to 100")
    after, before = int(query.get("after", 0)), int(query.get("before", 2**64))
    found = [m for m in channel.messages.values() if after < m.id < before and not m.ephemeral]
    found = found[:limit] if "after" in query else found[-limit:]
    return [m.json() for m in reversed(found) if channel.bot_permissions & world.HISTORY]


@route("GET", "/channels/{channel}/messages/{message}")
def get_post(call: Call) -> Json:
    return _post(call).json()


@route("PATCH", "/channels/{channel}/messages/{message}")
def edit_post(call: Call) -> Json:
    message = _post(call)
    if message.channel.archived:
        raise Refusal("Thread is archived", 400, 50083, violation=False)
    if time.monotonic() - message.sent_at > limits.OLD_MESSAGE_SECONDS:
        _count_old_edit(message.channel)
    message.write(call.body, call.files, edit=True)
    return message.json()


def _count_old_edit(channel: Channel) -> None:
    now = time.monotonic()
    recent = [at for at in channel.old_edits if now - at < limits.OLD_EDITS_SECONDS]
    if len(recent) >= limits.OLD_EDITS:
        why = "Maximum number of edits to messages older than 1 hour reached"
        refusal = Refusal(why, 429, 30046, violation=False)
        refusal.retry_after = recent[0] + limits.OLD_EDITS_SECONDS - now
        raise refusal
    channel.old_edits = [*recent, now]


@route("DELETE", "/channels/{channel}/messages/{message}")
def delete_post(call: Call) -> None:
    message = _post(call)
    del message.channel.messages[message.id]


@route("GET", "/users/@me/guilds")
def list_servers(call: Call) -> list[Json]:
    limit, after = int(call.query.get("limit", 200)), int(call.query.get("after", 0))
    require(1 <= limit <= 200, "limit: 1 to 200")
    found = [server for server in call.discord.servers if server.has_bot and server.id > after]
    return [{"id": str(server.id), "name": "Card room"} for server in found[:limit]]


@route("GET", "/guilds/{server}")
def get_server(call: Call) -> Json:
    only_by_gateway = ("unavailable", "member_count", "joined_at", "members", "channels", "threads")
    whole = _server(call).json()
    return {name: value for name, value in whole.items() if name not in only_by_gateway}


@route("GET", "/guilds/{server}/members/{user}")
def get_member(call: Call) -> Json:
    server, user_id = _member(call)
    return server.member_json(call.discord.users.get(user_id) or world.user_json(user_id, "Member"))


@route("POST", "/guilds/{server}/roles")
def create_role(call: Call) -> Json:
    server, body = _server(call), call.body
    _need_to_manage_roles(server)
    require(len(body["name"]) <= 100, "name: at most 100 characters")
    permissions = int(body.get("permissions", world.EVERYONE))
    role = Role(body["name"], permissions, mentionable=body.get("mentionable", False))
    server.roles.append(role)
    created = {"guild_id": str(server.id), "role": role.json()}
    call.discord.gateway.dispatch(server, "GUILD_ROLE_CREATE", created)
    return role.json()


@route("PUT", "/guilds/{server}/members/{user}/roles/{role}")
def give_role(call: Call) -> None:
    _role(call).holders.add(int(call.path["user"]))


@route("DELETE", "/guilds/{server}/members/{user}/roles/{role}")
def take_role(call: Call) -> None:
    _role(call).holders.discard(int(call.path["user"]))


def _server(call: Call) -> Server:
    server_id = int(call.path["server"])
    server = next((s for s in call.discord.servers if s.id == server_id and s.has_bot), None)
    if server is None:
        raise Refusal("Unknown Guild", 404, 10004, violation=False)
    return server


def _member(call: Call) -> tuple[Server, int]:
    server, user_id = _server(call), int(call.path["user"])
    if user_id in server.left:
        raise Refusal("Unknown Member", 404, 10007, violation=False)
    return server, user_id


def _role(call: Call) -> Role:
    """The role, if the bot may give it: with Manage Roles, and from a higher role of its own."""
    server, _ = _member(call)
    role = next((role for role in server.roles if str(role.id) == call.path["role"]), None)
    if role is None:
        raise Refusal("Unknown Role", 404, 10011, violation=False)
    above = any(own.position > role.position for own in server.roles_of(world.BOT_ID))
    if role.managed or not above:
        raise Refusal("Missing Permissions", 403, 50013, violation=False)
    _need_to_manage_roles(server)
    return role


def _need_to_manage_roles(server: Server) -> None:
    if not server.granted(world.BOT_ID) & world.MANAGE_ROLES:
        raise Refusal("Missing Permissions", 403, 50013, violation=False)
    if server.wants_two_factor:
        raise Refusal("Two factor is required for this operation", 403, 60003, violation=False)


def _count_as_answer(discord: State, nonce: str, message: Message) -> None:
    """Count a post as an interaction's answer if its nonce is `<interaction>-<n>`."""
    wanted, marked, _ = nonce.partition("-")
    for interaction in reversed(discord.interactions.values()) if marked else ():
        if str(interaction.id) == wanted:
            interaction.followups.append(message)
            interaction.show(message)
            return


def _by_token(call: Call) -> Interaction:
    interaction = call.discord.interactions.get(call.path["token"])
    if interaction is None or interaction.expired:
        raise Refusal("Invalid Webhook Token", 401, 50027, violation=False)
    if interaction.answer is None:
        raise Refusal(f"{interaction} has no answer yet", 404, 10015, not interaction.excused)
    return interaction


def _reply(call: Call) -> Message:
    interaction, wanted = _by_token(call), call.path["message"]
    for message in filter(None, (interaction.message, *interaction.followups)):
        if wanted in ("@original", str(message.id)):
            return _find_message(message.channel, message.id)
    raise Refusal("that message is not this interaction's", 404, 10008)


def _channel(call: Call) -> Channel:
    channel = call.discord.channels.get(int(call.path["channel"]))
    if channel is None:
        raise Refusal("Unknown Channel", 404, 10003, violation=False)
    if not channel.open_to_bot:
        raise Refusal("Missing Access", 403, 50001, violation=False)
    return channel


def _post(call: Call) -> Message:
    message = _find_message(_channel(call), int(call.path["message"]))
    require(not message.ephemeral, "an ephemeral message is in no channel", 404, 10008)
    return message


def _new_message(
    channel: Channel, body: Json, files: Uploads, origin: Json | None = None
) -> Message:
    message = Message(channel, body.get("flags") or 0, origin)
    message.write(body, files)
    channel.messages[message.id] = message
    return message


def _find_message(channel: Channel, message_id: int) -> Message:
    if message_id not in channel.messages:
        raise Refusal("Unknown Message", 404, 10008, violation=False)
    return channel.messages[message_id]
