"""`klondike demo` as a real process, played in headless Chromium."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.world import EASY

COMMAND = [sys.executable, "-m", "bot", "demo", "--no-browser"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=30_000)


def surroundings(folder):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("KLONDIKE_", "DISCORD_"))}
    return {"cwd": folder, "env": kept | {"TMPDIR": str(folder), "KLONDIKE_FAST": "0"}}


@contextmanager
def demo(folder, *options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *options], **pipes, **surroundings(folder)) as process:
        try:
            first = process.stdout.readline()
            assert first, process.stderr.read()
            process.url = re.search(r"http://127\.0\.0\.1:\d+/#\S+", first)[0]
            yield process
            process.terminate()
            assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()


def refusal(folder, *options):
    done = subprocess.run(
        [*COMMAND, *options], capture_output=True, text=True, timeout=60, **surroundings(folder)
    )
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    return done.stderr


class Tab:
    def __init__(self, browser, url, width=1280, height=900):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.goto(url)
        self.idle()

    def idle(self):
        self.page.locator("#preview-app[aria-busy=false]").wait_for()
        status = self.page.locator("#action-status")
        expect(status).not_to_contain_text("…")
        assert "not completed" not in status.text_content()

    def message(self, saying=""):
        return self.page.locator(".channel-message").filter(has_text=saying).last

    def tap(self, label, saying=""):
        with self.page.expect_response("**/api/action"):
            self.message(saying).get_by_role("button", name=label, exact=True).click()
        self.idle()

    def become(self, name):
        with self.page.expect_response("**/api/action"):
            self.page.locator("#viewer-picker").select_option(label=name)
        self.idle()

    def slash(self, name, **options):
        page = self.page
        page.locator("#channel-composer-input").fill(f"/solitaire {name}")
        page.locator("#channel-composer").get_by_role("option").first.click()
        for option, value in options.items():
            page.locator(".command-ghost").click()
            page.locator(f".command-suggestion[data-value={option}]").click()
            page.locator(f".command-option-input[data-option={option}]").fill(value)
        with page.expect_response(lambda answer: "run_command" in (answer.request.post_data or "")):
            page.locator("#send-message").click()
        self.idle()

    def picture(self, saying=""):
        """The message's picture, once it has loaded."""
        image = self.message(saying).locator("img.attachment-image")
        expect(image).not_to_have_js_property("naturalWidth", 0)
        return image


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        assert not os.environ.get("CI"), "CI needs Chromium on PATH"
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def tab(browser, tmp_path):
    with demo(tmp_path) as process:
        tab = Tab(browser, process.url)
        yield tab
        tab.page.close()


def test_a_board_is_dealt_and_a_tap_changes_it(tab):
    before, box = tab.picture().screenshot(), tab.picture().bounding_box()
    draw = tab.message().get_by_role("button", name="Draw", exact=True)
    assert box["width"] >= 550 and draw.bounding_box()["y"] > box["y"] + box["height"]
    tab.tap("Draw")
    expect(tab.message()).to_contain_text("Drew")
    assert tab.picture().screenshot() != before

    tab.become("Player Two")
    tab.tap("Draw")
    expect(tab.message("someone else's game")).to_be_in_viewport()
    tab.tap("Play")
    expect(tab.message()).to_contain_text("Player Two · Draw 1 · Score 0")


def test_a_race_by_switching_players_with_standings_that_move_by_themselves(tab):
    tab.slash("race", minutes="20")
    tab.tap("Replace it")
    expect(tab.message()).to_contain_text("closes in 10 minutes")
    tab.become("Player Two")
    tab.tap("Join")
    tab.become("Player One")
    tab.tap("Start", "🏁")
    expect(tab.message("🏁")).to_contain_text("Time is up in 20 minutes")
    for player in ("Player Two", "Player One"):
        tab.become(player)
        tab.tap("My board", "🏁")
        for label in ("Draw", "More", "Resign", "Resign"):
            tab.tap(label)
    expect(tab.message("🏁").get_by_role("button", name="Rematch")).to_be_visible()
    expect(tab.message("🏁")).to_contain_text(re.compile("resigned.*move.*resigned.*move", re.S))


def test_coop_by_switching_players(tab):
    tab.slash("coop")
    for player in ("Player Two", "Player One"):
        tab.become(player)
        tab.tap("Draw")
        expect(tab.message("Co-op")).to_contain_text(f"{player}: Drew")


def test_a_won_game_and_its_replay_show_as_pictures(tab):
    tab.slash("new", deal=EASY)
    for label in ("Replace it", "A♣ → home", "Finish"):
        tab.tap(label)
    expect(tab.picture()).to_have_attribute("alt", re.compile("A win"))
    tab.tap("Replay")
    expect(tab.picture()).to_have_attribute("alt", re.compile("An animation"))


def test_a_result_is_laid_out_as_in_discord(tab):
    tab.slash("coop")
    for label in ("Draw", "More", "Resign", "Resign"):
        tab.tap(label)
    parts = (
        tab.picture(),
        *map(tab.message().locator, (".embed-card", ".message-components")),
    )
    tops = [part.bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)


def test_a_hinted_button_stays_green_under_the_pointer(tab):
    tab.tap("Hint")
    hinted = tab.message().get_by_role("button").filter(has_text="💡")
    hinted.hover()
    expect(hinted).to_have_css("background-color", "rgb(0, 108, 55)")


def test_moves_are_suggested_before_a_letter_is_typed(tab):
    composer = tab.page.locator("#channel-composer")
    for _ in range(2):
        composer.locator("#channel-composer-input").fill("/solitaire move")
        composer.get_by_role("option").first.click()
        expect(composer.get_by_role("option", name="Draw", exact=True)).to_be_visible()
        composer.get_by_role("button", name="Exit command mode").click()


def test_a_phone_shows_the_whole_board_and_its_first_buttons(tab, browser):
    phone = Tab(browser, tab.page.url, width=375, height=667)
    expect(phone.picture()).to_be_in_viewport(ratio=0.99)
    draw, more = (phone.message().get_by_role("button", name=name) for name in ("Draw", "More"))
    expect(more).to_be_in_viewport(ratio=0.99)
    assert more.bounding_box()["y"] == draw.bounding_box()["y"]
    assert phone.page.locator("#toolbar").bounding_box()["height"] < 60
    phone.page.close()


def test_an_update_on_its_way_spoils_no_click_but_one_on_a_changed_button(tab, browser):
    tab.become("Player Two")
    tab.slash("coop")
    other = Tab(browser, tab.page.url)
    expect(other.message("Co-op")).to_be_visible()

    def click_unaware(change):
        """Click Draw while the page has yet to hear of a change that the demo has published."""
        held = []
        tab.page.route("**/api/state", lambda route: held.append(route))
        change()
        tab.page.wait_for_timeout(1500)
        with tab.page.expect_response("**/api/action") as answer:
            tab.message("Co-op").get_by_role("button", name="Draw", exact=True).click()
        tab.page.unroute_all(behavior="ignoreErrors")
        return not answer.value.json()["rejected"]

    assert click_unaware(lambda: other.tap("Draw", "Player One · Draw 1"))
    expect(other.message("Co-op")).to_contain_text("Player Two: Drew")
    tab.idle()
    assert not click_unaware(lambda: other.tap("Draw", "Co-op"))
    other.page.close()


def test_a_kept_database_goes_on_where_it_stopped(browser, tmp_path):
    with demo(tmp_path, "--db", "kept.db") as process:
        tab = Tab(browser, process.url)
        tab.tap("Draw")
        position = tab.picture().get_attribute("alt")
    with demo(tmp_path, "--db", "kept.db") as process:
        assert Tab(browser, process.url).picture().get_attribute("alt") == position


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_nothing_behind(tmp_path, number):
    with demo(tmp_path) as process:
        workers = psutil.Process(process.pid).children()
        assert workers and list(tmp_path.iterdir())
        process.send_signal(number)
        process.wait(30)
        assert len(process.stdout.readlines()) == 2
    assert not any(worker.is_running() for worker in workers) and not list(tmp_path.iterdir())


def test_a_taken_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in refusal(tmp_path, "--port", str(port))


def test_a_bots_database_is_left_alone(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as file:
        file.executescript("CREATE TABLE servers (id); INSERT INTO servers VALUES (1234)")
    before = path.read_bytes()
    (tmp_path / ".env").write_text("KLONDIKE_DB=future.db")
    for name in ("other.db", "future.db"):
        assert "isn't a demo's database" in refusal(tmp_path, "--db", name)
    assert path.read_bytes() == before and len(list(tmp_path.iterdir())) == 2
