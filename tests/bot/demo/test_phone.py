"""The chat board under one thumb: what fits on a phone, what stays put, and what is held back."""

import pytest
from playwright.sync_api import expect

from bot.demo.views import LOCALES
from bot.words.languages import language_of
from bot.words.markup import PLAIN
from bot.words.saying import say, speaking
from tests.bot.demo.driver import Chat, demo
from tests.browser import PHONE
from tests.world import WINS

DECK = WINS[0]["deck"]  # shows 9♦ Q♦ 2♥ 2♠ 2♦ 4♠ 5♣, and draws 3♠ 7♦ J♥ A♠ 4♥ …
TALL, SHORT, NARROW = ({"width": w, "height": h} for w, h in ((390, 720), (375, 553), (320, 568)))


@pytest.fixture
def chat(tmp_path, open_page):
    """A demo for each test, since a player has one ranked daily."""
    with demo(tmp_path) as process:
        yield Chat(open_page(process.url, PHONE | {"viewport": TALL}))


def resize(chat, viewport):
    chat.page.set_viewport_size(viewport)
    chat.page.evaluate("new Promise(it => requestAnimationFrame(() => requestAnimationFrame(it)))")


def all_in_view(chat, parts=".text, .picture, .control"):
    for part in chat.message().locator(parts).all():
        expect(part).to_be_in_viewport(ratio=0.98)


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def question_shows(chat):
    """Whether all the text after the heading is below the top of the feed."""
    return (
        chat.message()
        .locator(".text")
        .evaluate(
            """text => {
          const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
          while (!walker.nextNode().data.includes("\\n"));
          const range = new Range();
          range.setStart(walker.currentNode, walker.currentNode.data.indexOf("\\n") + 1);
          range.setEndAfter(text.lastChild);
          const top = document.getElementById("feed").getBoundingClientRect().top;
          return range.getBoundingClientRect().top >= top - 1;
        }"""
        )
    )


@pytest.mark.parametrize("locale", sorted(set(LOCALES) - {"es-419"}))
def test_a_board_fits_a_phone_and_yes_is_never_under_its_opener(chat, locale):
    chat.speak(locale)
    chat.send("/solitaire daily")
    all_in_view(chat)
    with speaking(language_of(locale), PLAIN):
        more, no, yes = say("More"), say("No, keep playing"), say("Yes, go on")
        chat.tap(say("Look through"))
        all_in_view(chat)
        for viewport, opener in ((NARROW, say("Restart")), (SHORT, say("Coach"))):
            resize(chat, viewport)
            place = chat.button(more).bounding_box()
            chat.tap(more)
            assert chat.button(more).bounding_box() == pytest.approx(place, abs=1)
            openers = chat.message().locator(".row").last.locator(".control").all()
            boxes = [one.bounding_box() for one in (*openers, chat.button(say("Hint")))]
            chat.tap(opener)
            assert not any(overlap(chat.button(yes).bounding_box(), box) for box in boxes)
            assert chat.button(more).bounding_box() == pytest.approx(place, abs=1)
            if viewport is NARROW:
                chat.tap(no)
        all_in_view(chat, ".picture, .control")
        assert question_shows(chat)
        resize(chat, TALL)
        chat.tap(yes)
    expect(chat.message().locator(".text")).to_contain_text("💡")
    all_in_view(chat)


def test_a_changed_button_is_held_back_and_an_unchanged_one_is_not(chat):
    chat.start(f"/solitaire new deal:{DECK}")
    expect(chat.button("Draw")).to_be_enabled()
    chat.page.clock.install()
    chat.page.clock.pause_at(chat.page.evaluate("Date.now()") / 1000 + 3600)
    chat.tap("Look through")
    stock_move = chat.button("» A♠ → home")
    expect(stock_move).to_be_disabled()
    expect(chat.button("Draw")).to_be_enabled()
    stock_move.click(force=True)
    chat.idle()
    expect(chat.message()).to_contain_text("Looked through")
    chat.page.clock.run_for(500)
    chat.tap("» A♠ → home")
    expect(chat.message()).to_contain_text("2♠ went home")


def test_a_refused_move_stays_in_the_box(chat):
    chat.start(f"/solitaire new deal:{DECK}")
    count = chat.messages.count()
    chat.box.fill("/solitaire move 9d qd")
    chat.box.press("Enter")
    expect(chat.messages).to_have_count(count + 1)
    chat.idle()
    expect(chat.box).to_have_value("/solitaire move 9d qd")
    chat.send("/solitaire move d")


def test_an_answer_comes_into_view_from_its_top(chat):
    chat.send("/solitaire daily yesterday")
    expect(chat.message()).to_contain_text("practice")
    chat.start("/solitaire daily")
    chat.tap("Draw")
    chat.resign()
    all_in_view(chat)  # a lost daily, with another game waiting
    chat.send("/solitaire help")
    for topic in ("Buttons", "Ranking"):
        expect(chat.message().locator(".text strong").first).to_be_in_viewport(ratio=0.98)
        chat.tap(topic)
    expect(chat.message().locator(".text strong").first).to_be_in_viewport(ratio=0.98)
    count = chat.messages.count()
    chat.page.get_by_role("button", name="Share", exact=True).click()
    expect(chat.messages.nth(count).locator(".text").first).to_be_in_viewport(ratio=0.98)
