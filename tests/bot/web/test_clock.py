"""The clock stops while the page is hidden."""

import pytest
from playwright.async_api import expect

from bot.play.games.games import LONGEST_PAUSE
from engine.moves import DRAW
from engine.rules import Difficulty
from tests.bot.web.site import ANN, BOB

pytestmark = pytest.mark.asyncio(loop_scope="session")

_HIDE = """(hidden) => {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""


async def hide(line, hidden=True):
    await line.socket.send_json({"hidden": int(hidden)})
    return (await line.until(lambda message: message["board"]))["board"]["clock"]


async def test_time_away_is_left_out_and_a_pause_still_counts_two_minutes_at_most(site):
    game_id, line = await site.deal(), await site.sit()
    await line.ask("draw")
    for seen in (5, 10):
        site.clock.now += 5
        assert await hide(line) == {"seconds": seen, "runs_for": 0}
        site.clock.now += 600
        assert await hide(line, False) == {"seconds": seen, "runs_for": LONGEST_PAUSE - seen}
    site.clock.now += 3
    await line.ask("draw")
    assert (await site.stored(game_id)).seconds == 13


async def test_a_new_page_or_a_tap_in_chat_starts_it_again(site):
    game_id, line = await site.deal(), await site.sit()
    await line.ask("draw")
    await hide(line)
    site.clock.now += 60
    await site.tap_in_chat(ANN, game_id)
    await line.until(lambda message: message["board"])
    site.clock.now += 7
    assert await hide(line) == {"seconds": 7, "runs_for": 0}
    site.clock.now += 60
    assert (await site.sit()).board["clock"] == {"seconds": 7, "runs_for": LONGEST_PAUSE - 7}


async def test_it_runs_while_another_tab_shows_the_game(site):
    await site.deal()
    first = await site.sit()
    await first.ask("draw")
    second = await site.sit()
    assert (await hide(first))["runs_for"] == LONGEST_PAUSE
    assert (await hide(second))["runs_for"] == 0


async def test_it_runs_on_in_a_race(site):
    races = site.services.races
    race_id = (await races.open(BOB, 1, Difficulty.EASY, 15))[0].race.id
    await races.join(ANN, race_id)
    await races.start(BOB, race_id)
    line = await site.sit()
    await line.ask("draw")
    before = (await hide(line))["seconds"]
    site.clock.now += 200
    assert (await hide(line, False))["seconds"] == before + 200


async def test_it_runs_on_in_a_coop_game(site):
    await site.services.coops.open(BOB, 1, None, False)
    line = await site.sit(coop=True)
    await line.ask("draw")
    assert (await hide(line))["runs_for"] == LONGEST_PAUSE


async def test_the_page_says_when_it_is_hidden_and_shows_the_stopped_clock(site, visit):
    await site.deal()
    player = await visit(await site.link())
    await player.by_mouse(DRAW)
    await player.settled()
    site.clock.now += 100
    await player.page.evaluate(_HIDE, True)
    clock = player.page.locator("#clock")
    await expect(clock).to_have_text("1:40")
    site.clock.now += 600
    assert (await site.services.in_play.look_at_current(ANN)).clock == (100, 0)
    await player.page.evaluate(_HIDE, False)
    await expect(clock).not_to_have_text("1:40")
    assert (await site.services.in_play.look_at_current(ANN)).clock == (100, LONGEST_PAUSE - 100)
