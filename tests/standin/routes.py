"""The REST routes. Each takes a Call and returns JSON or None, or raises Refusal."""

import time
from typing import NamedTuple

from tests.standin import limits, world
from tests.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT
from tests.standin.limits import EPHEMERAL, LOADING, Refusal, require
from tests.standin.messages import Message

SEND, THINK, DEFER, UPDATE, CHOICES = 4, 5, 6, 7, 8
_ANSWERS = {
    COMMAND: (SEND, THINK),
    COMPONENT: (SEND, THINK, DEFER, UPDATE),
    AUTOCOMPLETE: (CHOICES,),
}
_NONCE_LIFE = 120

ROUTES = {}
"""Method, path and handler, under the names that `StandIn.calls` and `StandIn.fail` use."""


class Call(NamedTuple):
    discord: object
    path: dict
    query: dict
    body: object
    files: dict


def route(method, path):
    def register(handler):
        ROUTES[handler.__name__] = method, path, handler
        return handler

    return register


@route("GET", "/users/@me")
def login(call):
    return world.BOT


@route("GET", "/oauth2/applications/@me")
def application(call):
    return world.APPLICATION


@route("GET", "/gateway/bot")
def gateway_address(call):
    discord = call.discord
    left = discord.identifies_allowed - discord.gateway.identifies
    limit = {"total": 1000, "remaining": left, "reset_after": 3_600_000, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": limit}


@route("GET", "/applications/{application}/commands")
def get_commands(call):
    return call.discord.commands


@route("PUT", "/applications/{application}/commands")
def put_commands(call):
    limits.check_commands(call.body)
    ids = {"application_id": str(world.BOT_ID), "version": "1"}
    call.discord.commands = [c | ids | {"id": str(world.snowflake())} for c in call.body]
    return call.discord.commands


@route("POST", "/interactions/{id}/{token}/callback")
def callback(call):
    interaction = call.discord.interactions.get(call.path["token"])
    require(interaction and str(interaction.id) == call.path["id"], "no such one", 404, 10062)
    blamed = not (interaction.excused or interaction.expired)
    if interaction.answer is not None:
        raise Refusal(f"{interaction} was answered twice", 400, 40060, blamed)
    if interaction.expired or time.monotonic() - interaction.sent_at > limits.DEADLINE:
        raise Refusal(f"{interaction} was answered too late", 404, 10062, blamed)
    answer, body = call.body["type"], call.body.get("data") or {}
    require(answer in _ANSWERS[interaction.kind], f"{interaction} can't take answer type {answer}")
    message = interaction.message = _answer(interaction, answer, body, call.files)
    interaction.answered(answer)
    call.discord.timings[interaction.name].append(interaction.seconds)
    if answer in (SEND, UPDATE):
        interaction.show(message)
    if call.query.get("with_response") not in ("1", "true", "True"):
        return None
    about, resource = {"id": str(interaction.id), "type": interaction.kind}, {"type": answer}
    if message:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = message.loading
        about["response_message_ephemeral"] = message.ephemeral
    if answer in (SEND, THINK, UPDATE):
        resource["message"] = message.json()
    return {"interaction": about, "resource": resource}


def _answer(interaction, answer, body, files):
    if answer == CHOICES:
        limits.check_choices(body["choices"])
        interaction.choices = body["choices"]
        return None
    if answer == SEND:
        return _new_message(interaction.channel, body, files, interaction.origin())
    if answer == THINK:
        flags = body.get("flags", 0)
        require(not flags & ~EPHEMERAL, "flags: a deferral takes only the ephemeral one")
        message = Message(interaction.channel, flags | LOADING, interaction.origin())
        interaction.channel.messages[message.id] = message
        return message
    if answer == UPDATE:
        _kept(interaction.channel, interaction.clicked.id).write(body, files, edit=True)
    return interaction.clicked


@route("POST", "/webhooks/{application}/{token}")
def followup(call):
    interaction = _by_token(call)
    message = interaction.message
    if interaction.answer == THINK and message.loading:
        message.write(call.body, call.files)  # it keeps the deferral's ephemeral flag
    else:
        allowed = interaction.channel.has_bot or len(interaction.followups) < 5
        require(allowed, "follow-ups: a user's install allows 5", code=40094)
        message = _new_message(interaction.channel, call.body, call.files, interaction.origin())
        interaction.followups.append(message)
    interaction.show(message)
    return message.json()


@route("GET", "/webhooks/{application}/{token}/messages/{message}")
def get_reply(call):
    return _reply(call).json()


@route("PATCH", "/webhooks/{application}/{token}/messages/{message}")
def edit_reply(call):
    message = _reply(call)
    message.write(call.body, call.files, edit=True)
    _by_token(call).show(message)
    return message.json()


@route("DELETE", "/webhooks/{application}/{token}/messages/{message}")
def delete_reply(call):
    message = _reply(call)
    del message.channel.messages[message.id]


@route("GET", "/channels/{channel}")
def get_channel(call):
    return _channel(call).json()


@route("POST", "/channels/{channel}/messages")
def post(call):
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
        if nonce is not None:
            nonces[str(nonce)] = message, time.monotonic()
    # Only this answer carries the nonce: the history does not.
    return message.json() | ({} if nonce is None else {"nonce": nonce})


@route("GET", "/channels/{channel}/messages")
def history(call):
    channel, query = _channel(call), call.query
    limit = int(query.get("limit", 50))
    require(1 <= limit <= 100, "limit: 1 to 100")
    after, before = int(query.get("after", 0)), int(query.get("before", 2**64))
    found = [m for m in channel.messages.values() if after < m.id < before and not m.ephemeral]
    found = found[:limit] if "after" in query else found[-limit:]
    return [m.json() for m in reversed(found) if channel.bot_permissions & world.HISTORY]


@route("GET", "/channels/{channel}/messages/{message}")
def get_post(call):
    return _post(call).json()


@route("PATCH", "/channels/{channel}/messages/{message}")
def edit_post(call):
    message = _post(call)
    message.write(call.body, call.files, edit=True)
    return message.json()


@route("DELETE", "/channels/{channel}/messages/{message}")
def delete_post(call):
    message = _post(call)
    del message.channel.messages[message.id]


def _new_message(channel, body, files, origin=None):
    message = Message(channel, body.get("flags") or 0, origin)
    message.write(body, files)
    channel.messages[message.id] = message
    return message


def _by_token(call):
    interaction = call.discord.interactions.get(call.path["token"])
    if interaction is None or interaction.expired:
        raise Refusal("Invalid Webhook Token", 401, 50027, violation=False)
    if interaction.answer is None:
        raise Refusal(f"{interaction} has no answer yet", 404, 10015, not interaction.excused)
    return interaction


def _reply(call):
    interaction, wanted = _by_token(call), call.path["message"]
    for message in filter(None, (interaction.message, *interaction.followups)):
        if wanted in ("@original", str(message.id)):
            return _kept(message.channel, message.id)
    raise Refusal("that message is not this interaction's", 404, 10008)


def _kept(channel, message_id):
    if message_id not in channel.messages:
        raise Refusal("Unknown Message", 404, 10008, violation=False)
    return channel.messages[message_id]


def _channel(call):
    channel = call.discord.channels.get(int(call.path["channel"]))
    if channel is None:
        raise Refusal("Unknown Channel", 404, 10003, violation=False)
    if not (channel.has_bot and channel.bot_permissions & world.VIEW):
        raise Refusal("Missing Access", 403, 50001, violation=False)
    return channel


def _post(call):
    message = _kept(_channel(call), int(call.path["message"]))
    require(not message.ephemeral, "an ephemeral message is in no channel", 404, 10008)
    return message
