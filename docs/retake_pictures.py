"""Retake the README's pictures by playing in the demo: `python -m docs.retake_pictures`.

Races and co-op games are dealt by chance, so look at what comes out. The daily is the tests'
fixed one, whose par is not the coach's.
"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.bot.demo.driver import Chat, demo
from tests.browser import launch_options

IMAGES = Path(__file__).parent / "images"
WINDOW = {"viewport": {"width": 1000, "height": 860}, "device_scale_factor": 1.25}
PHONE = {"viewport": {"width": 400, "height": 740}, "device_scale_factor": 1.5}
DEAL = 7


def save(page, name):
    page.locator("#feed").evaluate_all("all => all.forEach(it => it.scroll(0, it.scrollHeight))")
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # for pictures to load and cards to land
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.save(IMAGES / f"{name}.png", optimize=True)


def dismiss_all(chat):
    private = chat.page.get_by_role("button", name="Dismiss")
    for left in reversed(range(private.count())):
        private.last.click()
        expect(private).to_have_count(left)


def play(chats, taps, saying=""):
    """Take turns at the first move that is new, and go through the stock when there is none."""
    moved = set()
    for turn in range(taps):
        chat = chats[turn % len(chats)]
        labels = chat.message(saying).locator(".control:enabled").all_inner_texts()
        moves = [label for label in labels if "→" in label and "(-" not in label]
        home = [label for label in moves if "home" in label.partition("→")[2]]
        fresh = [label for label in moves if label.partition("→")[0] not in moved]
        label = (home or fresh or [each for each in labels if each == "Next playable"] or labels)[0]
        moved.add(label.partition("→")[0])
        chat.tap(label, saying)
        chat.page.wait_for_timeout(200)  # at a pace that the bot's limits allow


def game(chat):
    chat.start(f"/solitaire new deal:{DEAL}")
    play([chat], 20)
    chat.tap("Hint")
    hinted = chat.message().get_by_role("button", name="💡")
    while "→" not in hinted.inner_text():  # an arrow between cards says more than one at the stock
        chat.tap(hinted.inner_text())
        chat.tap("Hint")
    dismiss_all(chat)
    save(chat.page, "demo-play")
    table = chat.open_table()
    phones(table)
    table.close()


def phones(table):
    """Save the table on two phones: as it comes, and left-handed with another card back."""
    size = [round(side * WINDOW["device_scale_factor"]) for side in WINDOW["viewport"].values()]
    picture = Image.new("RGB", size, "#313338")
    table.set_viewport_size({"width": 390, "height": 844})

    def add(middle):
        table.mouse.move(0, 0)
        table.wait_for_timeout(2000)  # for the cards to land
        shot = Image.open(io.BytesIO(table.screenshot()))
        picture.paste(
            shot, (round(size[0] * middle - shot.width / 2), (size[1] - shot.height) // 2)
        )

    add(0.27)
    for label in ("More", "Settings"):
        table.get_by_role("button", name=label, exact=True).click()
    table.get_by_label("Left-handed").check()
    table.get_by_role("radio", name="Red").check()
    for label in ("Close", "Hint"):
        table.get_by_role("button", name=label, exact=True).click()
    expect(table.locator("#note")).to_contain_text("💡")
    add(0.73)
    picture.save(IMAGES / "table.png", optimize=True)


def coop(one, two):
    one.send("/solitaire coop")
    play([one, two], 16, "Co-op")
    save(two.page, "demo-coop")


def race(one, two):
    one.start("/solitaire race difficulty:easy")
    two.tap("Join", "🏁")
    one.tap("Start", "🏁")
    for racer, taps in ((one, 36), (two, 20)):
        racer.tap("My board", "🏁")
        play([racer], taps)
        racer.resign()
    one.message("Rematch").wait_for()
    dismiss_all(one)
    save(one.page, "demo-race")


def daily(one, two):
    for player, taps in ((one, 20), (two, 36)):
        player.start("/solitaire daily")
        play([player], taps)
        player.resign()
        player.tap("Share")
    two.send("/solitaire leaderboard")
    dismiss_all(two)
    save(two.page, "demo-daily")


def main():
    with TemporaryDirectory() as folder, demo(folder) as process, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        pages = [browser.new_context(**device).new_page() for device in (WINDOW, PHONE, PHONE)]
        for page in pages:
            page.goto(process.url)
        window, one, two = map(Chat, pages)
        two.become("Player Two")
        game(window)
        window.page.close()
        for scene in (coop, race, daily):
            scene(one, two)


if __name__ == "__main__":
    main()
