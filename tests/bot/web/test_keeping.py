"""Moves that a page has shown are made, and made once, whatever befalls the page or the bot."""

import asyncio
from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.play.games.verbs import Verb
from bot.web import limits
from engine.moves import DRAW
from tests.bot.web.player import Player
from tests.bot.web.site import ANN
from tests.bot.web.test_connection import agrees, reaches
from tests.browser import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


def cut(site):
    site.relay.down, site.relay.deaf = True, False
    site.relay.cut()


async def draw(player, times):
    for _ in range(times):
        await player.by_touch(DRAW)


async def stored_keys(player):
    return await player.page.evaluate("localStorage.length")


@pytest.mark.parametrize("arrived", [0, 2])
async def test_three_draws_on_a_dead_line_outlast_a_reload(site, visit, arrived):
    game_id = await site.deal()
    player = await visit(await site.link(), PHONE)
    site.relay.deaf = True
    await draw(player, arrived)
    await reaches(site, game_id, arrived)
    cut(site)
    await draw(player, 3 - arrived)
    await player.page.goto("about:blank")
    site.relay.down = False
    await player.page.goto(site.url)
    await agrees(site, game_id, player, "d;d;d;")
    await expect(player.note).to_be_empty()
    assert await stored_keys(player) == 1


async def test_a_lost_answer_and_three_draws_outlast_a_restart(site, visit):
    game_id = await site.deal()
    player = await visit(await site.link(), PHONE)
    site.relay.deaf = True
    await draw(player, 1)
    await reaches(site, game_id, 1)
    cut(site)
    await draw(player, 3)
    await site.restart()
    site.relay.down = False
    await agrees(site, game_id, player, "d;d;d;d;")
    await expect(player.note).to_be_empty()


async def test_after_a_restart_a_page_is_told_only_of_its_own_moves(site):
    game_id, token = await site.deal(), await site.token()
    line = await site.connect(token, "one")
    for deed in ("draw", "draw", "undo"):
        await line.ask(deed)
    await site.tap_in_chat(ANN, game_id, Verb.MOVE, "AC f")
    await site.restart()
    assert (await site.connect(token, "two", game_id)).first["answers"] == 0
    again = await site.connect(token, "one", game_id)
    assert again.first["answers"] == 3
    assert (await again.press({"do": "draw"}, n=4, version=2))["outdated"]
    assert (await site.stored(game_id)).game.log == "d;AC f;"


async def test_a_second_link_leaves_the_first_tab_playing_and_brings_its_moves(site, visit):
    game_id = await site.deal()
    first = await visit(await site.link(), PHONE)
    # The first tab's sockets lead nowhere, until it is let through again.
    await first.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    await draw(first, 2)
    second = Player(await first.page.context.new_page())
    await second.page.goto(await site.link())
    await agrees(site, game_id, second, "d;d;")
    await first.page.evaluate("""() => {
        const frame = document.body.appendChild(document.createElement('iframe'));
        WebSocket.prototype.send = frame.contentWindow.WebSocket.prototype.send;
        dispatchEvent(new Event('offline'));
    }""")
    await agrees(site, game_id, first, "d;d;")
    await draw(first, 1)
    await agrees(site, game_id, first, "d;d;d;")
    await agrees(site, game_id, second, "d;d;d;")
    await draw(second, 1)
    await agrees(site, game_id, second, "d;d;d;d;")
    assert await site.services.sign_ins.count(ANN.id) == 1


async def test_kept_moves_that_the_chat_has_passed_are_not_made_and_the_page_says_so(site, visit):
    game_id = await site.deal()
    player = await visit(await site.link(), PHONE)
    cut(site)
    await draw(player, 2)
    await player.page.evaluate("localStorage['klondike:/ moves damaged'] = '{'")
    await player.page.goto("about:blank")
    await site.tap_in_chat(ANN, game_id, Verb.MOVE, "AC f")
    site.relay.down = False
    await player.page.goto(site.url)
    await agrees(site, game_id, player, "AC f;")
    await expect(player.note).to_contain_text("had already changed somewhere else")
    assert await stored_keys(player) == 1


async def test_a_dead_line_is_warned_of_within_three_seconds(site, visit):
    game_id = await site.deal()
    player = await visit(await site.link(), PHONE, wait=False)
    await player.at_rest()
    # The page's own timers are stepped, so that a slow machine changes nothing.
    await player.page.clock.install(time=0)
    await player.page.clock.pause_at(60_000)
    site.relay.deaf = True
    await player.button("Stock").dispatch_event("click")
    await player.page.clock.run_for(2000)
    await expect(player.note).to_be_empty()
    await player.page.clock.run_for(1000)
    await expect(player.note).to_contain_text("Reconnecting")
    await reaches(site, game_id, 1)
    site.relay.deaf = False
    await player.page.clock.run_for(8000)
    await player.page.clock.resume()
    await agrees(site, game_id, player, "d;")
    await expect(player.note).to_be_empty()


async def test_a_slow_answer_is_preceded_by_beats(site, monkeypatch):
    await site.deal()
    line, tap, go_on = await site.sit(), site.services.taps.tap, asyncio.Event()

    async def slow(*given):
        await go_on.wait()
        return await tap(*given)

    monkeypatch.setattr(site.services.taps, "tap", slow)
    monkeypatch.setattr(limits, "BUSY_BEAT_SECONDS", 0.01)
    await line.send({"do": "draw"})
    for _ in range(5):
        assert await line.socket.receive_json(timeout=9) == {"beat": True}
    go_on.set()
    assert (await line.receive())["answers"] == 1


async def test_a_used_link_is_refused_in_the_language_of_discord(site, visit):
    await site.deal()
    link = await site.link(replace(ANN, locale="de"))
    owner = await visit(link, locale="en-US")
    await site.restart()
    stranger = await visit(link, wait=False, locale="en-US")
    await expect(stranger.page.locator("#why")).to_contain_text("Dieser Link")
    await expect(stranger.page.locator("html")).to_have_attribute("lang", "de")
    await owner.page.goto("about:blank")
    await owner.page.goto(link)
    await expect(owner.note).to_contain_text("angemeldet")
