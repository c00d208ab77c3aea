"""The table on a phone: its layout, marks, notes, sounds and the device's own settings."""

import time
from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.play.games.verbs import Verb
from engine.moves import DRAW
from tests.bot.web.site import ANN, CHOICES, stacked
from tests.browser import PHONE, SMALL_PHONE, TALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIDEWAYS = PHONE | {"viewport": {"width": 568, "height": 320}}
_LISTEN = """() => {
    window.heard = {sounds: 0, buzzes: 0};
    for (const {prototype} of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
        const {start} = prototype;
        prototype.start = function (when) { heard.sounds++; start.call(this, when); };
    }
    navigator.vibrate = () => heard.buzzes++;
}"""
_COVERED_HINTS = """() => {
    const note = document.querySelector('#note').getBoundingClientRect();
    return [...document.querySelectorAll('.ring.hint')].filter((ring) => {
        const box = ring.getBoundingClientRect();
        return box.left < note.right && note.left < box.right
            && box.top < note.bottom && note.top < box.bottom;
    }).length;
}"""


async def open_settings(player):
    for label in ("More", "Settings"):
        await player.button(label).tap()


@pytest.mark.parametrize("device", [TALL_PHONE, SMALL_PHONE])
async def test_the_stock_is_by_the_thumb_and_stays_there_when_the_tray_comes(site, visit, device):
    await site.deal(deck=CHOICES, draw=3)
    player = await visit(await site.link(), device)
    tray = player.page.get_by_role("heading", name="Stock and waste cards seen so far")
    await expect(tray).to_be_hidden()
    before = [await player.box(name) for name in ("Stock", "5D")]
    x, y = await player.middle("Stock")
    assert x > 0.8 * device["viewport"]["width"] and y > 0.7 * device["viewport"]["height"]
    await player.by_touch(DRAW)
    await expect(tray).to_be_visible()
    assert [await player.box(name) for name in ("Stock", "5D")] == before
    assert (await player.box("3H"))["right"] < before[0]["left"]
    assert await player.serious_faults() == []


async def test_a_devices_settings_take_effect_at_once_and_are_kept(site, visit):
    await site.deal()
    player = await visit(await site.link(), TALL_PHONE)
    page = player.page
    back = page.locator(".card[inert] .art").first
    usual = await back.evaluate("(art) => art.style.backgroundPosition")
    await open_settings(player)
    await page.get_by_label("Left-handed").check()
    await page.get_by_label("Show the clock").uncheck()
    await page.get_by_role("radio", name="Red").check()
    assert await player.serious_faults() == []
    for _ in range(2):
        assert (await player.middle("Stock"))[0] < 78
        await expect(page.locator("#clock")).to_be_hidden()
        assert await back.evaluate("(art) => art.style.backgroundPosition") != usual
        await page.reload()
        await player.at_rest()
    await page.evaluate("localStorage.setItem('klondike-device', 'null')")
    await page.reload()
    await player.at_rest()
    await expect(page.locator("#clock")).to_be_visible()


async def test_a_move_is_heard_and_felt_until_that_is_switched_off(site, visit):
    await site.deal(deck=CHOICES)
    player = await visit(await site.link(), TALL_PHONE)
    await player.page.evaluate(_LISTEN)
    await player.button("7H").tap()
    await player.settled()
    assert await player.page.evaluate("heard") == {"sounds": 1, "buzzes": 1}
    await open_settings(player)
    for label in ("Sound", "Vibration"):
        await player.page.get_by_label(label).uncheck()
    for label in ("Close", "AC"):
        await player.button(label).tap()
    await player.settled()
    assert await player.page.evaluate("heard") == {"sounds": 1, "buzzes": 1}


async def test_the_last_move_stays_marked(site, visit):
    await site.deal(deck=CHOICES)
    player = await visit(await site.link(), TALL_PHONE)
    for tapped, marked in (("AC", "Ace of clubs"), ("Stock", "6 of spades"), ("7H", "7 of hearts")):
        await player.button(tapped).tap()
        await player.settled()
        await expect(player.page.locator(".moved")).to_have_accessible_name(marked)


async def test_a_refused_drop_says_why(site, visit):
    game_id = await site.deal(deck=stacked("AC", "QH", "KD", "9S", "8H"))
    player = await visit(await site.link(), TALL_PHONE)
    for label in ("AC", "8H"):
        await player.button(label).tap()
    for card, pile, why in (
        ("QH", "KD", "A red Queen needs a black King."),
        ("KD", "QH", "A King needs an empty column."),
        ("QH", "Column 1", "Only a King can go in an empty column."),
        ("QH", "Hearts foundation", "Q♥ can't go home before J♥."),
        ("9S", "Spades foundation", "Cards go home one at a time."),
    ):
        await player.settled()
        await player.swipe(await player.middle(card), await player.middle(pile))
        await expect(player.note).to_have_text(why)
    assert await player.log(site, game_id) == "AC f;8H 4;"


async def test_a_double_tap_on_the_felt_sends_the_safe_cards_home_as_one_move(site, visit):
    game_id = await site.deal(deck=stacked("3C", "2C AC", stock="AD"))
    await site.tap_in_chat(ANN, game_id)
    player = await visit(await site.link(), TALL_PHONE)
    now = time.time()
    await player.tap_at((100, 480), now)
    assert await player.log(site, game_id) == "d;"
    await player.tap_at((104, 484), now + 0.2)
    assert await player.log(site, game_id) == "d;AC f,AD f,2C f;"  # the 2♥ may yet need the 3♣
    await player.page.keyboard.press("a")
    await expect(player.note).to_have_text("No card can safely go home yet.")


async def test_a_double_tap_on_a_face_down_card_or_an_empty_pile_sends_nothing_home(site, visit):
    game_id = await site.deal(deck=stacked("3C", "2C AC"))
    player = await visit(await site.link(), TALL_PHONE)
    now = time.time()
    for seconds, pile in enumerate((12, 5)):
        box = await player.page.locator(".place").nth(pile).bounding_box()
        for later in (0, 0.2):
            await player.tap_at((box["x"] + 20, box["y"] + 8), now + 2 * seconds + later)
    assert await player.log(site, game_id) == ""


async def test_in_draw_3_the_waste_is_never_safe(site):
    await site.deal(deck=stacked("AC", stock="5S 6S AD"), draw=3)
    line = await site.sit()
    await line.ask("draw")
    await line.ask("home")
    assert [len(pile) for pile in line.board["piles"][1:4]] == [3, 1, 0]


async def test_cards_are_dealt_onto_the_felt(site, visit):
    await site.deal()
    player = await visit(await site.link(), TALL_PHONE, reduced_motion="no-preference")
    await player.page.add_init_script("""{
        window.flights = [];
        const {animate} = Element.prototype;
        Element.prototype.animate = function (frames, timing) {
            const flight = animate.call(this, frames, timing);
            if (frames.translate) flights.push(flight.finished.then(() => true, () => false));
            return flight;
        };
    }""")
    await player.page.reload()
    await player.at_rest()
    assert await player.page.evaluate("Promise.all(flights)") == [True] * 28


async def test_a_hint_to_look_through_lights_its_button(site, visit):
    await site.deal(deck=stacked("KS", "KH", "KD", "KC", "9S", "9C", "9H"), draw=3)
    player = await visit(await site.link(), TALL_PHONE)
    await player.button("Coach").tap()
    await expect(player.page.locator(".hinted")).to_have_text("Look through", timeout=120_000)
    await expect(player.page.locator(".ring.hint")).to_have_count(0)


async def test_enter_on_a_tray_card_offers_its_places_and_keeps_the_focus(site, visit):
    game_id = await site.deal(deck=stacked("8S", "8C", stock="2D 7H"))
    await site.tap_in_chat(ANN, game_id, Verb.LOOK)
    player = await visit(await site.link())
    await player.button("Stock: 7♥ → 8♠").press("Enter")
    await player.dialog.get_by_role("button", name="Stock: 7♥ → 8♣").press("Enter")
    assert (await player.log(site, game_id)).endswith(";d,d,7H 2;")
    await expect(player.page.locator("#seen :focus")).to_have_count(1)


async def test_the_focus_stays_on_a_button_that_leads_to_the_same_buttons(site, visit):
    await site.deal()
    player = await visit(await site.link())
    await player.page.evaluate("""async () => {
        const {showPanel} = await import(new URL('panel.js', document.querySelector('[src]').src));
        const step = (n) => showPanel({title: `Step ${n}`, buttons: [
            {label: 'Previous', ask: {do: 'Step', n: n - 1}, tone: '', enabled: n > 0},
            {label: 'Next', ask: {do: 'Step', n: n + 1}, tone: '', enabled: n < 3},
        ]}, (ask) => step(ask.n));
        step(0);
    }""")
    for step in (1, 2, 3):
        await expect(player.button("Next")).to_be_focused()
        await player.page.keyboard.press("Enter")
        await expect(player.dialog).to_contain_text(f"Step {step}")
    await expect(player.button("Close")).to_be_focused()


async def test_after_a_turn_of_the_phone_all_can_be_read(site, visit):
    await site.deal(deck=CHOICES)
    line = await site.sit()
    await line.ask("ChooseDaily", draw=3, date="yesterday")  # a long title
    await site.tap_in_chat(ANN, line.board["game"], Verb.LOOK)
    player = await visit(await site.link(replace(ANN, locale="de")), TALL_PHONE)
    page = player.page
    await page.keyboard.press("c")
    await expect(player.note).to_contain_text("💡", timeout=120_000)
    for device in (SIDEWAYS, SMALL_PHONE, SIDEWAYS):
        await page.set_viewport_size(device["viewport"])
        await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        await expect(player.note).to_be_in_viewport(ratio=1)
        assert await page.evaluate(_COVERED_HINTS) == 0
        assert await page.locator("#title").evaluate("(it) => it.scrollWidth <= it.clientWidth")


async def test_a_dialog_shows_that_it_has_more_below(site, visit):
    await site.deal()
    player = await visit(await site.link(), SIDEWAYS)
    await open_settings(player)
    body = player.page.locator("#panel-body")
    await expect(body).to_have_class("more-below")
    await body.evaluate("(it) => it.scrollTo(0, it.scrollHeight)")
    await expect(body).not_to_have_class("more-below")
