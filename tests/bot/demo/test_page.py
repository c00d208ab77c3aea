"""The demo's page over the real bot, on a desktop and at 360 px. The tests share one demo."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.bot.demo.driver import Chat, demo
from tests.browser import DESKTOP, PHONE, SMALL_PHONE, serious_faults
from tests.world import EASY

# Its first position has more moves than one row holds.
BUSY = (
    "8H 2C 8D 2D 2H 7S 2S 3C 3D 7C 3H 3S 4C 4D 6H 4H 4S 5C 5D 5H 6D 5S 6C 6S 7D 7H 8C KS "
    "8S 9C 9D 9H 9S TC TD TH TS JC JD JH JS QC QD QH QS KC KD KH AS AC AD AH"
)

# For tests that don't depend on the screen's size.
on_one_device = pytest.mark.parametrize("device", [PHONE], ids=["once"], indirect=True)


@pytest.fixture(scope="module", params=[PHONE, DESKTOP], ids=["360px", "desktop"])
def device(request):
    return request.param


@pytest.fixture(scope="module")
def url(device, tmp_path_factory):
    """A demo for each device, so that neither uses up the other's allowances."""
    with demo(tmp_path_factory.mktemp("demo")) as process:
        yield process.url


@pytest.fixture
def chat(url, device, open_page):
    return Chat(open_page(url, device))


@pytest.fixture
def second(url, device, open_page):
    chat = Chat(open_page(url, device))
    chat.become("Player Two")
    return chat


def deal(chat, options):
    chat.start(f"/solitaire new {options}")


def test_it_opens_on_a_whole_board_that_a_tap_changes(chat):
    picture, draw = chat.picture(), chat.button("Draw")
    for part in (picture, draw, chat.button("More"), chat.send_button):
        expect(part).to_be_in_viewport(ratio=0.99)
    before, box, place = picture.screenshot(), picture.bounding_box(), draw.bounding_box()
    assert box["y"] + box["height"] < place["y"] == chat.button("More").bounding_box()["y"]
    chat.tap("Draw")
    expect(chat.message()).to_contain_text("Drew")
    assert chat.picture().screenshot() != before


def test_the_page_speaks_of_the_game_and_of_no_test_tool(chat):
    expect(chat.page).to_have_title("Klondike")
    chat.send("/solitaire play")
    assert not re.search("simcord|preview|callback", chat.page.content(), re.IGNORECASE)
    chat.box.fill("/")
    expect(chat.suggestion("/solitaire daily")).to_contain_text("Play today's daily")
    assert serious_faults(chat.page) == []


def test_send_is_on_the_screen_for_every_command(chat):
    chat.page.get_by_role("button", name="Commands").click()
    chat.idle()
    commands = chat.page.locator("#suggestions strong").all_text_contents()
    assert {"/solitaire daily", "/solitaire privacy", "/solitaire-admin remove"} <= {*commands}
    for command in commands:
        chat.box.fill("/")
        chat.pick(command)
        expect(chat.send_button).to_be_in_viewport(ratio=1)
    chat.box.fill("/")
    chat.pick("/solitaire privacy")
    chat.send_button.click()
    expect(chat.message()).to_contain_text("used /solitaire privacy")


@on_one_device
def test_typed_commands_are_answered(chat):
    deal(chat, f"draw:3 deal:{BUSY}")
    expect(chat.message()).to_contain_text("Draw 3")
    chat.send("/solitaire move 7s 8h")
    expect(chat.message()).to_contain_text("1 move")


@on_one_device
def test_a_slip_is_explained_and_what_was_typed_stays(second):
    slips = {
        "hello": "isn't a command",
        "/solitaire new draw:2": "Draw 1, Draw 3",
        "/solitaire-admin status": "Switch to Player One",
    }
    for text, why in slips.items():
        second.box.fill(text)
        second.send_button.click()
        expect(second.notice).to_contain_text(why)
        expect(second.box).to_have_value(text)


def test_more_opens_in_sight_with_six_moves(chat):
    deal(chat, f"draw:1 deal:{BUSY}")
    buttons = chat.message().locator(".control")
    assert buttons.filter(has_text="→").count() >= 6
    chat.tap("More")
    expect(chat.button("Resign")).to_be_visible()
    for button in buttons.all():
        expect(button).to_be_in_viewport(ratio=0.99)


@on_one_device
def test_enter_sends_what_is_typed_and_picks_only_what_is_marked(chat):
    deal(chat, f"draw:1 deal:{BUSY}")
    chat.box.fill("/solitaire mov")
    chat.box.press("Enter")
    expect(chat.suggestion("Draw")).to_be_visible()  # before a letter of the move is typed
    chat.box.press_sequentially("d, d")
    chat.idle()
    expect(chat.page.locator("#suggestions").get_by_role("option").first).to_be_visible()
    chat.send()
    expect(chat.message()).to_contain_text("2 moves")

    chat.box.fill("/solitaire stats player:one")
    expect(chat.suggestion("@Player One")).to_be_visible()
    for key in ("ArrowDown", "Enter"):
        chat.box.press(key)
    expect(chat.box).to_have_value("/solitaire stats player:@Player One ")
    chat.send()
    expect(chat.message()).to_contain_text("used /solitaire stats")


@on_one_device
def test_a_command_mention_puts_its_command_in_the_box(device, open_page, tmp_path):
    with demo(tmp_path, command=[sys.executable, "-m", "tests.bot.demo.toy_bot"]) as toy:
        chat = Chat(open_page(toy.url, device))
        chat.send("/solitaire mention")
        mention = chat.button("/solitaire play")
        assert serious_faults(chat.page) == []
        for use in (mention.click, lambda: mention.press("Enter"), lambda: mention.press("Space")):
            chat.box.fill("/solitaire say text:a draft")
            chat.box.press("Escape")
            use()
            expect(chat.box).to_have_value("/solitaire play ")
            expect(chat.box).to_be_focused()
        chat.send()
        expect(chat.message()).to_contain_text("used /solitaire play")


def test_chosen_values_are_shown_whole(chat):
    chat.box.fill("/solitaire leaderboard ")
    chat.pick("board:", "Free play", "period:", "This month", "draw:", "Draw 3")
    expect(chat.box).to_have_value(re.compile("period:This month draw:Draw 3 $"))
    assert chat.box.evaluate(
        "b => b.scrollWidth <= b.clientWidth && b.scrollHeight <= b.clientHeight"
    )
    expect(chat.box).to_be_in_viewport(ratio=1)
    chat.send()
    expect(chat.message()).to_contain_text(re.compile("Free play.*Draw 3"))


@on_one_device
def test_results_to_remove_are_listed_before_a_key_is_typed(chat, second):
    second.open_menu().get_by_role("button", name="Today’s challenge").click()
    second.idle()
    second.tap("Draw")
    second.resign()
    chat.box.fill("/solitaire-admin remove ")
    chat.pick("@Player Two", "result:")
    chat.page.get_by_role("option", name=re.compile("daily", re.IGNORECASE)).click()
    chat.send()
    expect(chat.message()).to_contain_text("Removed Player Two")


@on_one_device
def test_two_tabs_that_tap_the_same_coop_move_make_it_once(url, device, open_page):
    one, page, held = Chat(open_page(url, device)), open_page("about:blank", device), []

    def lag(socket):
        """The second tab's tap is still on its way when the first one's has been answered."""
        server = socket.connect_to_server()
        socket.on_message(lambda frame: held.append((server, frame)))

    page.route_web_socket("**/socket*", lag)
    page.goto(url)
    two = Chat(page)
    two.become("Player Two")
    one.send("/solitaire coop draw:1")
    two.button("Draw", "Co-op").click()
    one.tap("Draw", "Co-op")
    expect(two.message("Co-op")).to_contain_text("Player One: Drew")
    ((server, frame),) = held
    assert json.loads(frame)["press"].startswith("k1:")
    server.send(frame)
    two.idle()
    for chat in (one, two):
        # Not the count of moves: on this shuffled deal, auto-play may have added some.
        picture = chat.message("Co-op").locator(".picture")
        expect(picture).to_have_accessible_name(re.compile("^Stock: 23 cards"))


@on_one_device
def test_private_messages_and_players_stay_with_their_tabs(chat, second):
    second.send("/solitaire help")
    chat.page.reload()
    second.page.reload()
    expect(second.page.get_by_role("button", pressed=True)).to_have_text("Player Two")
    expect(second.message("Player Two used /solitaire help")).to_contain_text("Only you can see")
    chat.idle()
    expect(chat.message("Player Two used /solitaire help")).to_have_count(0)


@on_one_device
def test_a_race_has_standings_that_move_by_themselves(chat, second):
    chat.send("/solitaire race minutes:20")
    expect(second.message("🏁")).to_contain_text("in 10 minutes")
    second.tap("Join", "🏁")
    chat.tap("Start", "🏁")
    expect(second.message("🏁")).to_contain_text("in 20 minutes")
    for racer in (second, chat):
        racer.tap("My board", "🏁")
        racer.tap("Draw")
        racer.resign()
    expect(second.message("Rematch")).to_contain_text(re.compile("resigned.*resigned", re.S))


def test_a_won_game_and_its_replay_show_as_pictures(chat):
    deal(chat, f"draw:1 deal:{EASY}")
    for label in ("A♣ → home", "Finish"):
        chat.tap(label)
    expect(chat.picture()).to_have_attribute("alt", re.compile("A win"))
    chat.tap("Replay")
    expect(chat.message().locator(".picture")).to_have_attribute("alt", re.compile("An animation"))
    chat.picture()


def test_the_table_is_one_tap_away_for_each_player_at_once(chat):
    deal(chat, f"draw:1 deal:{EASY}")
    count = chat.messages.count()
    first = chat.open_table()
    expect(chat.messages).to_have_count(count)  # the link is spent, and not shown
    chat.become("Player Two")
    deal(chat, f"draw:1 deal:{BUSY}")
    chat.tap("Table")
    with chat.page.context.expect_page() as opened:
        chat.message().get_by_role("link", name="Open the table").click()
    expect(opened.value.get_by_role("button", name="8 of hearts")).to_be_visible()

    first.reload()
    first.get_by_role("button", name="Stock").click()
    expect(first.get_by_role("button", name="8 of clubs").first).to_be_visible()
    chat.become("Player One")
    chat.send("/solitaire play")
    expect(chat.picture()).to_have_attribute("alt", re.compile("Waste: 1 card"))


@on_one_device
def test_nothing_is_wider_than_320_px(url, open_page):
    chat = Chat(open_page(url, SMALL_PHONE))
    chat.send("/solitaire settings text_only:true")
    chat.send("/solitaire play")
    wide = chat.page.locator("main :is(button, a, img, .text, .embed)").evaluate_all(
        "all => all.filter(it => it.getBoundingClientRect().right > 320).map(it => it.outerHTML)"
    )
    chat.send("/solitaire settings text_only:false")
    assert wide == []
