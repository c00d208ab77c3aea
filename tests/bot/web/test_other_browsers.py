"""A short game in WebKit, which every iPhone uses, and in Firefox."""

import asyncio

import pytest

from tests import webdriver
from tests.bot.web.player import names_in
from tests.bot.web.test_connection import reaches

pytestmark = pytest.mark.asyncio(loop_scope="session")

_AT_REST = """() => document.querySelector('#felt[aria-busy=false]') !== null
    && document.getAnimations().every((each) => each.playState !== 'running')"""
_SHOWN = """() => [...document.querySelectorAll('#felt > [role=group]')].map(
    (pile) => [...pile.querySelectorAll('.card')].map((card) => card.getAttribute('aria-label')))"""
_MIDDLE = """(selector) => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
_NOTE_ERRORS = """() => {
    window.errors = [];
    for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation'])
        addEventListener(kind, (event) =>
            errors.push(`${kind}: ${event.message ?? event.reason ?? event.violatedDirective}`));
}"""
_WON = "() => document.querySelector('dialog[open]')?.textContent.includes('Won!')"


@pytest.mark.parametrize("start", [webdriver.webkit, webdriver.firefox], ids=["webkit", "firefox"])
async def test_a_game_is_won_with_a_drag_a_reload_and_clicks(site, tmp_path_factory, start):
    game_id = await site.deal(auto_play=True)
    async with start(tmp_path_factory.mktemp("browser")) as browser:

        async def middle(name):
            return await browser.until(_MIDDLE, f'#felt [aria-label="{name}"]')

        async def agrees(taps):
            await reaches(site, game_id, taps)
            await browser.until(_AT_REST)
            position = (await site.stored(game_id)).game.position
            assert await browser.evaluate(_SHOWN) == names_in(position)

        await browser.goto(await site.link())
        await agrees(0)
        await browser.evaluate(_NOTE_ERRORS)
        # A mere click would send it home instead.
        ace, two = await middle("Ace of diamonds"), await middle("2 of clubs")
        await browser.stroke(ace, (ace[0] + 30, ace[1] + 30), two)
        await agrees(1)
        assert (await site.stored(game_id)).game.log.startswith("AD 5")
        assert await browser.evaluate("() => window.errors") == []

        await browser.reload()
        await browser.evaluate(_NOTE_ERRORS)
        await agrees(1)
        await browser.stroke(await middle("Stock"))
        await agrees(2)

        # A button that has only just appeared takes no press.
        async def finished():
            await browser.stroke(await browser.until(_MIDDLE, "#prompts .primary"))
            await browser.until("() => document.querySelector('#felt[aria-busy=false]') !== null")
            return (await site.stored(game_id)).outcome

        async with asyncio.timeout(webdriver.PATIENCE):
            while not await finished():
                await asyncio.sleep(0.2)
        await browser.until(_WON)
        assert await browser.evaluate("() => window.errors") == []
