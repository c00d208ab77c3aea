"""The page in Chromium: whole games, and the faults that browser solitaires are known for."""

import time

import pytest
from playwright.async_api import expect

from engine import Position, Rules, read_deck
from engine.choices import stock_offers
from engine.moves import DRAW, parse_move
from tests.bot.web.site import CHOICES, stacked
from tests.browser import DESKTOP, PHONE, SMALL_PHONE, TALL_PHONE
from tests.world import WINS

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIDEWAYS = PHONE | {"viewport": {"width": 568, "height": 320}}


@pytest.mark.parametrize(
    ("way", "device", "draw"),
    [
        ("by_touch", SMALL_PHONE, 3),
        ("by_touch", TALL_PHONE, 1),
        ("by_mouse", DESKTOP, 1),
        ("by_keys", DESKTOP, 3),
    ],
)
async def test_a_whole_game_is_won(site, visit, way, device, draw):
    win = min((win for win in WINS if win["draw"] == draw), key=lambda win: len(win["moves"]))
    game_id = await site.deal(deck=win["deck"], draw=draw)
    player = await visit(await site.link(), device)
    position = Position.deal(read_deck(win["deck"]), Rules(draw))
    for move in map(parse_move, win["moves"]):
        await getattr(player, way)(move)
        position = position.play(move)
        if not (any(position.hidden) or position.stock or position.waste):
            break  # the rest flies home by itself
        if move != DRAW or not position.recycles:
            await player.comes_to(position)
    await expect(player.dialog).to_contain_text("Won!")
    assert (await site.stored(game_id)).outcome == "won"


async def test_finish_sends_the_cards_home_and_a_win_is_celebrated(site, visit):
    game_id = await site.deal(auto_play=True)
    player = await visit(await site.link(), PHONE, reduced_motion="no-preference")
    await player.button("AC").tap()
    await player.page.evaluate("""() => {
        window.inFullLight = 0;
        const {animate} = Element.prototype;
        Element.prototype.animate = function (frames, timing) {
            if (frames[0]?.rotate && !document.querySelector('dialog[open]')) inFullLight++;
            return animate.call(this, frames, timing);
        };
    }""")
    await player.button("Finish").tap()
    circling = "document.getAnimations().filter((a) => a.effect.getKeyframes()[0].rotate).length"
    await expect(player.dialog).to_contain_text("Score 625")
    assert await player.page.evaluate("inFullLight") == 52
    await player.button("New game").tap()
    await expect(player.note).to_have_text("A new deal, and it can be won.")
    assert await player.page.evaluate(circling) == 0
    assert (await site.stored(game_id)).outcome == "won"


async def test_nothing_moves_for_those_who_ask_for_less_motion(site, visit):
    await site.deal(auto_play=True)
    player = await visit(await site.link())
    await player.page.evaluate("void (Element.prototype.animate = () => { throw Error('moved') })")
    await player.button("AC").click()
    await player.button("Finish").click()
    await expect(player.dialog).to_contain_text("Won!")


async def test_taps(site, visit):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link(), PHONE)
    # A double tap makes one move, though the 2♣ under the ace could follow it.
    x, y = await player.middle("AC")
    now = time.time()
    for kind, at in (("Start", 0), ("End", 0.05), ("Start", 0.2), ("End", 0.25)):
        await player.touch(kind, (x, y) if kind == "Start" else None, now + at)
        await player.settled()
    assert await player.log(site, game_id) == "AC f;"
    # A few pixels of slip are still a tap.
    x, y = await player.middle("7H")
    now = time.time()
    await player.touch("Start", (x, y), now)
    await player.touch("Move", (x + 6, y - 7), now + 0.02)
    await player.touch("End", None, now + 0.05)
    assert await player.log(site, game_id) == "AC f;7H 2;"
    await player.button("2D").tap()
    await expect(player.page.get_by_role("log")).to_contain_text("That card has nowhere to go.")
    await expect(player.page.get_by_role("log")).to_contain_text("7 of hearts onto 8 of spades.")
    await expect(player.page.get_by_role("log")).to_contain_text(
        "2 of clubs turned up in column 4."
    )
    for _ in range(6):
        await player.by_touch(DRAW)
    assert await player.log(site, game_id) == "AC f;7H 2;" + "d;" * 6
    assert await player.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


async def test_holding_a_card_offers_each_of_its_places(site, visit):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link(), PHONE)
    # Counted forwards: Chromium moves a time from before the page opened up to its opening.
    now = time.time()
    await player.touch("Start", await player.middle("7H"), now)
    await player.touch("End", None, now + 1)
    await expect(player.button("7H")).to_have_attribute("aria-pressed", "true")
    await expect(player.page.locator("#targets .ring")).to_have_count(2)
    await player.button("8C").tap()
    assert await player.log(site, game_id) == "7H 3;"


@pytest.mark.parametrize("turned", [False, True])
async def test_a_card_stays_under_the_finger_and_lands_where_it_overlaps_most(site, visit, turned):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link(), PHONE)
    if turned:
        await player.page.set_viewport_size(SIDEWAYS["viewport"])
        await player.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
        )
    card, left, right = [await player.box(name) for name in ("7H", "8S", "8C")]
    # The finger, at the card's left edge, is over one 8 while most of the card is over the other.
    start = card["x"] + 3, card["y"] + 5
    end = left["x"] + 0.7 * (right["x"] - left["x"]) + 3, right["y"] + 95
    assert end[0] < left["right"]
    await player.touch("Start", start)
    await player.touch("Move", end)
    await expect(player.page.locator(".ring.near")).to_have_count(1)
    held = await player.box("7H")
    assert (held["x"] + 3, held["y"] + 5) == pytest.approx(end, abs=1)
    await player.touch("End")
    assert await player.log(site, game_id) == "7H 3;"
    # Let go over nothing that takes it, a card goes back; and pulling down scrolls nothing.
    before = await player.box("2D")
    x, y = await player.middle("2D")
    await player.swipe((x, y), (x, y + 150))
    assert await player.box("2D") == before
    assert await player.log(site, game_id) == "7H 3;"


async def test_hint_undo_and_redo_by_keys(site, visit):
    game_id = await site.deal(deck=stacked("AC", stock="KS"))
    player = await visit(await site.link())
    press = player.page.keyboard.press
    await player.button("Look through").click()
    looked = await player.log(site, game_id)
    await press("h")
    await expect(player.note).to_contain_text("💡")
    await expect(player.page.locator("#arrows")).to_be_visible()
    await expect(player.page.locator("#title")).to_contain_text("assisted")
    await press("Space")
    await expect(player.page.locator("#arrows")).to_be_hidden()
    await press("Control+z")
    assert await player.log(site, game_id) == looked
    await press("Control+y")
    assert await player.log(site, game_id) == f"{looked}d;"
    # After a click on Undo, Space draws and does not press Undo again.
    await player.button("Undo").click()
    await press("Space")
    await press("Space")
    assert await player.log(site, game_id) == f"{looked}d;d;"


async def test_a_card_in_the_tray_is_one_tap_and_one_undo(site, visit):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link(), SMALL_PHONE)
    await expect(player.page.locator("#tray")).to_be_hidden()
    await player.button("Look through").tap()
    await expect(player.page.locator("#seen .chip:not(.back)")).to_have_count(24)
    looked = (await site.stored(game_id)).game
    chip = player.button("Stock: 6♠ → 7♥")
    box = await chip.bounding_box()
    assert min(box["width"], box["height"]) >= 24
    assert await player.serious_faults() == []
    await chip.tap()
    assert await player.log(site, game_id) == f"{looked.log}d,6S 1;"
    await player.button("Undo").tap()
    await player.comes_to(looked.position)


async def test_a_tray_card_with_two_places_goes_to_the_best_unless_it_is_held(site, visit):
    game_id = await site.deal(deck=stacked("8S", "8C", stock="2D 7H"))
    player = await visit(await site.link(), SMALL_PHONE)
    await player.button("Look through").tap()
    await player.button("Stock: 7♥ → 8♠").tap()
    assert (await player.log(site, game_id)).endswith(";d,d,7H 1;")
    await player.button("Undo").tap()
    await player.button("Stock: 7♥ → 8♠").click(delay=500)
    await player.dialog.get_by_role("button", name="Stock: 7♥ → 8♣").tap()
    assert (await player.log(site, game_id)).endswith(";d,d,7H 2;")


async def test_a_new_game_with_options_asks_before_it_replaces(site, visit):
    old = await site.deal()
    player = await visit(await site.link(), SMALL_PHONE)
    await player.button("Stock").tap()
    await player.button("More").tap()
    await player.button("New game").tap()
    await player.page.get_by_label("Cards per draw").select_option("3")
    await player.page.get_by_label("Scoring").select_option("vegas")
    await player.page.get_by_label("Deal number or code").fill("617")
    assert await player.serious_faults() == []
    await player.button("Deal").tap()
    await expect(player.button("Keep it")).to_be_focused()
    assert (await site.stored(old)).outcome is None
    await player.button("Replace it").tap()
    await expect(player.note).to_have_text(
        "Deal 617. These cards weren't freshly shuffled, so this game doesn't count in your Vegas "
        "total."
    )
    await expect(player.page.locator("#title")).to_have_text("Draw 3, Vegas, 3 passes (practice)")
    assert (await site.stored(old)).outcome == "replaced"


async def test_a_theme_is_the_players_own_setting(site, visit):
    await site.deal()
    player = await visit(await site.link(), SMALL_PHONE)
    assert await player.serious_faults() == []
    for theme in ("dark", "contrast"):
        await player.button("More").tap()
        await player.button("Settings").tap()
        await player.page.get_by_label("Theme").select_option(theme)
        async with player.page.expect_response(f"**/cards/{theme}.webp"):
            await player.button("Save").tap()
        await expect(player.page.locator("html")).to_have_attribute("data-cards", theme)
        await player.button("Stock").tap()
        await player.settled()
        assert (await site.services.players.find(1)).theme == theme
        assert await player.serious_faults() == []


_OUT_OF_SIGHT = """() => {
    const felt = document.querySelector('#felt').getBoundingClientRect();
    const screen = {left: 0, top: 0, right: innerWidth, bottom: innerHeight};
    const outside = (selector, area) => [...document.querySelectorAll(selector)].filter((each) => {
        const box = each.getBoundingClientRect();
        return box.left < area.left - 1 || box.top < area.top - 1
            || box.right > area.right + 1 || box.bottom > area.bottom + 1;
    });
    const found = [...outside('.art, .place', felt), ...outside('button, .chip, header *', screen)];
    return found.map((each) => each.outerHTML);
}"""


async def test_the_longest_column_fits_every_screen(site, visit):
    run = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]
    deck = stacked("2D", "3D", "4D", "5D", "6D", "7D", "KS", stock=" ".join(run))
    game_id = await site.deal(deck=deck)
    line = await site.sit()
    for card in run:
        await line.ask("draw")
        await line.move(card, 12)
    await line.ask("look")
    position = (await site.stored(game_id)).game.position
    assert len(position.columns[6]) == 19 and stock_offers(position)
    player = await visit(await site.link(), PHONE)
    for size in ((320, 568), (568, 320), (390, 844), (844, 390), (768, 1024), (1280, 720)):
        await player.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        await player.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
        )
        assert await player.page.evaluate(_OUT_OF_SIGHT) == [], size
        covered, last = await player.box("2H"), await player.box("AS")
        assert last["width"] >= 40, size
        assert covered["height"] + 1 >= 0.22 * last["height"], size  # its index shows


async def test_the_first_load_is_small_and_sharp(site, visit):
    await site.deal()
    phone = PHONE | {"viewport": {"width": 430, "height": 932}, "device_scale_factor": 3}
    player = await visit(await site.link(), phone)
    await player.page.wait_for_load_state("networkidle")
    drawn = await player.page.evaluate(
        "JSON.parse(document.querySelector('#page').text).sheet.width"
    )
    assert drawn >= 3 * (await player.box("AC"))["width"]
    print(f"First load: {site.relay.bytes_sent / 1024:.0f} KiB")
    assert 100 * 1024 < site.relay.bytes_sent < 250 * 1024


async def test_the_coach_points_to_a_move_and_its_reasons_can_all_be_read(site, visit):
    game_id = await site.deal(deck=CHOICES)
    player = await visit(await site.link(), SIDEWAYS)
    await player.button("Look through").tap()  # or the coach would point to that button
    await player.at_rest()
    await player.button("Coach").tap()
    await expect(player.note).to_contain_text("💡", timeout=120_000)
    await expect(player.note).to_be_in_viewport(ratio=1)
    await expect(player.page.locator(".ring.hint").first).to_be_visible()
    assert (await site.stored(game_id)).assisted


async def test_a_review_has_its_picture_and_play_goes_on_from_it(site, visit):
    await site.deal()
    player = await visit(await site.link(), SMALL_PHONE)
    await player.button("Stock").tap()
    await player.button("More").tap()
    await player.button("Resign").tap()
    await expect(player.dialog).to_contain_text("The game will end with its current score.")
    await player.button("Resign").tap()
    await player.button("Review").tap()
    await expect(player.dialog).to_contain_text("It could still be won", timeout=120_000)
    picture = player.dialog.get_by_role("img", name="The chance of winning")
    assert await picture.evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 0
    assert await player.serious_faults() == []
    await player.button("Play on from here").tap()
    await expect(player.note).to_contain_text("playing on from move")
