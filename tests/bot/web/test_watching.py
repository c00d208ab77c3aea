"""Watching another player's daily at the table, and staying out of the daily post."""

import pytest

from tests.bot.web.site import ANN, BOB, labels
from tests.bot.web.test_pages import win, win_in_chat

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_game_is_shown_only_after_ones_own(site):
    dailies, today = site.services.dailies, site.services.today
    await site.services.players.enter(BOB)
    await win_in_chat(site, BOB, (await dailies.open(BOB, 1, today)).game.id)
    await dailies.open(ANN, 1, today)
    line = await site.sit()
    await line.press({"do": "Watch", "draw": 1, "day": str(today), "player_id": BOB.id})
    assert "only if you have finished" in line.heard[-1] and "data:image" not in line.heard[-1]

    board = (await line.choose(await win(line), "Leaderboard"))["panel"]
    choice = (await line.choose(board, "Watch a game"))["panel"]
    assert labels(choice) == ["1st Ann", "1st Bob"]
    replay = (await line.choose(choice, "1st Bob"))["panel"]
    assert "Bob" in replay["title"] and replay["picture"]["source"].startswith("data:image/")


async def test_the_settings_form_keeps_a_name_out_of_posts(site):
    await site.deal()
    line = await site.sit()
    await line.press({"do": "ChangeSettings", "named_in_posts": "0"})
    panel = (await line.press({"do": "ShowSettings"}))["panel"]
    assert {field["name"]: field["value"] for field in panel["fields"]}["named_in_posts"] == "0"
    assert not (await site.services.players.find(ANN.id)).named_in_posts
