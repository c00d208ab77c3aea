"""The stand-in must refuse what Discord refuses, or the tests that lean on it show nothing."""

import asyncio
import json
import time

import aiohttp
import pytest

from bot.demo.standin import interactions, limits, world
from tests.standin import StandIn, Unanswered

COMMAND = {"name": "go", "description": "Go", "contexts": [0, 1, 2], "integration_types": [0, 1]}


def button(custom_id="a", label="A", **more):
    return {"type": 2, "style": 1, "custom_id": custom_id, "label": label} | more


def select(count=1, **more):
    options = [{"label": f"Option {n}", "value": str(n)} | more for n in range(count)]
    return {"type": 3, "custom_id": "s", "options": options}


def rows(*contents):
    return {"components": [{"type": 1, "components": row} for row in contents]}


def choices(count, name="n"):
    return [{"name": name, "value": str(n)} for n in range(count)]


def option(name="o", **more):
    return {"type": 3, "name": name, "description": "d"} | more


class Client:
    """A bot with no manners."""

    def __init__(self, discord, session):
        self.discord, self.session = discord, session

    async def call(self, method, path, body=None, files=()):
        data = json.dumps(body) if body is not None else None
        if files:
            data = aiohttp.FormData({"payload_json": data}, quote_fields=False)
            for n, content in enumerate(files):
                data.add_field(f"files[{n}]", content, filename=f"{n}.png")
        async with self.session.request(method, self.discord.api_url + path, data=data) as reply:
            return reply.status, await reply.json(content_type=None)

    async def answer(self, interaction, kind=4, files=(), **data):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback?with_response=1"
        return await self.call("POST", path, {"type": kind, "data": data}, files)

    async def webhook(self, method, interaction, path="", **body):
        return await self.call(method, f"/webhooks/1/{interaction.token}{path}", body)

    async def post(self, channel, files=(), **body):
        return await self.call("POST", f"/channels/{channel.id}/messages", body, files)

    async def gateway(self, op, **data):
        socket = await self.session.ws_connect(self.discord.gateway_url)
        assert (await socket.receive_json())["op"] == 10
        await socket.send_json({"op": op, "d": {"token": self.discord.token, "intents": 1} | data})
        return socket


@pytest.fixture
async def discord():
    async with StandIn(servers=2) as standin:
        standin.commands = [COMMAND | {"id": "1", "options": [option()]}]
        yield standin


@pytest.fixture
async def client(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:
        yield Client(discord, session)


@pytest.mark.parametrize(
    ("cause", "most", "message"),
    [
        ("content", 2000, lambda n: {"content": "x" * n}),
        ("embeds", 10, lambda n: {"embeds": [{"title": "x"}] * n}),
        ("embed title", 256, lambda n: {"embeds": [{"title": "x" * n}]}),
        ("embed description", 4096, lambda n: {"embeds": [{"description": "x" * n}]}),
        ("field value", 1024, lambda n: {"embeds": [{"fields": [{"value": "x" * n}]}]}),
        ("in all", 3000, lambda n: {"embeds": [{"description": "x" * n}] * 2}),
        ("rows", 5, lambda n: rows(*([button(str(i))] for i in range(n)))),
        ("row", 5, lambda n: rows([button(str(i)) for i in range(n)])),
        ("button label", 80, lambda n: rows([button(label="x" * n)])),
        ("custom_id: length", 100, lambda n: rows([button("x" * n)])),
        ("custom_id: repeated", 1, lambda n: rows(*[[button(disabled=True)]] * n)),
        ("select options", 25, lambda n: rows([select(n)])),
        ("select options", 0, lambda n: rows([select(1 - n)])),
        ("option label", 100, lambda n: rows([select(label="x" * n)])),
        ("option value: repeated", 1, lambda n: rows([select(n, value="v")])),
        ("row of its own", 0, lambda n: rows([select(), *[button()] * n])),
        ("emoji", 0, lambda n: rows([button(emoji={"name": ["♠\ufe0f", "→"][n]})])),
        ("empty", 0, lambda n: {"content": "x "[n]}),
        (
            "alt",
            1024,
            lambda n: {"files": [b"x"], "attachments": [{"id": 0, "description": "x" * n}]},
        ),
        ("files", 10, lambda n: {"files": [b"x"] * n}),
        ("too large", limits.FILE_SIZE, lambda n: {"files": [bytes(n)]}),
        ("is empty", 0, lambda n: {"files": [bytes(1 - n)]}),
    ],
)
@pytest.mark.filterwarnings("ignore:Sending a large body")
async def test_a_message_passes_at_a_limit_and_not_beyond(discord, client, cause, most, message):
    player = discord.player()
    assert (await client.answer(player.slash("go"), **message(most)))[0] == 200
    assert discord.violations == []
    assert (await client.answer(player.slash("go"), **message(most + 1)))[0] in (400, 413)
    (violation,) = discord.violations
    assert cause in violation
    assert len(player.channel.messages) == 1


@pytest.mark.parametrize(
    ("cause", "change"),
    [
        ("command name", {"name": "Go"}),
        ("command name", {"name": "g" * 33}),
        ("description", {"description": "d" * 101}),
        ("options of go", {"options": [option(f"o{n}") for n in range(26)]}),
        ("required options come first", {"options": [option(), option("p", required=True)]}),
        ("choices", {"options": [option(choices=choices(26))]}),
        ("8000", {"options": [option(n, choices=choices(25, "n" * 100)) for n in "abcd"]}),
    ],
)
async def test_a_command_tree_is_checked(discord, client, cause, change):
    assert (await client.call("PUT", "/applications/1/commands", [COMMAND]))[0] == 200
    assert (await client.call("PUT", "/applications/1/commands", [COMMAND | change]))[0] == 400
    (violation,) = discord.violations
    assert cause in violation


async def test_autocomplete_takes_25_choices(discord, client):
    asked = discord.player().autocomplete("go", "o", "7")
    assert (await client.answer(asked, 8, choices=choices(26)))[0] == 400
    assert (await client.answer(asked, 8, choices=choices(25)))[0] == 200
    assert len((await asked).choices) == 25


async def test_an_interaction_takes_one_answer_of_a_fitting_type(discord, client):
    command = discord.player().slash("go")
    assert (await client.webhook("POST", command, content="early"))[1]["code"] == 10015
    assert (await client.answer(command, 7, content="edit"))[0] == 400
    assert (await client.answer(command, content="one"))[0] == 200
    assert (await client.answer(command, content="two"))[1]["code"] == 40060
    assert len(discord.violations) == 3
    assert discord.timings == {"go": [command.seconds]}
    assert discord.calls == {"callback": 3, "followup": 1}


async def test_a_late_answer_is_refused(discord, client):
    command = discord.player().slash("go")
    command.sent_at -= 3
    assert (await client.answer(command, content="late"))[1]["code"] == 10062
    assert "too late" in discord.violations[0]


async def test_silence_is_noticed(discord, monkeypatch):
    monkeypatch.setattr(interactions, "DEADLINE", 0.01)
    command = discord.player().slash("go")
    with pytest.raises(Unanswered):
        await command
    assert discord.unanswered == [command]


async def test_an_edit_changes_the_message_and_drops_unlisted_files(discord, client):
    player = discord.player()
    command = player.slash("go")
    await client.answer(
        command, files=[b"\r\nold\r\n"], content="1", **rows([button()], [select()])
    )
    message = await command.shown()
    before = message.snapshot()
    await client.answer(player.click(message, "A"), 7, content="2")
    assert (message.content, message.labels, message.files) == ("2", ["A"], before.files)
    listed = [{"id": 0, "description": "alt"}]
    await client.answer(player.select(message, "Option 0"), 7, [b"new"], attachments=listed)
    assert [(file.content, file.alt_text) for file in message.files] == [(b"new", "alt")]
    assert (before.content, before.files[0].content) == ("1", b"\r\nold\r\n")


async def test_a_deferred_answer_is_edited_and_deleted_by_webhook(discord, client):
    command = discord.player().slash("go")
    await client.answer(command, 5, flags=limits.EPHEMERAL)
    assert command.message.loading
    await client.webhook("PATCH", command, "/messages/@original", content="done")
    message = await command.shown()
    assert (message.content, message.ephemeral, message.loading) == ("done", True, False)
    assert (await client.webhook("DELETE", command, "/messages/@original"))[0] == 204
    assert (await client.webhook("GET", command, "/messages/@original"))[1]["code"] == 10008
    command.expired = True
    assert (await client.webhook("POST", command, content="x"))[1]["code"] == 50027


async def test_a_user_install_allows_five_follow_ups_and_no_post(discord, client):
    channel = discord.add_server(has_bot=False).channel
    command = discord.player(channel=channel).slash("go")
    await client.answer(command, content="x")
    statuses = [(await client.webhook("POST", command, content="x"))[0] for _ in range(6)]
    assert statuses == [200] * 5 + [400]
    assert (await client.post(channel, content="x"))[1]["code"] == 50001


async def test_a_post_needs_its_permissions(discord, client):
    channel = discord.servers[0].channel
    discord.deny(channel, world.ATTACH)
    assert (await client.post(channel, [b"x"]))[1]["code"] == 50013
    assert (await client.post(channel, content="x"))[0] == 200


async def test_a_post_whose_answer_was_lost_is_made_once_by_its_nonce(discord, client):
    channel = discord.servers[0].channel
    discord.fail("post", 502, applied=True)
    first = {"content": "first", "nonce": "n", "enforce_nonce": True}
    assert (await client.post(channel, **first))[0] == 502
    assert (await client.post(channel, **first))[0] == 200
    await client.post(channel, content="second", nonce="n")
    _, history = await client.call("GET", f"/channels/{channel.id}/messages")
    assert [message["content"] for message in history] == ["second", "first"]


async def test_faults_come_in_order_and_are_no_violations(discord, client):
    discord.fail("login", 429, times=2, retry_after=1.5)
    discord.fail("login", 403, 50013)
    replies = [await client.call("GET", "/users/@me") for _ in range(4)]
    assert [status for status, _ in replies] == [429, 429, 403, 200]
    assert (replies[0][1]["retry_after"], replies[2][1]["code"]) == (1.5, 50013)
    assert discord.violations == []


async def test_an_unknown_route_is_a_violation(discord, client):
    assert (await client.call("GET", "/guilds/1/members"))[0] == 404
    assert "/guilds/1/members" in discord.violations[0]


async def test_a_wrong_token_and_a_privileged_intent_are_refused(discord, client):
    assert (await (await client.gateway(2, token="wrong")).receive()).data == 4004
    assert (await (await client.gateway(2, intents=1 << 15)).receive()).data == 4014
    discord.token = "reset"
    assert (await client.call("GET", "/users/@me"))[0] == 401


async def test_a_shard_gets_its_own_servers_and_what_it_missed_on_resuming(discord, client):
    server = discord.servers[1]
    socket = await client.gateway(2, shard=[(server.id >> 22) % 2, 2])
    ready, joined = await socket.receive_json(), await socket.receive_json()
    assert (
        [guild["id"] for guild in ready["d"]["guilds"]] == [joined["d"]["id"]] == [str(server.id)]
    )
    discord.gateway.reconnect()
    assert (await socket.receive_json())["op"] == 7
    await socket.close(code=4000)
    discord.player(channel=discord.servers[0].channel).slash("go")
    missed = discord.player(channel=server.thread).slash("go")
    socket = await client.gateway(6, session_id=ready["d"]["session_id"], seq=joined["s"])
    assert (await socket.receive_json())["d"]["id"] == str(missed.id)
    assert (await socket.receive_json())["t"] == "RESUMED"
    await socket.send_json({"op": 1, "d": 4})
    assert (await asyncio.wait_for(socket.receive_json(), 5))["op"] == 11


def test_an_id_holds_the_real_time():
    before = int(time.time())
    assert before <= ((world.snowflake() >> 22) + world.EPOCH_MS) / 1000 <= time.time()


async def test_a_modal_is_checked_and_can_be_sent(discord, client):
    ann = discord.player("Ann")
    field = {"type": 18, "label": "Name", "component": {"type": 4, "custom_id": "name"}}
    modal = {"custom_id": "m", "title": "x" * 45, "components": [field]}
    opener = ann.slash("go")
    assert (await client.answer(opener, 9, **modal | {"title": "x" * 46}))[0] == 400
    assert (await client.answer(opener, 9, **modal))[0] == 200
    sent = ann.submit(opener, {"name": "Cup"})
    assert (await client.answer(sent, 9, **modal))[0] == 400
    assert (await client.answer(sent, content="Done"))[0] == 200


async def test_a_role_is_given_only_from_above_and_to_a_member(discord, client):
    server, ann = discord.servers[0], discord.player("Ann")
    prize = discord.add_role(server, "Prize", position=2)
    path = f"/guilds/{server.id}/members/{ann.id}/roles/{prize.id}"
    own = discord.add_role(server, "Bot", permissions=world.MANAGE_ROLES, holders={world.BOT_ID})
    assert (await client.call("PUT", path))[1]["code"] == 50013
    own.position = 3
    assert (await client.call("PUT", path))[0] == 204 and prize.holders == {ann.id}
    server.left.add(ann.id)
    assert (await client.call("DELETE", path))[1]["code"] == 10007
