"""One Chromium serves all these tests, so those that use it run on the session's event loop."""

import pytest_asyncio
from playwright.async_api import async_playwright

from tests.bot.web.player import Player
from tests.bot.web.site import Site
from tests.browser import DESKTOP, PHONE, launch_options, note_errors


@pytest_asyncio.fixture(loop_scope="session")
async def site(tmp_path, shared_workers, caplog):
    async with Site(tmp_path / "klondike.db", shared_workers) as site:
        yield site
    assert [r.message for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    options = launch_options()
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(**options)


@pytest_asyncio.fixture(loop_scope="session")
async def page_in_whole_chromium(chromium):
    """A blank page on a phone, in a browser that can install apps. It fails as `visit` does."""
    browser, errors = await chromium.browser_type.launch(**launch_options(whole=True)), []
    page = await browser.new_page(**PHONE)
    note_errors(page.context, errors)
    yield page
    await browser.close()
    assert errors == []


@pytest_asyncio.fixture(loop_scope="session")
async def visit(chromium):
    """`await visit(url, device)`: a Player in a browser of their own, once the cards are dealt.

    An uncaught exception or a breach of the content security policy fails the test.
    """
    contexts, errors = [], []

    async def visit(url, device=DESKTOP, *, wait=True, **options):
        context = await chromium.new_context(**{"reduced_motion": "reduce"} | device | options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        note_errors(context, errors)
        player = Player(await context.new_page())
        await player.page.goto(url)
        if wait:
            await player.at_rest()
        return player

    yield visit
    for context in contexts:
        await context.close()
    assert errors == []
