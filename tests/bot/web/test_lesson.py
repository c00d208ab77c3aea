"""The lesson at the table, by touch."""

import pytest
from playwright.async_api import expect

from bot.play.lesson.steps import STEPS
from tests.bot.web.site import labels
from tests.browser import SMALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_newcomer_drags_through_it_and_goes_on_to_an_easy_game(newcomers, site, visit):
    player = await visit(await site.link(), SMALL_PHONE)
    await expect(player.note).to_contain_text("move all 52 cards home")
    await player.button("Learn to play").tap()
    banner, figures = player.page.locator("#banner"), player.page.locator("#figures")
    await expect(banner).to_contain_text("move A♠ home")
    await player.at_rest()
    await player.button("4D").tap()
    await expect(player.note).to_contain_text("A red 4 needs a black 5.")
    await player.button("3C").tap()
    await expect(player.note).to_contain_text("That move is allowed")
    assert await player.log(site, 2) == ""
    for number, step in enumerate(STEPS[:-1], 2):
        await player.at_rest()
        await player.by_touch(step.wanted.move)
        await expect(figures).to_contain_text(f"Step {number} of 13")
    await expect(figures).to_contain_text("Score 270")
    await player.button("Finish").tap()
    await player.button("Play an easy game").tap()
    await expect(player.note).to_contain_text("You are back")
    await expect(banner).to_be_hidden()


async def test_the_menu_leads_to_it_and_skip_leads_back(site):
    game_id = await site.deal()
    line = await site.sit()
    assert "Learn to play" not in labels({"buttons": line.board["prompts"]})
    first = await line.choose(await line.menu(), "Learn to play")
    assert "The goal is" in first["spoken"] and first["arrow"]
    await line.choose({"buttons": line.board["prompts"]}, "Skip the lesson")
    assert line.board["game"] == game_id
