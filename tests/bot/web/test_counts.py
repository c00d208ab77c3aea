import pytest

from bot.facts.clock import day_of
from tests.bot.web.site import ANN, CLUBS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_table_shows_par_the_count_and_stars(site):
    await site.services.dailies.open(ANN, 1, day_of(site.clock()))
    line = await site.sit()
    assert line.board["figures"] == ["Score 0", "Par 650", "0 moves"]
    await line.move("AC", CLUBS)
    question = (await line.ask("undo"))["panel"]
    assert "You keep the 385 points you have reached" in question["lines"][0]
    await line.choose(question, "Yes, go on")
    assert line.board["figures"] == ["Score 0", "Counts as 385", "Par 650", "0 moves"]
    await line.move("AC", CLUBS)
    await line.ask("finish")
    assert line.board["result"]["title"].startswith("⭐☆☆")


async def test_the_table_greets_someone_who_is_back_after_a_week(site):
    await site.deal()
    site.clock.now += 7 * 86400
    line = await site.sit()
    assert "Welcome back!" in line.first["note"]
    (easy,) = line.board["prompts"]
    assert easy["label"] == "Easy deal"
    assert "Easy deals are for learning" in (await line.press(easy["ask"]))["note"]
    assert site.dealer.asked[1] == "easy" and easy not in line.board["prompts"]
