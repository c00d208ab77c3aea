"""Links to the table, and the sign-ins that they give."""

import asyncio
import hashlib
import json

import pytest

from bot.demo.standin.routes import LAUNCH
from bot.play.accounts.privacy import Host
from bot.play.accounts.sign_ins import MOST_OF_A_KIND
from bot.ui.core import reply
from tests.world import buttons, components, labels, text

URL = "https://example.org/solitaire"


@pytest.fixture
def world(world):
    world.services.host = Host(table_url=URL)
    return world


async def link_of(seat):
    return buttons(await seat.slash("table"))["Open the table"]["url"].removeprefix(f"{URL}/#")


async def test_with_the_table_off_no_board_offers_it(world, alice):
    world.services.host = Host()
    assert "Table" not in labels(await alice.slash("play"))
    assert "isn't turned on" in text(await alice.slash("table"))
    assert world.sql("SELECT * FROM sign_ins") == []


async def test_help_leads_to_the_table_only_where_there_is_one(world, alice):
    page = await alice.slash("help")
    assert "`/solitaire table`" in text(page)
    assert "Open the table" in labels(await alice.tap(page, "Table"))
    assert "Drag one or more cards" in text(await alice.tap(page, "Browser"))
    world.services.host = Host()
    page = await alice.slash("help")
    assert "`/solitaire table`" not in text(page) and not {"Table", "Browser"} & set(labels(page))
    assert "isn't turned on" in text(await alice.send_id(page, "k1:help:table"))
    assert "Drag" not in text(page)


async def test_the_button_keeps_its_row_and_answers_privately_whoever_taps_it(world, alice, bob):
    board = await alice.slash("play")
    assert components(board)[2][-1]["label"] == "Table"
    assert "Table" in labels(await alice.tap(board, "More"))
    answer = await bob.tap(board, "Table")
    assert answer.ephemeral
    secret = buttons(answer)["Open the table"]["url"].partition("#")[2]
    assert f"<{URL}/#{secret}>" in text(answer)
    hashed = hashlib.sha256(secret.encode()).digest()
    assert world.sql("SELECT hash, player_id FROM sign_ins") == [(hashed, bob.id)]


async def test_a_link_works_once_and_within_ten_minutes(world, alice):
    sign_ins = world.services.sign_ins
    first, second = await link_of(alice), await link_of(alice)
    world.clock.now += 599
    (token,) = filter(None, await asyncio.gather(*(sign_ins.spend(first) for _ in range(5))))
    assert await sign_ins.spend(token) is None
    world.clock.now += 1
    assert await sign_ins.spend(second) is None
    await world.restart()
    assert (await world.services.sign_ins.visitor(token)).who.id == alice.id
    world.clock.now += 30 * 86400
    await world.services.privacy.tidy()
    assert world.sql("SELECT * FROM sign_ins") == []


async def test_a_browser_has_one_sign_in_and_a_player_only_so_many(world, alice):
    sign_ins, tokens = world.services.sign_ins, []
    old = await sign_ins.spend(await link_of(alice))
    tokens.append(await sign_ins.spend(await link_of(alice), replaces=old))
    assert tokens == [old] and await sign_ins.count(alice.id) == 1
    for _ in range(MOST_OF_A_KIND):
        await world.tick(20)
        tokens.append(await sign_ins.spend(await link_of(alice)))
    alive = [await sign_ins.visitor(token) is not None for token in tokens]
    assert alive == [False] + [True] * MOST_OF_A_KIND


async def test_the_privacy_page_counts_exports_and_ends_sign_ins(world, alice, bob):
    sign_ins = world.services.sign_ins
    own, others = [await sign_ins.spend(await link_of(seat)) for seat in (alice, bob)]
    unused = await link_of(alice)
    rows = json.loads((await world.services.privacy.export(alice.id, 10**6)).data)["sign_ins"]
    assert sorted(row["kind"] for row in rows) == ["browser", "link"] and "hash" not in rows[0]
    page = await alice.slash("privacy")
    assert "You have 2 sign-ins for playing in a browser, counting links" in text(page)
    assert "signed out of the table everywhere" in text(
        await alice.tap(page, "Sign out everywhere")
    )
    assert await sign_ins.visitor(own) is None and await sign_ins.spend(unused) is None
    assert await sign_ins.visitor(others) is not None


async def test_a_coop_boards_link_reaches_it_until_the_bot_leaves_the_server(world, alice, bob):
    answer = await bob.tap(await alice.slash("coop"), "Table")
    address, _, link = buttons(answer)["Open the table"]["url"].partition("#")
    assert address == f"{URL}/"
    own = await world.services.sign_ins.spend(await link_of(alice))
    assert (await world.services.sign_ins.visitor(own)).coop_id is None
    token = await world.services.sign_ins.spend(link)
    who, coop_id, *_ = await world.services.sign_ins.visitor(token)
    assert (who.channel_id, [(coop_id,)]) == (world.channel.id, world.sql("SELECT id FROM games"))
    await world.services.presence.set_present(world.guild.id, False)
    who, coop_id, *_ = await world.services.sign_ins.visitor(token)
    assert (who.server_id, who.channel_id, coop_id) == (None, 0, None)


async def test_a_race_can_be_kept_to_chat(world, alice):
    assert "chat only" in text(await alice.slash("race", chat_only=True))
    assert world.sql("SELECT chat_only FROM races") == [(1,)]


async def test_the_activity_is_launched_as_the_first_answer(host, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_AFTER", 600)
    monkeypatch.setattr(reply, "_SOONEST", 600)
    host.services.host = Host(table_url=URL, activity=True)
    ann = host.discord.player("Ann", host.discord.add_server().channel)
    offer = await ann.slash("solitaire table").shown()
    assert (await ann.click(offer, "Open inside Discord")).answer == LAUNCH
    assert host.discord.violations == []
