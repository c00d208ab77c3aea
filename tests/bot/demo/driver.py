"""`klondike demo` as a real process, and its page as a player would use it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests import children

ROOT = Path(__file__).parents[3]
COMMAND = [sys.executable, "-m", "tests.bot.demo.unhurried", "demo", "--no-browser"]


def surroundings(folder):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("KLONDIKE_", "DISCORD_"))}
    own = {"TMPDIR": str(folder), "KLONDIKE_FAST": "0", "PYTHONPATH": str(ROOT)}
    return {"cwd": folder, "env": kept | own}


@contextmanager
def demo(folder, *options, command=COMMAND):
    """It must end cleanly, and with nothing logged: a request that Discord would refuse is."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with children.start([*command, *options], **pipes, **surroundings(folder)) as process:
        try:
            first = process.stdout.readline()
            assert first, process.stderr.read()
            process.url, process.port = re.search(r"(http://127\.0\.0\.1:(\d+)/)$", first).groups()
            yield process
            process.terminate()
            logged = process.communicate(timeout=30)[1]
            assert (logged, process.returncode) == ("", 0), logged
        finally:
            process.kill()


class Chat:
    def __init__(self, page):
        self.page = page
        self.box = page.get_by_role("textbox", name="Command")
        self.send_button = page.get_by_role("button", name="Send", exact=True)
        self.notice = page.locator("#notice")
        self.messages = page.get_by_role("article")
        self.idle()

    def idle(self):
        expect(self.page.locator("#players [aria-pressed=true]")).to_be_visible()
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        expect(self.messages.filter(has_text="is thinking…")).to_have_count(0)

    def message(self, saying=""):
        return self.messages.filter(has_text=saying).last

    def button(self, label, saying=""):
        return self.message(saying).get_by_role("button", name=label, exact=True)

    def tap(self, label, saying=""):
        button = self.button(label, saying)
        # While it waited for a held button, click() would scroll the page about.
        expect(button).to_be_enabled()
        button.click()
        self.idle()

    def become(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.idle()

    def open_menu(self):
        if (opener := self.page.get_by_role("button", name="Menu")).is_visible():
            opener.click()
        return self.page.get_by_role("navigation")

    def speak(self, locale):
        """Set the language that Discord tells the bot."""
        self.open_menu().get_by_label("Discord language").select_option(locale)
        self.page.keyboard.press("Escape")

    def suggestion(self, label):
        self.idle()
        exactly = self.page.get_by_text(label, exact=True)
        return self.page.locator("#suggestions").get_by_role("option").filter(has=exactly)

    def pick(self, *labels):
        for label in labels:
            self.suggestion(label).click()

    def send(self, text=None):
        """Send this, or what is typed already."""
        if text is not None:
            self.box.fill(text)
        self.box.press("Enter")
        self.idle()
        assert (self.notice.text_content(), self.box.input_value()) == ("", "")

    def start(self, command):
        """Start a game, in place of any that is in its way."""
        self.send(command)
        if self.button("Replace it").count():
            self.tap("Replace it")

    def resign(self):
        for label in ("More", "Resign", "Resign"):
            self.tap(label)

    def open_table(self):
        """The table's page, once its cards are dealt."""
        with self.page.context.expect_page() as opened:
            self.page.get_by_role("button", name="Open the table").click()
        opened.value.get_by_role("button", name="Stock").wait_for()
        return opened.value

    def picture(self, saying=""):
        """The message's picture, once it has loaded."""
        image = self.message(saying).locator(".picture")
        image.scroll_into_view_if_needed()
        image.evaluate("image => image.decode()")
        return image
