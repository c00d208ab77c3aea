"""The page's files, and its words."""

import json
import re
from contextvars import ContextVar
from dataclasses import replace

import pytest

from bot.web import limits
from bot.words import saying
from bot.words.markup import CHAT
from tests.bot.web.site import ANN, CLUBS
from tests.bot.words.pseudo import pseudo_language

pytestmark = pytest.mark.asyncio(loop_scope="module")

WORDS = {"note", "spoken", "title", "figures", "label", "lines", "cells", "options", "parts", "alt"}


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
    reader = ContextVar("reader", default=saying.Reader(pseudo_language(), CHAT))  # noqa: B039
    monkeypatch.setattr(saying, "_reader", reader)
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
        "coop",
        "draw",
        "leave",
    ):
        await line.ask(deed)
    await line.ask("new", draw=1, scoring="standard")
    await line.ask("daily", draw=1)
    for name in ("new", "daily", "settings", "help", "ways out"):
        await line.ask("panel", name=name)
    await line.move("AC", CLUBS)
    await line.ask("finish")
    await line.ask("panel", name="leaderboard")
    assert (await line.ask("review"))["panel"]["picture"]
    read = [text for message in line.heard for text in said(json.loads(message))]
    async with site.http.get(site.url) as page:
        html = await page.text()
    data = re.search(r'id="page">(.*?)</script>', html)[1]
    named = json.loads(data)
    read += [*named["words"].values(), *named["cards"], *named["piles"], *named["faceDown"]]
    read += re.findall(r'(?:>|aria-label=")([^<>"]+)[<"]', html.replace(data, ""))
    assert len(read) > 300
    assert {text for text in read if re.search(r"[A-Za-z]{2}", text)} == set()
