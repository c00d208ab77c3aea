import gzip
import json

import pytest

from bot.play.accounts.players import Caller
from bot.play.accounts.privacy import Host
from bot.play.allowances import ALLOWANCES, Cost
from bot.play.refusals import Refusal
from bot.store.accounts.privacy import PLAYER_COLUMNS
from bot.words.refusals import refusal_text
from tests.bot.ranked import admin_of, board, resigned, won
from tests.stacked_puzzles import PUZZLES, make_puzzles, right
from tests.world import EASY, STUCK, components

DAY = 86400


def tables(world):
    return [row[0] for row in world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]


def holding(world, *traces):
    """The tables with any of these in any column."""
    rows = {table: str(world.sql(f"SELECT * FROM {table}")) for table in tables(world)}
    return {table for table in rows if any(str(trace) in rows[table] for trace in traces)}


async def export(seat):
    seat.world.clock.now += ALLOWANCES[Cost.EXPORT].seconds_each
    reply = await seat.tap(await seat.slash("privacy"), "Export")
    assert reply.ephemeral
    return json.loads(await reply.attachments[0].read())


async def race(host, guest):
    lobby = await host.slash("race", minutes=60)
    await guest.tap(lobby, "Join")
    await host.tap(lobby, "Start")
    return [await seat.slash("play") for seat in (host, guest)]


@pytest.fixture
async def everywhere(world, bob):
    """Someone with a row in every table that can name a player."""
    seat = world.person("zelda_account", nick="Zelda Nickname")
    await seat.tap(await won(seat), "Share")
    await won(bob)
    await bob.win(await bob.tap(await won(seat, "new"), "Try this deal"))
    await make_puzzles(world.services, mistakes=PUZZLES[:1])
    for puzzle in PUZZLES[:3]:
        answer = await seat.tap(await seat.slash("puzzle"), right(puzzle))
    await seat.tap(answer, "Share")
    await seat.tap(answer, "More puzzles")
    await world.services.mistakes.search()
    await seat.tap(await seat.slash("coop", turns=True), "Draw")
    await world.services.sign_ins.new_link(Caller(seat.id, "zelda_account", ""))
    await race(seat, bob)
    admin = admin_of(world)
    await admin.tap(await admin.slash("solitaire-admin remove", player=seat.actor), "Remove it")
    await admin.slash("solitaire-admin event create", name="Cup")
    await seat.tap(await seat.slash("event"), "Play")
    await seat.resign()
    await world.services.moderation.set_barred(world.server("Lounge")[0].id, seat.id, "Zelda", True)
    world.sql("INSERT INTO role_holders VALUES (?, 1, ?, 'held')", world.guild.id, seat.id)
    assert holding(world, seat.id) == set(PLAYER_COLUMNS)
    return seat


def test_player_columns_are_the_schemas(world):
    found = {"players": {"id"}}
    for table in tables(world):
        keys = world.sql(
            'SELECT "from" FROM pragma_foreign_key_list(?) WHERE "table" = ?', table, "players"
        )
        named = world.sql("SELECT name FROM pragma_table_info(?) WHERE name LIKE '%player%'", table)
        if keys or named:
            found[table] = {row[0] for row in keys + named}
    assert found == {table: set(columns) for table, columns in PLAYER_COLUMNS.items()}


async def test_the_export_has_every_table_and_nobody_else(everywhere, bob):
    data = await export(everywhere)
    assert {table for table, rows in data.items() if rows} == {"format", *PLAYER_COLUMNS}
    assert data["members"][0]["name"] == "Zelda Nickname"
    assert str(bob.id) not in str(data) and "bob" not in str(data)


async def test_erasing_leaves_no_trace_and_spares_the_others(world, everywhere, bob):
    seat = everywhere
    notice = await seat.slash("privacy")
    assert notice.ephemeral and "scrambled form of your id" in notice.content
    notice = await seat.tap(await seat.tap(notice, "Erase"), "Cancel")
    question = await seat.tap(notice, "Erase")
    assert holding(world, seat.id) == set(PLAYER_COLUMNS)
    bobs = world.sql("SELECT * FROM results WHERE player_id = ?", bob.id)
    assert "has been erased" in (await seat.tap(question, "Erase everything")).content
    stored = b"".join(file.read_bytes() for file in world.path.parent.glob("*.db*"))
    assert b"bob" in stored and b"zelda" not in stored.lower()
    assert seat.id.to_bytes(8) not in stored

    await world.tick()
    await bob.win(await bob.slash("play"))
    await world.tick()
    assert holding(world, seat.id, "Zelda", "zelda") == set()
    assert not world.sql("PRAGMA foreign_key_check")
    assert world.sql("SELECT * FROM results WHERE player_id = ?", bob.id)[:-1] == bobs
    assert await board(bob) == ["🥇 1st **bob** · 625 points · 76 moves · 0:00"]
    assert "Won!" in (await won(seat, "new")).content
    assert "Played 1 " in (await seat.slash("stats")).content


async def test_erasing_nothing_says_so_and_reloads_nobodys_game(world, alice, bob):
    async def erased():
        question = await alice.tap(await alice.slash("privacy"), "Erase")
        return (await alice.tap(question, "Erase everything")).content

    await bob.slash("play")
    in_memory = await world.services.games.current(bob.id)
    assert "nothing of yours" in await erased()
    assert await world.services.games.current(bob.id) is in_memory
    await admin_of(world).slash("solitaire-admin bar", player=alice.actor)
    assert "has been erased" in await erased()
    assert holding(world, alice.id) == set()


async def test_the_notice_says_that_games_in_dms_show_in_servers(alice):
    assert "including games from other servers and DMs" in (await alice.slash("privacy")).content


async def decks(seat):
    data = await export(seat)
    assert not any("plan" in row for row in data["games"] + data["races"])
    shown = [row["deck"] for row in data["games"]]
    assert str(data).count(STUCK) == shown.count(STUCK)
    return shown


async def test_the_export_leaves_out_an_open_game(world, alice):
    await won(alice, "new")
    world.dealer.deck = STUCK
    await alice.slash("new")
    assert await decks(alice) == [EASY, None]
    await alice.resign()
    assert await decks(alice) == [EASY, STUCK]


async def test_the_export_leaves_out_a_daily_until_it_closes(world, alice):
    world.dealer.deck = STUCK
    await alice.tap(await resigned(alice), "Practise")
    await alice.resign()
    world.clock.set("2026-12-22 00:54:59")
    assert await decks(alice) == [None, None]
    assert await decks(alice) == [STUCK, STUCK]


async def test_the_export_leaves_out_a_race_until_all_are_done(world, alice, bob):
    world.dealer.deck = STUCK
    await race(alice, bob)
    await alice.send_id(await alice.resign(), "k1:on:1:0")
    await alice.resign()
    assert await decks(alice) == [None, None]
    await bob.resign()
    await world.tick()
    assert await decks(alice) == [STUCK, STUCK]


async def test_a_large_export_is_compressed_or_refused(world, alice, monkeypatch):
    await won(alice)
    privacy = world.services.privacy
    monkeypatch.setattr(world.services.allowances, "take", lambda *_: None)
    whole, _ = await privacy.export(alice.id, 10**7)
    packed, name = await privacy.export(alice.id, len(whole) - 1)
    assert name == "klondike.json.gz" and gzip.decompress(packed) == whole
    with pytest.raises(Refusal) as refused:
        await privacy.export(alice.id, 100)
    assert "too large" in refusal_text(refused.value)


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_is_forgotten_30_days_after_the_bot_leaves(world, everywhere, while_down):
    server_id, channel_id = world.guild.id, world.channel.id
    await world.services.servers.set_channel(server_id, channel_id, 23)
    if while_down:
        del world.env.backend.guilds[server_id]
        await world.restart()
    else:
        world.env.backend.remove_guild(server_id)
        await world.env.settle()
    await world.tick(30 * DAY - 1)
    assert holding(world, server_id) >= {
        "servers",
        "members",
        "places",
        "removals",
        "races",
        "coops",
    }
    await world.tick(1)
    assert holding(world, server_id, channel_id, "Zelda Nickname") == set()
    assert not world.sql("SELECT * FROM games WHERE player_id IS NULL")
    assert "Played 4 " in (await world.seat(everywhere.user).slash("stats")).content


async def test_erasing_over_and_over_is_slowed_down(alice):
    for _ in range(ALLOWANCES[Cost.ERASURE].at_once + 1):
        question = await alice.tap(await alice.slash("privacy"), "Erase")
        answer = await alice.tap(question, "Erase everything")
    assert "erased your data several times" in answer.content


@pytest.mark.parametrize("days_down", [0, 5])
async def test_a_server_that_takes_the_bot_back_keeps_everything(world, alice, days_down):
    await won(alice)
    await world.services.presence.set_present(world.guild.id, False)
    await world.tick(29 * DAY)
    world.clock.now += days_down * DAY
    await world.restart()
    await world.tick(2 * DAY)
    assert "alice" in (await board(alice, board="dailies", period="all"))[0]


def spots(message):
    """Each button's row from the top, row from the bottom, and column."""
    rows = components(message)
    return {
        button["label"]: (row, len(rows) - row, column)
        for row, buttons in enumerate(rows)
        for column, button in enumerate(buttons)
    }


async def test_a_double_tap_on_erase_lands_on_cancel(alice):
    notice = await alice.slash("privacy")
    trigger = spots(notice)["Erase"]
    question = spots(await alice.tap(notice, "Erase"))
    assert question["Cancel"] == trigger
    assert all(a != b for a, b in zip(question["Erase everything"], trigger, strict=True))


async def test_the_notice_gives_the_hosts_policy_and_contact_if_set(world, alice):
    assert "policy" not in (await alice.slash("privacy")).content
    world.services.host = Host("https://example.org/a_b", "a_b@example.org `x`")
    assert (await alice.slash("privacy")).content.splitlines()[-2:] == [
        "Privacy policy: <https://example.org/a_b>",
        "For questions about your data, or to correct it, contact: `a_b@example.org 'x'`",
    ]
    world.services.host = Host("https://" + "a" * 192, "b" * 200)
    assert len((await alice.slash("privacy")).content) <= 2000
