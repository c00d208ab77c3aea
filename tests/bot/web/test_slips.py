"""Double taps, slipping fingers and other keyboards: none makes a move that was not meant."""

import time

import pytest
from playwright.async_api import expect

from tests.bot.web.site import ANN, CHOICES, stacked
from tests.browser import PHONE, SMALL_PHONE, TALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def overlap(a, b):
    sides = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


@pytest.mark.parametrize("device", [TALL_PHONE, SMALL_PHONE, SIDEWAYS])
async def test_a_second_tap_never_answers_a_question(site, visit, device):
    await site.deal(deck=CHOICES)
    game_id = (await site.services.dailies.open(ANN, 1, site.services.today)).game.id
    player = await visit(await site.link(), device)
    await player.button("AC").tap()
    yes = player.dialog.locator(".danger")
    for *menu, name in (["Undo"], ["Hint"], ["More", "Restart"], ["More", "Resign"]):
        for label in menu:
            await player.button(label).tap()
            await expect(player.dialog).to_be_visible()
        await player.at_rest()
        opener, now = await player.button(name).bounding_box(), time.time()
        await player.tap_at(await middle(player.button(name)), now)
        await expect(player.button("No, keep playing")).to_be_visible()
        assert not overlap(opener, await yes.bounding_box()), name
        await expect(yes).to_be_in_viewport(ratio=1)
        # Wherever it lands: on Yes, or outside, which would close the question unread.
        for point in (await middle(yes), (2, 2)):
            await player.tap_at(point, now + 0.25)
        await player.button("No, keep playing").tap()
    await player.settled()
    saved = await site.stored(game_id)
    assert (saved.game.log, saved.assisted, saved.outcome) == ("AC f;", False, None)


async def test_a_second_tap_presses_nothing_that_a_dialog_uncovers(site, visit):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link(), TALL_PHONE)
    points = [await middle(player.button(name)) for name in ("Hint", "Stock", "AC")]
    await player.button("More").tap()
    await player.at_rest()
    now = time.time()
    await player.tap_at(await middle(player.button("Close")), now)
    await expect(player.dialog).to_be_hidden()
    for point in points:
        await player.tap_at(point, now + 0.25)
    assert await player.log(site, game_id) == ""
    assert not (await site.stored(game_id)).assisted


async def test_a_double_tap_in_the_tray_plays_one_card(site, visit):
    game_id = await site.deal(deck=stacked("8S", "9H", stock="7H 8C"))
    player = await visit(await site.link(), TALL_PHONE)
    await player.button("Look through").tap()
    await player.at_rest()
    looked = await player.log(site, game_id)
    point, now = await middle(player.button("Stock: 7♥ → 8♠")), time.time()
    for delay in (0, 0.25):
        await player.tap_at(point, now + delay)
        await player.settled()
    assert await player.log(site, game_id) == f"{looked}d,7H 1;"


@pytest.mark.parametrize(("apart", "seconds"), [(0, 0.45), (14, 0.2)])
async def test_a_double_tap_on_the_waste_plays_one_card(site, visit, apart, seconds):
    game_id = await site.deal(deck=stacked(stock="2C AC"))
    for _ in range(2):
        await site.tap_in_chat(ANN, game_id)
    player = await visit(await site.link(), TALL_PHONE)
    (x, y), now = await player.middle("AC"), time.time()
    await player.tap_at((x, y), now)
    await player.settled()
    await player.tap_at((x + apart, y), now + seconds)
    assert await player.log(site, game_id) == "d;d;AC f;"
    await player.tap_at((x, y), now + 1)
    assert await player.log(site, game_id) == "d;d;AC f;2C f;"


@pytest.mark.parametrize(
    ("slips", "seconds", "log"), [([13], 0.1, "AC f;"), ([40, 2], 0.1, "AC f;"), ([40, 2], 1, "")]
)
async def test_a_brief_touch_that_ends_on_its_card_is_a_tap(site, visit, slips, seconds, log):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link(), TALL_PHONE)
    (x, y), now = await player.middle("AC"), time.time()
    await player.touch("Start", (x, y), now)
    for slip in slips:
        await player.touch("Move", (x, y + slip), now + 0.05)
    await player.touch("End", None, now + seconds)
    assert await player.log(site, game_id) == log


async def test_shortcuts_work_on_other_keyboards(site, visit):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link())

    async def press(key, code):
        await player.page.dispatch_event("body", "keydown", {"key": key, "code": code})

    await press("é", "Digit2")  # French
    await expect(player.button("8S")).to_be_focused()
    await press(",", "KeyM")
    await press("a", "KeyQ")
    assert await player.log(site, game_id) == "AC f,2C f;"
    await expect(player.dialog).to_be_hidden()
    await press("ь", "KeyM")  # Russian
    await expect(player.dialog).to_be_visible()
