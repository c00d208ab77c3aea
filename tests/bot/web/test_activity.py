"""The table inside Discord: the real SDK, under stand-ins for Discord's page and its API."""

import json
import math
import re
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from bot.config import ConfigError
from bot.pages.actions import TableLink
from bot.play.accounts.privacy import Host
from bot.ui import table
from bot.ui.core.ids import id_of, read_id
from bot.web import limits, server
from bot.web.files import SDK_PACKAGE, SDK_VERSION
from engine.moves import DRAW
from tests.bot.web.player import Player
from tests.bot.web.site import ANN, APPLICATION, BOB, CHANNEL, SERVER
from tests.browser import PHONE, node_package

pytestmark = pytest.mark.asyncio(loop_scope="session")

ROOT = Path(__file__).parents[3]
SECRET, CODE, ACCESS = "the-client-secret", "the-code", "the-access-token"
PARENT = """<!doctype html><meta name="viewport" content="width=device-width">
<body style="margin: 0">
<script>
window.asked = [];
addEventListener("message", ({data: [opcode, frame], source}) => {
    const answer = (reply) => source.postMessage([1, reply], "*");
    if (SILENT) return;
    if (opcode === 0) {
        const config = {cdn_host: "", api_endpoint: "", environment: "test"};
        answer({cmd: "DISPATCH", evt: "READY", nonce: null, data: {v: 1, config}});
    } else if (frame.cmd === "AUTHORIZE") {
        asked.push(frame.args);
        answer({cmd: frame.cmd, evt: null, nonce: frame.nonce, data: {code: "the-code"}});
    }
});
</script>
<iframe style="border: 0; width: 100vw; height: 100vh; display: block"
    src="/?frame_id=f&instance_id=i-1&platform=mobile&guild_id=999&channel_id=998"></iframe>"""


@pytest_asyncio.fixture(loop_scope="session")
async def discord(site):
    """The instance that Discord's API describes, its user and its limits, for a test to change."""
    node_package(SDK_PACKAGE)
    place = {"guild_id": str(SERVER), "channel_id": str(CHANNEL)}
    instance = {"location": place, "users": [str(ANN.id)], "limits": {}, "early": 0}
    not_before = 0

    @web.middleware
    async def gate(request, handler):
        """Wants Discord's form of user agent. `limits` gives a path's ending one 429."""
        nonlocal not_before
        if not re.match(r"DiscordBot \(https://\S+, [\w.]+\)", request.headers["User-Agent"]):
            raise web.HTTPForbidden
        instance["early"] += time.monotonic() < not_before
        if seconds := instance["limits"].pop(request.path.rpartition("/")[2], 0):
            not_before = time.monotonic() + seconds
            headers = {"Retry-After": str(math.ceil(seconds))}
            if seconds > 1000:  # a ban comes from Cloudflare, as a page
                return web.Response(text="<html>", status=429, headers=headers)
            return web.json_response({"retry_after": seconds}, status=429, headers=headers)
        return await handler(request)

    async def token(request):
        form = await request.post()
        if (form["client_id"], form["client_secret"]) != (str(APPLICATION), SECRET):
            raise web.HTTPUnauthorized
        if (form["grant_type"], form["code"]) != ("authorization_code", CODE):
            raise web.HTTPBadRequest
        return web.json_response({"access_token": ACCESS})

    def answering(authorization, answer):
        async def handler(request):
            assert request.headers["Authorization"] == authorization
            return web.json_response(answer)

        return handler

    app = web.Application(middlewares=[gate])
    user = {"id": str(ANN.id), "username": "ann", "global_name": "Ann", "locale": "en-GB"}
    instance["user"] = user
    app.router.add_post("/api/oauth2/token", token)
    app.router.add_get("/api/users/@me", answering(f"Bearer {ACCESS}", user))
    path = f"/api/applications/{APPLICATION}/activity-instances/i-1"
    app.router.add_get(path, answering("Bot bot-token", instance))
    async with TestServer(app, host="127.0.0.1") as api:
        settings = {"token": "bot-token", "api_url": str(api.make_url("/api"))}
        await site.restart(client_secret=SECRET, **settings)
        yield instance


async def framed(site, visit, silent=False):
    page = (await visit(f"{site.url}/files/x/icon.svg", PHONE, wait=False)).page
    body = PARENT.replace("SILENT", json.dumps(silent))
    await page.route("**/parent", lambda route: route.fulfill(body=body, content_type="text/html"))
    if silent:
        await page.clock.install()
    await page.goto(f"{site.url}/parent")
    return Player(page, page.frames[1])


async def sign_in(site, **proof):
    origin = {"Origin": f"https://{APPLICATION}.discordsays.com"}
    proof = {"code": CODE, "instance": "i-1"} | proof
    async with site.http.post(f"{site.url}/activity", json=proof, headers=origin) as answer:
        return await answer.json()


async def test_the_activity_signs_in_through_the_sdk_and_plays(site, discord, visit):
    game_id = await site.deal()
    player = await framed(site, visit)
    await player.at_rest()
    await player.by_touch(DRAW)
    await player.settled()
    assert (await site.stored(game_id)).game.log == "d;"
    (asked,) = await player.page.evaluate("asked")
    assert (asked["client_id"], asked["scope"]) == (str(APPLICATION), ["identify"])
    # The server and channel in the page's address were made up.
    assert list((await site.services.players.find(ANN.id)).servers) == [SERVER]
    assert await player.frame.evaluate("localStorage.length") == 0
    print(f"First load with the SDK: {site.relay.bytes_sent / 1024:.0f} KiB")
    assert site.relay.bytes_sent < 400 * 1024


async def test_a_discord_that_never_answers_is_given_up_on(site, discord, visit):
    player = await framed(site, visit, silent=True)
    await player.page.wait_for_load_state("networkidle")
    await player.page.clock.fast_forward(11_000)
    await expect(player.frame.locator("#why")).to_contain_text("Discord didn't confirm who you are")


async def test_only_discords_word_puts_a_player_in_a_channel(site, discord):
    coop_id = (await site.services.coops.open(BOB, 1, None, False)).game.id
    site.services.sign_ins.expect_activity(ANN.id, coop=True)
    visitor = await site.services.sign_ins.visitor((await sign_in(site))["token"])
    assert (visitor.who.id, visitor.who.server_id, visitor.coop_id) == (ANN.id, SERVER, coop_id)
    discord["users"] = [str(BOB.id)]
    site.services.sign_ins.expect_activity(ANN.id, coop=True)
    visitor = await site.services.sign_ins.visitor((await sign_in(site))["token"])
    assert (visitor.who.id, visitor.who.server_id, visitor.coop_id) == (ANN.id, None, None)


@pytest.mark.parametrize("coop", [False, True])
async def test_the_activity_opens_on_the_game_whose_board_was_tapped(site, discord, coop):
    own = await site.deal()
    shared = (await site.services.coops.open(BOB, 1, None, False)).game.id
    site.services.host = Host(table_url=site.url, activity=True)
    request = SimpleNamespace(services=site.services, who=ANN)
    ((_, inside),) = (await table.link(request, TableLink(coop))).controls
    assert (await table.activity(request, read_id(id_of(inside.action)))).launches
    line = await site.connect((await sign_in(site))["token"])
    assert line.board["game"] == (shared if coop else own)


async def test_what_discord_does_not_vouch_for_is_refused_and_no_secret_is_logged(
    site, discord, caplog
):
    for proof in ({"code": "another"}, {"instance": "i-2"}, {"instance": "../../../users/@me"}):
        assert "didn't confirm" in (await sign_in(site, **proof))["refusal"]
    assert "with 400" in caplog.text and "with 404" in caplog.text
    assert not any(secret in caplog.text for secret in (SECRET, ACCESS, "bot-token"))
    assert await site.services.players.find(ANN.id) is None
    for _ in range(10 * limits.ACTIVITIES_AT_ONCE):
        if "Too many people" in (await sign_in(site, instance="?"))["refusal"]:
            return
    pytest.fail("The sign-ins were never slowed.")


async def test_the_activity_speaks_the_language_of_the_players_discord(site, discord):
    discord["user"]["locale"] = "de"
    line = await site.connect((await sign_in(site))["token"])
    assert line.first["wording"]["language"] == "de"


async def test_each_call_waits_out_a_short_rate_limit(site, discord):
    discord["limits"] = {"token": 0.05, "@me": 0.05, "i-1": 0.05}
    assert "token" in await sign_in(site)
    assert not discord["limits"] and not discord["early"]


@pytest.mark.parametrize("seconds", [600, 3600])
async def test_a_long_rate_limit_stops_every_sign_in_from_calling(site, discord, seconds):
    discord["limits"] = {"token": seconds}
    for _ in range(2):
        assert "get a link" in (await sign_in(site))["refusal"]
    assert not discord["limits"] and not discord["early"]


async def test_without_a_secret_there_is_no_activity_and_with_one_the_sdk_is_needed(
    site, monkeypatch
):
    assert "isn't set up to open the table" in (await sign_in(site))["refusal"]
    monkeypatch.setattr(server, "find_sdk", lambda: None)
    with pytest.raises(ConfigError, match="npm install"):
        await site.restart(client_secret=SECRET)


async def test_one_version_of_the_sdk_is_named_everywhere():
    pinned = json.loads((ROOT / "package.json").read_text("utf-8"))["dependencies"]
    assert pinned == {SDK_PACKAGE: SDK_VERSION}
    assert f"{SDK_PACKAGE}@{SDK_VERSION}`" in (ROOT / "docs/table.md").read_text("utf-8")
