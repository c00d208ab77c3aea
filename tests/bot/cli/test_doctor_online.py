"""`klondike doctor --online` against the stand-in, with each fault in turn."""

import copy
import signal
import sys
from base64 import b64encode
from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest
from aiohttp import web
from discord.http import Route

from bot.cli import doctor as offline
from bot.cli.online import checks, commands
from bot.cli.report import Report
from bot.config import Settings
from bot.demo.standin import routes, world
from bot.demo.standin.limits import Refusal
from bot.web.server import APPLICATION_HEADER
from tests.ports import free_port
from tests.standin import BotProcess, StandIn
from tests.standin.server import TOKEN

SAMPLES = 5
_made = {}  # what takes a second to make, and is the same in every test


def as_discord_keeps(node):
    """Discord leaves out what is empty, and sends permissions as text."""
    if isinstance(node, list):
        return [*map(as_discord_keeps, node)]
    if not isinstance(node, dict):
        return node
    return {
        name: str(value) if name == "default_member_permissions" else as_discord_keeps(value)
        for name, value in node.items()
        if value is not False and value not in (None, [], {})
    }


@pytest.fixture
async def discord(monkeypatch):
    """A Discord on which the bot has run once, and everything is as it should be."""
    monkeypatch.setattr(Route, "BASE", Route.BASE)  # to be put back afterwards
    monkeypatch.setattr(world, "APPLICATION", copy.deepcopy(world.APPLICATION))
    if "samples" not in _made:
        async with checks._scratch_services(Settings()) as services:
            _made["commands"] = await commands._of_this_release(services)
            _made["samples"] = await checks.make_samples(services)

    async def made(name):
        return _made[name]

    @asynccontextmanager
    async def no_services(_):
        yield None

    monkeypatch.setattr(checks, "_scratch_services", no_services)
    monkeypatch.setattr(checks, "make_samples", lambda _: made("samples"))
    monkeypatch.setattr(commands, "_of_this_release", lambda _: made("commands"))
    async with StandIn() as discord:
        discord.commands = [*map(routes._registered, as_discord_keeps(_made["commands"]))]
        yield discord
    assert not discord.violations
    assert discord.calls["gateway"] == discord.calls["put_commands"] == 0


@pytest.fixture
def doctor(discord, capsys):
    async def run(channel=None, **changes):
        settings = replace(Settings(TOKEN, api_url=discord.api_url), **changes)
        report = run.report = Report(settings)
        await checks.check_online(settings, channel and channel.id, report)
        text = capsys.readouterr().out
        faults = [line for line in text.splitlines() if line.startswith("FAULT")]
        assert bool(faults) == bool(report.failed)
        return SimpleNamespace(text=text, faults=faults)

    return run


def only_fault(run, name):
    (fault,) = run.faults
    assert fault.split()[1] == name
    return fault


async def test_the_samples_are_full_cannot_be_tapped_and_are_deleted(discord, doctor, monkeypatch):
    channel, posted, real = discord.servers[0].channel, [], routes._new_message
    monkeypatch.setattr(routes, "_new_message", lambda *a: posted.append(real(*a)) or posted[-1])
    discord.enable_activities()
    run = await doctor(channel)
    assert {line.split()[0] for line in run.text.splitlines()} == {"ok"}
    board, replay, podium, longest, translated = posted
    assert len(board.rows) == 4 and any(control["type"] == 3 for control in board.controls)
    pictures = [one.files[0].name.split("-")[0] for one in (board, replay, podium)]
    assert pictures == ["board", "replay", "podium"]
    assert len(longest.content) > 1500
    assert translated.controls[2]["label"] != board.controls[2]["label"]
    assert all(control["disabled"] for message in posted for control in message.controls)
    assert not channel.messages


async def test_a_rejected_token_ends_the_checks(discord, doctor):
    discord.token = "another"
    assert "Reset Token" in only_fault(await doctor(discord.servers[0].channel), "token")
    assert discord.calls == {"login": 1}


async def test_an_endpoint_is_found_and_not_shown(doctor):
    world.APPLICATION["interactions_endpoint_url"] = "https://example.org/hook/s3cret"
    run = await doctor()
    assert "General Information" in only_fault(run, "endpoint") and "s3cret" not in run.text


def defaults(app, kind):
    return app["integration_types_config"][kind]["oauth2_install_params"]


@pytest.mark.parametrize(
    ("spoil", "mend"),
    [
        (lambda app: app["integration_types_config"].pop("0"), "tick Guild Install."),
        (lambda app: app["integration_types_config"].pop("1"), "tick User Install."),
        (lambda app: defaults(app, "0")["scopes"].remove("bot"), "Guild Install the scope bot."),
        (lambda app: defaults(app, "1")["scopes"].clear(), "User Install the scope applications"),
        (
            lambda app: defaults(app, "0").update(permissions=str(world.VIEW | world.SEND)),
            ": Embed Links, Attach Files, Send Messages in Threads.",
        ),
        (lambda app: app["integration_types_config"]["0"].clear(), "the scope bot; give"),
        (lambda app: app.update(bot_require_code_grant=True), "turn off Requires OAuth2"),
    ],
)
async def test_a_wrong_install_setting_comes_with_its_mend(doctor, spoil, mend):
    spoil(world.APPLICATION)
    assert mend in only_fault(await doctor(), "install")


@pytest.mark.parametrize(
    "change",
    [
        lambda app: defaults(app, "0").update(permissions="8"),
        lambda app: app.update(bot_public=False, integration_types_config={"0": {}, "1": {}}),
        lambda app: app.update(
            install_params=app["integration_types_config"]["0"].pop("oauth2_install_params")
        ),
    ],
    ids=["administrator", "private", "older field"],
)
async def test_other_install_settings_that_work_pass(doctor, change):
    change(world.APPLICATION)
    assert not (await doctor()).faults


@pytest.mark.parametrize(
    ("spoil", "mend"),
    [
        (lambda known: known.clear(), "not registered yet. Run the bot"),
        (lambda known: known[0]["options"].pop(0), "Missing: /solitaire play. Restart"),
        (lambda known: known[0]["options"][1]["options"].pop(), "Different: /solitaire new."),
        (lambda known: known[0].update(integration_types=[0]), "Different: /solitaire."),
        (lambda known: known[1].pop("default_member_permissions"), "Different: /solitaire-admin."),
        (lambda known: known[0].pop("description_localizations"), "Different: /solitaire."),
        (lambda known: known.append({"name": "old", "type": 1}), "Not in this release: /old."),
    ],
)
async def test_other_commands_are_named_and_left_alone(discord, doctor, spoil, mend):
    spoil(discord.commands)
    assert mend in only_fault(await doctor(), "commands")


async def test_used_up_logins_are_found(discord, doctor):
    discord.identifies_allowed = 4
    assert "4 gateway logins are left" in (await doctor()).text
    assert "61 minutes" in only_fault(await doctor(shards=4), "logins")


@pytest.mark.parametrize(
    ("where", "denied", "mend"),
    [
        ("channel", world.VIEW, "give it View Channel"),
        ("channel", world.SEND, "in #cards: Send Messages."),
        ("channel", world.EMBED | world.ATTACH, "in #cards: Embed Links, Attach Files."),
        ("thread", world.SEND_IN_THREADS, "in #cards: Send Messages in Threads."),
        ("thread", world.ATTACH, "in #cards: Attach Files."),
    ],
)
async def test_a_missing_permission_is_named(discord, doctor, where, denied, mend):
    server = discord.servers[0]
    discord.deny(server.channel, denied)
    assert mend in only_fault(await doctor(getattr(server, where)), "channel")
    assert discord.calls["post"] == 0


async def test_a_thread_needs_neither_send_messages_nor_history(discord, doctor):
    server = discord.servers[0]
    discord.deny(server.channel, world.SEND | world.HISTORY)
    run = await doctor(server.thread)
    assert not run.faults and "Give it Read Message History" in run.text
    assert (discord.calls["post"], server.thread.messages) == (SAMPLES, {})


async def test_the_bots_roles_count(discord, doctor):
    server = discord.servers[0]
    discord.deny(server.channel, world.ATTACH)
    discord.add_role(server, "Administrator", permissions=8, holders={world.BOT_ID})
    assert "ok    channel" in (await doctor(server.channel)).text


async def test_a_place_that_takes_no_post_is_explained(discord, doctor):
    server = discord.servers[0]
    forum, locked = world.Channel(15, server), server.thread
    discord.channels[forum.id] = forum
    data = locked.json()
    data["thread_metadata"]["locked"] = True
    locked.json = lambda: data
    for place, mend in (
        (server, "no channel with that id"),
        (discord.private_thread(server.channel), "mention the bot"),
        (discord.dm(discord.player()), "direct message"),
        (forum, "Give a text channel or a thread"),
        (locked, "Unlock it"),
    ):
        assert mend in only_fault(await doctor(place), "channel")


async def test_limited_uploads_are_found(discord, doctor):
    server = discord.servers[0]
    server.uploads_limited = True
    run = await doctor(server.channel)
    assert len(run.faults) == 4 and all("limited uploads" in fault for fault in run.faults)
    assert not server.channel.messages


async def test_a_refused_sample_fails_and_the_rest_are_deleted(discord, doctor):
    channel = discord.servers[0].channel
    discord.fail("post", 400, 50035)
    assert "50035" in only_fault(await doctor(channel), "board")
    assert (discord.calls["delete_post"], channel.messages) == (SAMPLES - 1, {})


async def test_a_sample_whose_answer_was_lost_is_deleted(discord, doctor):
    channel = discord.servers[0].channel
    discord.fail("post", 503, applied=True)
    assert "Try again later" in only_fault(await doctor(channel), "board")
    assert (discord.calls["delete_post"], channel.messages) == (SAMPLES, {})


async def test_a_sample_that_stays_is_reported(discord, doctor):
    channel = discord.servers[0].channel
    discord.fail("delete_post", 503)
    assert "1 of the samples" in only_fault(await doctor(channel), "clean-up")
    assert len(channel.messages) == 1


async def test_ctrl_c_deletes_even_the_sample_that_is_on_its_way(discord, doctor, monkeypatch):
    channel, respond = discord.servers[0].channel, discord.respond

    async def interrupted(route, *request):
        if route == "post" and channel.messages:
            signal.raise_signal(signal.SIGINT)
            await discord.until(lambda: doctor.report.failed)
        return await respond(route, *request)

    monkeypatch.setattr(discord, "respond", interrupted)
    assert "interrupted" in only_fault(await doctor(channel), "stopped")
    assert (discord.calls["post"], channel.messages) == (2, {})


@pytest.mark.parametrize("route", ["login", "post"])
async def test_a_call_with_no_answer_is_given_up(discord, doctor, monkeypatch, route):
    monkeypatch.setattr(checks, "CALL_SECONDS", 1)
    channel = discord.servers[0].channel
    discord.delay(route, 3600)
    fault = (await doctor(channel)).faults[0]
    assert "no answer in time" in fault and not channel.messages


async def test_a_ban_and_a_dead_address_are_explained(discord, doctor):
    dead = f"http://127.0.0.1:{free_port()}"
    assert "Can't reach Discord" in only_fault(await doctor(api_url=dead), "token")
    run = await doctor(api_url=discord.api_url.replace("http", "https"), proxy=dead)
    assert f"through the proxy {dead}" in only_fault(run, "token")
    assert not discord.calls
    discord.ban(60)
    assert "turning this machine away" in only_fault(await doctor(), "token")


@pytest.mark.parametrize("padding", [0, 250, 2000])
async def test_no_secret_is_shown_whatever_discord_says(discord, doctor, monkeypatch, padding):
    login = b64encode(b"ann:!pass/word").decode()
    secrets = [TOKEN, TOKEN.split(".")[2], "client-s3cret", "!pass/word", "!pass%2Fword", login]

    def quote(call):
        raise Refusal("x" * padding + " \n\x1b".join(["", *secrets]), 400, violation=False)

    monkeypatch.setitem(routes.ROUTES, "get_commands", ("GET", "", quote))
    proxy = f"http://ann:!pass%2Fword@127.0.0.1:{free_port()}"
    run = await doctor(client_secret="client-s3cret", proxy=proxy, no_proxy="127.0.0.1")
    assert "[hidden]" in only_fault(run, "commands")
    assert not [part for part in (*(one[:8] for one in secrets), "\x1b") if part in run.text]


@asynccontextmanager
async def site(page, socket):
    app = web.Application()
    app.router.add_get("/k/", page)
    app.router.add_get("/k/socket", socket)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/k"
    finally:
        await runner.cleanup()


def answer(status=200, **headers):
    async def handler(_):
        return web.Response(status=status, headers=headers)

    return handler


def table_of(application):
    return answer(**{APPLICATION_HEADER: str(application)})


async def cut_off(request):
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.receive()
    return socket


@pytest.mark.parametrize(
    ("page", "socket", "mend"),
    [
        (answer(502), answer(), "Start the bot if it is not running"),
        (answer(), answer(), "status 200, but not as the table"),
        (answer(308, Location="/elsewhere"), answer(), "redirects. Set KLONDIKE_WEB_URL"),
        (table_of(5), answer(), "the table of another bot"),
        (table_of(""), answer(), "not logged in yet"),
        (table_of(world.BOT_ID), answer(400), "pass WebSockets on"),
        (table_of(world.BOT_ID), cut_off, "pass WebSockets on"),
        (table_of(world.BOT_ID), answer(403), "Origin header"),
    ],
)
async def test_an_address_that_is_not_this_table_is_explained(doctor, page, socket, mend):
    async with site(page, socket) as address:
        assert mend in only_fault(await doctor(web_url=address, web_port=8080), "address")


async def test_a_table_that_is_down_or_has_no_https_is_explained(doctor):
    async with site(answer(), answer()) as address:
        run = await doctor(web_url=address.replace("http", "https"), web_port=8080)
        assert "Mend its HTTPS" in only_fault(run, "address")
    run = await doctor(web_url=address, web_port=8080)
    assert "lead to 127.0.0.1 port 8080" in only_fault(run, "address")


@pytest.fixture
def asked(monkeypatch):
    """Stands in for the slow checks, and records the channel that the online ones are given."""
    channels = []

    async def check_online(settings, channel, report):
        channels.append(channel)
        report.fault("token", "Refused.")

    for name in ("_program", "_solver", "_font"):
        monkeypatch.setattr(offline, name, lambda *_: "")
    monkeypatch.setattr(checks, "check_online", check_online)
    return channels


@pytest.mark.parametrize(
    "pasted",
    [
        " {} ",
        "<#{}>",
        "https://discord.com/channels/111111111111111111/{}",
        "<https://ptb.discordapp.com/channels/111111111111111111/{}/333333333333333333>",
        "discord.com/channels/111111111111111111/222222222222222222/threads/{}",
    ],
)
def test_a_pasted_channel_is_read_and_implies_online(klondike, asked, pasted):
    run = klondike("doctor", "--channel", pasted.format(world.BOT_ID), DISCORD_TOKEN=TOKEN)
    assert (asked, run.exit_code) == ([world.BOT_ID], 1)


@pytest.mark.parametrize("pasted", ["#cards", "", f"<@{world.BOT_ID}>", "9" * 5000, TOKEN])
def test_anything_else_is_a_wrong_command_line(klondike, asked, pasted):
    run = klondike("doctor", "--channel", pasted, DISCORD_TOKEN=TOKEN)
    assert (asked, run.exit_code) == ([], 2)
    assert "Copy Link" in run.output and TOKEN not in run.output


def test_discord_is_asked_only_on_request_and_with_a_token(klondike, asked):
    assert klondike("doctor", DISCORD_TOKEN=TOKEN).exit_code == 0
    run = klondike("doctor", "--online")
    assert (asked, run.exit_code, "Discord was not asked" in run.stdout) == ([], 1, True)


async def test_beside_a_running_bot_all_is_ok_and_nothing_changes(tmp_path):
    port = free_port()
    settings = {"KLONDIKE_WEB_PORT": port, "KLONDIKE_WEB_URL": f"http://127.0.0.1:{port}/k"}
    settings["KLONDIKE_FAST"] = 0
    async with StandIn() as discord, BotProcess(discord, tmp_path, **settings):
        channel, ann = discord.servers[0].channel, discord.player("Ann")
        board = await ann.slash("solitaire new", deal="2").shown()
        before, content = discord.calls.copy(), board.content
        command = (sys.executable, "-m", "bot", "doctor", "--channel", f"<#{channel.id}>")
        doctor = BotProcess(discord, tmp_path, command, **settings).launch()
        assert await doctor.exit_code(120) == 0, doctor.output
        assert {line.split()[0] for line in doctor.output.splitlines()} == {"ok"}
        assert "is this bot's table" in doctor.output
        calls = discord.calls - before
        assert (calls["post"], calls["gateway"], calls["put_commands"]) == (SAMPLES, 0, 0)
        assert ([*channel.messages.values()], board.content) == ([board], content)
        await ann.click(board, "Draw").shown()
        assert board.content != content and not discord.violations
