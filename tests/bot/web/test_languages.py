"""The table at 320 px, in every language."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.web import limits
from bot.words.languages import NAMES, language_of
from tests.bot.web.site import ANN, CHOICES
from tests.browser import SMALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

_EMS = """(text) => {
    const pen = document.createElement('canvas').getContext('2d');
    pen.font = '100px system-ui';
    return pen.measureText(text).width / 100;
}"""
_CLIPPED = """() => {
    const root = document.querySelector('dialog[open]') ?? document.getElementById('table');
    const faults = [];
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        if (text.parentElement.closest('#spoken, #felt, #tray, select')) continue;
        range.selectNode(text);
        const ink = range.getBoundingClientRect();
        if (!ink.width) continue;
        const holder = text.parentElement.closest('button, h1, h2, p, label, legend, .backs span');
        const box = holder.getBoundingClientRect();
        const left = Math.max(box.left, 0), right = Math.min(box.right, 320);
        const wide = ink.left < left - 0.5 || ink.right > right + 0.5;
        if (wide || holder.scrollHeight > holder.clientHeight + 3) faults.push(text.data);
        for (const word of text.data.matchAll(/[\\p{sc=Latin}\\p{sc=Cyrillic}]+/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
        }
    }
    // A closed select cuts its option short without a trace, so each is tried on a copy.
    for (const select of root.querySelectorAll('select'))
        for (const {text} of select.options) {
            const copy = select.cloneNode();
            copy.style = 'position: fixed; width: auto';
            copy.append(new Option(text));
            root.append(copy);
            if (copy.offsetWidth > select.offsetWidth) faults.push(`option: ${text}`);
            copy.remove();
        }
    return faults;
}"""


async def test_no_text_is_clipped(monkeypatch, site, visit):
    monkeypatch.setattr(limits, "ASKS_AT_ONCE", 1000)
    monkeypatch.setattr(site.services.allowances, "take", lambda *_: None)  # a link a language
    await site.deal(deck=CHOICES)
    line = await site.sit()
    assert (await line.ask("ChooseDaily", draw=3, date="yesterday"))["board"]  # a long title
    player = await visit(await site.link(), SMALL_PHONE)
    page, clipped = player.page, {}
    assert await page.evaluate(_EMS, "山あ덱") > 2.5, "This browser has no font for some languages"

    async def look(*where):
        if faults := await page.evaluate(_CLIPPED):
            clipped[where] = faults

    for code in NAMES:
        in_it = language_of(code).catalogue.gettext
        await page.goto("about:blank")
        await page.goto(await site.link(replace(ANN, locale=code)))
        await player.settled()
        await player.button(in_it("Hint")).dispatch_event("click")
        await expect(player.note).to_contain_text("💡")
        await look(code, "board")
        for form in ("New game", "Daily", "Settings"):
            await page.keyboard.press("m")
            await expect(player.dialog).to_be_visible()
            await look(code, "menu")
            await player.button(in_it(form)).dispatch_event("click")
            await expect(player.dialog.locator("select").first).to_be_visible()
            await look(code, form)
            await page.keyboard.press("Escape")
    assert clipped == {}
