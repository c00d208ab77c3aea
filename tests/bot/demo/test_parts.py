"""Each part of a Discord message on a phone, and the page's guards, over a toy bot."""

import http.client
import re
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.bot.demo.driver import Chat, demo
from tests.browser import SMALL_PHONE, serious_faults


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    command = [sys.executable, "-m", "tests.bot.demo.toy_bot"]
    with demo(tmp_path_factory.mktemp("toy"), command=command) as process:
        yield process


@pytest.fixture
def chat(toy, open_page):
    return Chat(open_page(toy.url, SMALL_PHONE, timezone_id="UTC"))


MARKDOWN = {
    "**a *b*** __c__ ~~d~~": "<strong>a <em>b</em></strong> <u>c</u> <s>d</s>",
    "_a_ snake_case_name 2 * 3 * 4": "<em>a</em> snake_case_name 2 * 3 * 4",
    r"**\*\*Ann\_\\** \<@1\> \[a\]\(b\)": r"<strong>**Ann_\</strong> &lt;@1&gt; [a](b)",
    "<img src=x onerror=alert(1)>": "&lt;img src=x onerror=alert(1)&gt;",
    "[a](javascript:alert(1))": "[a](javascript:alert(1))",
    "[a](<http://a.test/>)": '<a href="http://a.test/" target="_blank" rel="noreferrer">a</a>',
    "`**a**` ```\n *b*\n```": '<code>**a**</code> <pre tabindex="0"> *b*</pre>',
    "a\n-# b\n- c\n- d": "a\n<small>b</small><ul><li>c</li><li>d</li></ul>",
    "> a\nb": "<blockquote>a\n</blockquote>b",
    "## a\nb # c": '<div class="heading-2">a</div>b # c',
    "<@1456074443980800006>": '<span class="mention">@Player Two</span>',
}


def test_markdown_is_discords_and_markup_stays_text(chat):
    for source, html in MARKDOWN.items():
        chat.send(f"/solitaire say {source}")
        assert chat.message().locator(".text").inner_html() == html


def test_timestamps_are_local_and_count_down(chat):
    chat.send(f"/solitaire say <t:86400:D>, <t:{int(time.time()) + 50}:R>")
    text = chat.message().locator(".text")
    expect(text).to_have_text(re.compile(r"January 2, 1970, in \d+ seconds"))
    expect(text).not_to_have_text(text.text_content())


def test_the_language_is_the_tabs_own_and_reaches_the_bot(chat, toy, open_page):
    chat.open_menu().get_by_label("Discord language").select_option("pt-BR")
    chat.page.reload()
    for tab, locale in ((Chat(chat.page), "pt-BR"), (Chat(open_page(toy.url)), "en-US")):
        tab.send("/solitaire play")
        expect(tab.message()).to_contain_text(f"Locale {locale}")


def test_a_deferral_shows_until_the_answer_comes(chat):
    chat.box.fill("/solitaire slow")
    chat.send_button.tap()
    expect(chat.message()).to_contain_text("Klondike is thinking…")
    expect(chat.message()).to_contain_text("At last")


def test_a_command_in_a_group_takes_a_role_and_a_channel(chat):
    chat.box.fill("/create")
    chat.pick("/solitaire event create")
    chat.box.press_sequentially("Winter: the Cup ")
    chat.pick("role:", "@Champion", "channel:", "#announcements")
    chat.send()
    chat.message("Announced").get_by_role("button", name="Dismiss").tap()
    expect(chat.message("Announced")).to_have_count(0)
    chat.open_menu().get_by_role("button", name="announcements").tap()
    expect(chat.message()).to_contain_text("Winter: the Cup for @Champion in #announcements")


def test_selects_open_in_sight_and_send_what_was_picked(chat):
    chat.send("/solitaire controls")
    dialog = chat.page.get_by_role("dialog")
    for select, option in (("Number", "No. 24"), ("Role", "@Regulars")):
        chat.tap(select, "Controls")
        expect(dialog).to_be_in_viewport(ratio=1)
        dialog.get_by_role("button", name=option).tap()
        expect(chat.message()).to_contain_text(f"Got {option.lstrip('@')}")
    chat.tap("Channels", "Controls")
    dialog.get_by_role("button", name="Done").tap()  # with too few
    for box in dialog.get_by_role("checkbox").all():
        box.tap()
    dialog.get_by_role("button", name="Done").tap()
    expect(chat.message()).to_contain_text("Got solitaire announcements")


def test_a_modal_is_filled_in_and_sent(chat):
    chat.send("/solitaire controls")
    chat.tap("Form")
    dialog = chat.page.get_by_role("dialog", name="A form")
    expect(dialog.get_by_label("Name")).to_have_value("Cup")
    dialog.get_by_label("Name").fill("Plate")
    dialog.get_by_label("@Champion").check()
    assert serious_faults(chat.page) == []
    dialog.get_by_role("button", name="Submit").tap()
    expect(chat.message()).to_contain_text("Got Plate, Champion")
    expect(dialog).to_have_count(0)


def test_an_embed_a_link_and_a_file_that_is_never_run(chat):
    chat.send("/solitaire controls")
    message = chat.message()
    expect(message.locator(".embed")).to_have_text("TitleBoldField7")
    link, file = (message.get_by_role("link", name=name) for name in ("Elsewhere", "a page.html"))
    expect(link).to_have_attribute("href", "http://127.0.0.1/elsewhere")
    with chat.page.expect_download() as download:
        file.tap()
    assert download.value.path().read_bytes() == b"<script>1</script>"
    served = chat.page.request.get(download.value.url)
    assert served.headers["content-type"] == "application/octet-stream"


def test_a_finger_on_its_way_does_not_press_what_took_its_buttons_place(chat, toy, open_page):
    other = Chat(open_page(toy.url))
    chat.send("/solitaire controls")
    sent = chat.page.evaluate_handle("""() => {
        const sent = [], send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) { sent.push(data); send.call(this, data); };
        const message = document.querySelector("article:last-child");
        new MutationObserver(() => message.querySelectorAll("button")[1].click())
            .observe(message, { childList: true });
        return sent;
    }""")
    other.tap("Shuffle")
    expect(chat.button("Resign")).to_be_enabled()
    assert sent.json_value() == []


def answer(toy, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", int(toy.port), timeout=30)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()
    finally:
        connection.close()


def test_another_sites_page_is_refused(toy):
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
    }
    assert answer(toy, "/socket", Origin=toy.url.rstrip("/"), **upgrade).status == 101
    for origin in ("http://other.test", "http://127.0.0.1", "null"):
        assert answer(toy, "/socket", Origin=origin, **upgrade).status == 403
    assert answer(toy, "/", Host=f"other.test:{toy.port}").status == 403
    assert answer(toy, "/..%2Froom.py").status == 404
    policy = answer(toy, "/", Host=f"localhost:{toy.port}").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
