"""Starting, stopping and restarting `klondike demo`."""

import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from tests.bot.demo.driver import COMMAND, ROOT, Chat, demo, surroundings
from tests.browser import DESKTOP, PHONE


def refusal(folder, *options):
    done = subprocess.run(
        [*COMMAND, *options], capture_output=True, text=True, timeout=60, **surroundings(folder)
    )
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    return done.stderr


def test_open_tabs_and_a_race_go_on_across_two_restarts(open_page, tmp_path):
    with demo(tmp_path, "--db", "kept.db") as process:
        one, two = (Chat(open_page(process.url, device)) for device in (DESKTOP, PHONE))
        one.tap("Draw")
        position = one.picture().get_attribute("alt")
        two.become("Player Two")
        two.send("/solitaire race")
        two.send("/solitaire help")
    again = ("--db", "kept.db", "--port", process.port)
    for last in (False, True):
        expect(two.notice).to_contain_text("The demo has stopped")
        with demo(tmp_path, *again) as restarted:
            assert restarted.url == process.url
            for chat, name, count in ((one, "Player One", 2), (two, "Player Two", 3)):
                expect(chat.notice).to_be_empty()
                chat.page.reload()
                expect(chat.page.get_by_role("button", pressed=True)).to_have_text(name)
                expect(chat.messages).to_have_count(count)
                expect(chat.picture("Drew")).to_have_attribute("alt", position)
            if last:
                one.tap("Join", "🏁")
                expect(two.message("🏁")).to_contain_text("Player One")
                one.tap("Draw", "Drew")
                expect(two.picture("Drew")).not_to_have_attribute("alt", position)


def test_the_first_releases_database_has_the_same_players_and_channel(open_page, tmp_path):
    shutil.copy(ROOT / "tests/data/demo-format-1.db", tmp_path / "old.db")
    with demo(tmp_path, "--db", "old.db") as process:
        chat = Chat(open_page(process.url))
        expect(chat.message("Player One")).to_contain_text("2 moves")
        chat.become("Player Two")
        chat.send("/solitaire play")
        expect(chat.message("Player Two · ")).to_contain_text("1 move")
        chat.send("/solitaire coop")
        expect(chat.message("Co-op")).to_contain_text("1 move")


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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a child of its parent's end")
def test_a_killed_test_run_leaves_no_demo(tmp_path):
    run = """
import sys
from tests.bot.demo.driver import demo
with demo(sys.argv[1]) as process:
    print(process.pid, flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", run, tmp_path], cwd=ROOT, **pipes) as parent:
        left = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(600):
        if not list(tmp_path.iterdir()):  # the last thing that a demo does
            return
        time.sleep(0.1)
    left.terminate()
    pytest.fail("The demo is still running.")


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
