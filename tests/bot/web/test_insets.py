"""Nothing lies under a phone's notch or home bar, which Discord tells an Activity of."""

import pytest

from tests.browser import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SET = """(insets) => ["top", "right", "bottom", "left"].forEach((edge, n) => {
    const { style } = document.documentElement;
    style.setProperty(`--discord-safe-area-inset-${edge}`, `${insets[n]}px`);
})"""
OUTSIDE = """([shown, [top, right, bottom, left]]) => [...document.querySelectorAll(shown)]
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const room = [box.top - top, innerWidth - box.right - right,
            innerHeight - box.bottom - bottom, box.left - left];
        return box.width && Math.min(...room) < -0.5;
    }).map((each) => each.id || each.className)"""


@pytest.mark.parametrize(
    ("width", "height", "insets"),
    [(390, 844, [103, 0, 34, 0]), (390, 600, [103, 20, 34, 30]), (844, 390, [20, 59, 21, 150])],
)
async def test_the_table_and_its_dialogs_keep_out_of_the_insets(site, visit, width, height, insets):
    player = await visit(await site.link(), PHONE, viewport={"width": width, "height": height})
    page = player.page
    await page.evaluate(SET, insets)
    await page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
    await player.at_rest()
    assert await page.evaluate(OUTSIDE, ["#table > *, #tools button, .card", insets]) == []
    await page.keyboard.press("m")
    await page.locator("#panel[open]").wait_for()
    assert await page.evaluate(OUTSIDE, ["#panel", insets]) == []
    await page.evaluate("document.getElementById('panel-body').style.minHeight = '2000px'")
    assert await page.evaluate(OUTSIDE, ["#panel", insets]) == []
