import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.facts.servers import Cause, Pause
from bot.store.database import Database
from bot.store.servers import settings as servers
from tests.world import DATA

ALL = ("view_channel", "send_messages", "embed_links", "attach_files")


@pytest.mark.parametrize(
    ("sentence", "pause"),
    [
        (None, None),
        ("its channel was deleted", Pause(Cause.DELETED)),
        ("Discord forbids me to post in <#7>", Pause(Cause.FORBIDDEN)),
        ("I lost permissions in <#7> (Attach Files)", Pause(Cause.LACKING, ("attach_files",))),
        (
            "I lost permissions in <#7> (View Channel, Send Messages, Embed Links, Attach Files)",
            Pause(Cause.LACKING, ALL),
        ),
    ],
)
async def test_format_1s_reasons_for_a_pause_become_codes(tmp_path, sentence, pause):
    path = shutil.copy(DATA / "format-1.db", tmp_path / "klondike.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        old.execute("INSERT INTO servers (id, channel_id, paused) VALUES (5, 7, ?)", (sentence,))
    db = await Database.open(path)
    try:
        server = await servers.load(db.read, 5)
    finally:
        await db.close()
    assert (server.channel_id, server.paused) == (7, pause)
