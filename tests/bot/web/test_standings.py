"""Tables of other people, on the narrowest phone."""

from dataclasses import replace

import pytest

from bot.facts.events import Terms
from bot.play.games.verbs import Verb
from engine.rules import Difficulty
from tests.bot.web.site import ANN, BOB
from tests.browser import SMALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_long_name_pushes_no_racers_figures_out_of_sight(site, visit):
    races, name = site.services.races, "Wolfgang Amadeus Mozart the 2nd"
    host = replace(BOB, name=name, nick=name)
    race_id = (await races.open(host, 1, Difficulty.EASY, 15))[0].race.id
    await races.join(ANN, race_id)
    await races.start(host, race_id)
    await site.tap_in_chat(host, (await races.board(host, race_id)).game.id)
    player = await visit(await site.link(), SMALL_PHONE)
    await player.page.locator("#banner").get_by_role("button").tap()
    figures = await player.dialog.get_by_role("cell").last.bounding_box()
    assert figures["width"] > 80 and figures["x"] + figures["width"] < 320


async def test_a_phone_breaks_no_short_name_in_the_standings(site, visit):
    who = replace(ANN, name="Margaret", nick="Margaret")
    event = await site.services.events.create(BOB, Terms("Cup"))
    board = await site.services.entries.play(who, event.id)
    await site.tap_in_chat(replace(who, confirmed=True), board.game.id, Verb.RESIGN)
    player = await visit(await site.link(who), SMALL_PHONE)
    for label in ("More", "Events"):
        await player.button(label).tap()
    name = player.dialog.get_by_text("Margaret")
    assert await name.evaluate("name => name.getClientRects().length") == 1
