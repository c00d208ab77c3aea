"""Puzzles at the table."""

import pytest

from tests.bot.web.site import ANN
from tests.stacked_puzzles import PUZZLES, make_puzzles, right, short, wrong

pytestmark = pytest.mark.asyncio(loop_scope="session")
EASY, MEDIUM, HARD = PUZZLES[:3]


async def press(line, update, *labels):
    for label in labels:
        (ask,) = [one["ask"] for one in update["panel"]["buttons"] if one["label"] == label]
        update = await line.press(ask)
    return update


async def test_a_day_of_puzzles(site):
    game_id = await site.deal()
    line = await site.sit()
    menu = await line.ask("Menu", game_id=game_id)
    assert "still making today's puzzles" in (await press(line, menu, "Puzzles"))["note"]
    await make_puzzles(site.services)
    question = await press(line, menu, "Puzzles")
    assert not any(button["tone"] for button in question["panel"]["buttons"])
    easy = (await site.services.puzzles.todays(ANN)).id
    assert (await line.ask("PlayPuzzle", puzzle=easy))["refused"]

    await site.services.puzzles.answer(ANN, easy, (EASY.answer - 1) % len(EASY.choices))  # in chat
    answer = await press(line, question, right(EASY))
    assert f"Your move, {short(wrong(EASY))}" in answer["panel"]["lines"][0]
    last = await press(line, answer, "Next puzzle", right(MEDIUM), "Next puzzle", right(HARD))
    await press(line, last, "Share")
    ((_, post),) = site.published
    assert post.title == "⬛🟩🟩 **2 of 3 right**"

    await press(line, last, "Play on from here")
    playing, waiting = await site.services.games.open_games(ANN.id)
    assert (line.board["game"], waiting.id) == (playing.id, game_id)
    assert playing.game.position == HARD.position
