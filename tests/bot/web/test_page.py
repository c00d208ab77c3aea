"""The page's files, and its words."""

import json
import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.pages.help import TOPICS
from bot.web import limits
from bot.words import languages
from tests.bot.web.site import ANN, CLUBS
from tests.bot.words.pseudo import pseudo, pseudo_language
from tests.browser import SMALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

WORDS = {"note", "spoken", "title", "figures", "label", "lines", "cells", "options", "parts", "alt"}
WORDS |= {"notes"}


async def test_a_proxy_may_keep_the_prefix_or_strip_it(site):
    await site.restart(web_url=f"{site.url}/games/solitaire")
    for prefix in ("", "/games/solitaire", "/games/solitaire/"):
        async with site.http.get(site.url + prefix) as page:
            assert page.status == 200 and 'src="files/' in await page.text()
            assert page.url.path.endswith("/")


async def test_a_file_is_kept_for_good_only_under_its_own_version(site):
    async with site.http.get(site.url) as page:
        address = (await page.text()).split('type="module" src="')[1].partition('"')[0]
        unchanged = {"If-None-Match": page.headers["ETag"]}
    async with site.http.get(site.url, headers=unchanged) as again:
        assert again.status == 304
    async with site.http.get(f"{site.url}/{address}") as script:
        assert "immutable" in script.headers["Cache-Control"]
        assert script.content_type == "text/javascript"
    async with site.http.get(f"{site.url}/files/older/main.js") as script:
        assert script.headers["Cache-Control"] == "no-cache"


def said(value, key=""):
    """Every text in a message that is for a person to read."""
    if isinstance(value, dict):
        return [text for key, part in value.items() for text in said(part, key)]
    if isinstance(value, list):
        parts = [option[1] for option in value] if key == "options" else value
        return [text for part in parts for text in said(part, key)]
    return [value] if isinstance(value, str) and key in WORDS else []


async def test_every_word_at_the_table_comes_from_the_catalogue(monkeypatch, site):
    monkeypatch.setattr(languages, "ENGLISH", pseudo_language())
    monkeypatch.setattr(limits, "ASKS_AT_ONCE", 1000)
    who = replace(ANN, name="Ада", nick="Ада")
    await site.services.coops.open(who, 1, None, True)
    await site.deal(who, auto_play=True)
    line = await site.sit(who)
    for deed in (
        "hint",
        "coach",
        "look",
        "undo",
        "redo",
        "restart",
        "resign",
        "ShowCoop",
        "draw",
        "leave",
    ):
        await line.ask(deed)
    await line.ask("ChooseGame", draw=1, scoring="standard")
    await line.ask("ChooseDaily", draw=1)
    for name in ("NewGameForm", "DailyForm", "ShowSettings", "Privacy", "ShowStats"):
        assert (await line.ask(name))["panel"]
    for topic in TOPICS:
        assert (await line.ask("Help", topic=topic))["panel"]
    for name in ("Menu", "WaysOut"):
        assert (await line.ask(name, game_id=line.board["game"]))["panel"]
    await line.move("AC", CLUBS)
    await line.ask("finish")
    await line.ask("ChooseLeaderboard")
    for name in ("Review", "Replay"):
        assert (await line.ask(name, game_id=line.board["game"]))["panel"]["picture"]
    read = [text for message in line.heard for text in said(json.loads(message))]
    async with site.http.get(site.url) as page:
        html = await page.text()
    data = re.search(r'id="page">(.*?)</script>', html)[1]
    named = json.loads(data)
    read += [*named["words"].values(), *named["cards"], *named["piles"], *named["faceDown"]]
    read += re.findall(r'(?:>|aria-label=")([^<>"]+)[<"]', html.replace(data, ""))
    assert len(read) > 300
    english = {text for text in read if re.search(r"[A-Za-z]{2}", text)}
    assert english <= set(languages.NAMES.values())


async def test_before_a_sign_in_the_page_speaks_the_browsers_language(site):
    wanted = {"": "en", "sv,de-AT;q=0.9,en;q=0.8": "de", "en-GB,fr": "en", "es-419": "es-419"}
    for accepted, language in wanted.items():
        async with site.http.get(site.url, headers={"Accept-Language": accepted}) as page:
            assert f'<html lang="{language}"' in await page.text()


async def test_after_it_the_players_own_which_they_can_change(monkeypatch, site, visit):
    monkeypatch.setattr(languages, "_language", lambda _: pseudo_language())
    await site.deal()
    player = await visit(await site.link(replace(ANN, locale="de")), SMALL_PHONE)
    await expect(player.page.locator("html")).to_have_attribute("lang", "el")
    await expect(player.button(pseudo("Clubs foundation"))).to_be_visible()
    await player.button(pseudo("More")).tap()
    await player.button(pseudo("Settings")).tap()
    await player.page.get_by_label(pseudo("Language")).select_option(label="English")
    await player.button(pseudo("Save")).tap()
    for name in ("Undo", "Stock", "AC", "Look through"):
        await expect(player.button(name)).to_be_visible()
    assert (await site.services.players.find(ANN.id)).language == "en-US"
