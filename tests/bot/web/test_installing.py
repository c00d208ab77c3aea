"""The table on a home screen: its manifest, signing in there, and being offline."""

import io
from dataclasses import replace
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.async_api import expect

from engine.moves import DRAW
from tests.bot.web.player import Player
from tests.bot.web.site import ANN
from tests.bot.web.test_connection import agrees
from tests.browser import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

PREFIX = "/games/solitaire"


async def link_under_prefix(site):
    await site.restart(web_url=site.url + PREFIX)
    return (await site.link()).replace("/#", f"{PREFIX}/#")


@pytest.mark.parametrize("prefix", ["", PREFIX])
async def test_the_manifest_and_its_icons_stay_under_the_prefix(site, prefix):
    await site.restart(web_url=site.url + prefix)
    home = f"{site.url}{prefix}/"
    async with site.http.get(f"{home}manifest.json") as answer:
        manifest = await answer.json(content_type="application/manifest+json")
    assert urljoin(home, manifest["start_url"]) == urljoin(home, manifest["scope"]) == home
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        assert urljoin(home, icon["src"]).startswith(home)
        async with site.http.get(urljoin(home, icon["src"])) as answer:
            width, height = Image.open(io.BytesIO(await answer.read())).size
        assert f"{width}x{height}" == icon["sizes"]
    async with site.http.get(f"{home}icons/999.png") as answer:
        assert answer.status == 404


async def test_chromium_would_install_it_under_a_prefix(site, page_in_whole_chromium):
    page = page_in_whole_chromium
    await page.goto(await link_under_prefix(site))
    await Player(page).at_rest()
    devtools = await page.context.new_cdp_session(page)
    found = await devtools.send("Page.getAppManifest")
    assert (found["url"], found["errors"]) == (f"{site.url}{PREFIX}/manifest.json", [])
    against = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    # Each test's browser is a private window, which installs nothing.
    assert {error["errorId"] for error in against} == {"in-incognito"}
    icon = await page.locator("[rel=apple-touch-icon]").evaluate("(link) => link.href")
    async with site.http.get(icon) as answer:
        assert Image.open(io.BytesIO(await answer.read())).size == (180, 180)


async def test_an_installed_copy_signs_in_with_a_pasted_message(site, visit):
    game_id = await site.deal()
    player = await visit(site.url, PHONE, wait=False)
    page, box = player.page, player.page.get_by_label("paste it here")
    await expect(page.locator("#why")).to_contain_text("You aren't signed in")
    await expect(box).to_have_count(0)
    await page.add_init_script("navigator.standalone = true")  # as on an iPhone
    await page.reload()
    await box.fill("no link")
    await box.press("Enter")
    await expect(box).to_have_attribute("aria-invalid", "true")
    assert await player.serious_faults() == []
    used = await site.link()
    await site.services.sign_ins.spend(used.partition("#")[2])
    await box.fill(used)
    await box.press("Enter")
    await expect(page.locator("#why")).to_contain_text("already been used")
    await box.fill(f"Don't share it. Copy this: <{await site.link(replace(ANN, locale='en-GB'))}>")
    await box.press("Enter")
    await agrees(site, game_id, player, "")
    await site.services.sign_ins.end_all(ANN.id)
    await expect(box).to_be_visible()


async def test_an_open_table_says_that_it_is_offline_and_keeps_its_moves(site, visit):
    game_id = await site.deal()
    player = await visit(await site.link(), PHONE)
    site.relay.down = True
    await player.page.context.set_offline(True)
    await expect(player.note).to_contain_text("You are offline")
    await player.by_touch(DRAW)
    site.relay.down = False
    await player.page.context.set_offline(False)
    await agrees(site, game_id, player, "d;")
    await expect(player.note).to_be_empty()


@pytest.mark.parametrize(("offline", "why"), [(True, "You are offline"), (False, "keep trying")])
async def test_opened_with_no_line_it_says_why_and_comes_back(site, visit, offline, why):
    game_id = await site.deal()
    player = await visit(await link_under_prefix(site), PHONE)
    page = player.page
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    site.relay.down = True
    site.relay.cut()
    await page.context.set_offline(offline)
    await page.reload()
    await expect(page.locator("#why")).to_contain_text(why)
    assert await player.serious_faults() == []
    site.relay.down = False
    await page.context.set_offline(False)
    await agrees(site, game_id, player, "")
