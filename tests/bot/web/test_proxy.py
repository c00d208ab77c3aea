"""From a command in chat to a win in the browser: the real process, behind Caddy."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests import children
from tests.browser import PHONE, needed
from tests.faults.scene import SMALL
from tests.ports import free_port
from tests.standin import BotProcess, StandIn
from tests.world import EASY

pytestmark = pytest.mark.asyncio(loop_scope="session")

MANUAL = (Path(__file__).parents[3] / "docs/table.md").read_text(encoding="utf-8")
# Its own certificate, which it installs nowhere; and nothing else that listens or calls out.
OPTIONS = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


@asynccontextmanager
async def caddy(folder, port, behind):
    program = needed(shutil.which("caddy"), "Caddy on PATH")
    site = re.search(r"```caddyfile\n(.*?)```", MANUAL, re.DOTALL)[1]
    site = site.replace("example.org", f"localhost:{port}").replace(":8321", f":{behind}")
    (folder / "Caddyfile").write_text(OPTIONS + site)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    log = folder / "caddy.log"
    with log.open("wb") as out:
        process = children.start(
            [program, "run"], cwd=folder, env=os.environ | homes, stdout=out, stderr=out
        )
    try:
        async with asyncio.timeout(60):
            while "certificate obtained" not in log.read_text():
                assert process.poll() is None, log.read_text()
                await asyncio.sleep(0.05)
        yield
    finally:
        process.kill()
        process.wait()


async def test_a_game_begun_in_chat_is_won_at_the_table(tmp_path, visit):
    port, behind = free_port(), free_port()
    url = f"https://localhost:{port}/solitaire"
    settings = SMALL | {"KLONDIKE_WEB_PORT": behind, "KLONDIKE_WEB_URL": url}
    async with (
        caddy(tmp_path, port, behind),
        StandIn() as discord,
        BotProcess(discord, tmp_path, KLONDIKE_LOG_LEVEL="debug", **settings) as bot,
    ):
        ann = discord.player("Ann", discord.add_server().channel)
        board = await ann.slash("solitaire new", deal=EASY).shown()
        answer = await ann.click(board, "Table").shown()
        (link,) = [item["url"] for item in answer.controls]
        assert link.startswith(f"{url}/#")
        player = await visit(link, PHONE, ignore_https_errors=True)
        before = board.content
        await player.button("AC").tap()
        await expect(player.button("Finish")).to_be_visible()
        assert board.content == before
        await ann.click(board, "Draw").shown()
        assert "out of date" in board.content and "Finish" in board.labels

        assert await bot.stop() == 0
        await expect(player.note).to_contain_text("Reconnecting")
        await bot.start()
        await player.page.goto(url)
        await player.button("Finish").tap()
        await expect(player.dialog).to_contain_text("Won!")

        (token,) = await player.page.evaluate("Object.values(localStorage)")
        kept = b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
        assert "The table is at" in bot.output
        assert token.encode() not in kept and link.partition("#")[2].encode() not in kept
        assert discord.violations == []
