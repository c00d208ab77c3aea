"""An export of many games. What an export holds is tested in tests/bot/ui/accounts."""

import gzip
import json
import tracemalloc
from datetime import date

from bot.play.accounts import privacy
from bot.store.accounts import export
from bot.store.database import BATCH_ROWS


async def with_games(world, seat, count):
    await seat.slash("new")
    await seat.resign()
    named = world.sql("SELECT name FROM pragma_table_info('games') WHERE name != 'id'")
    columns = ", ".join(name for (name,) in named)
    world.sql(
        f"""WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
        INSERT INTO games ({columns}) SELECT {columns} FROM n, games""",
        count,
    )


async def test_the_pieces_make_the_text_that_json_would_write_whole(world):
    seat = world.person("zoe", nick='Zoë "]\n[" 山田')
    await with_games(world, seat, 2 * BATCH_ROWS + 1)
    text = (await world.services.privacy.export(seat.id, 10**7)).data.decode()
    data = json.loads(text)
    assert text == json.dumps(data, ensure_ascii=False, indent=1)
    assert [game["id"] for game in data["games"]] == [*range(1, 2 * BATCH_ROWS + 2)]


async def test_a_large_export_is_never_in_memory_whole(world, alice, monkeypatch):
    monkeypatch.setattr(privacy, "LARGEST_PLAIN_EXPORT", 100_000)
    await with_games(world, alice, 2000)
    tracemalloc.start()
    try:
        packed, name = await world.services.privacy.export(alice.id, 500 * 10**6)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert name == "klondike.json.gz"
    whole = gzip.decompress(packed)
    assert len(json.loads(whole)["games"]) == 2000
    assert peak < len(whole)


async def test_an_export_shows_one_moment_while_play_goes_on(world, alice):
    await with_games(world, alice, 2)
    async with world.db.snapshot() as sql:
        pieces = export.as_json(sql, alice.id, date.max)
        begun = [await anext(pieces) for _ in range(3)]
        await alice.slash("new")
        data = json.loads("".join(begun + [piece async for piece in pieces]))
    assert (len(data["games"]), world.sql("SELECT count(*) FROM games")) == (2, [(3,)])
