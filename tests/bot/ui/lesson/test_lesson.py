"""The lesson in chat."""

import pytest

from tests.bot.steps import start_race
from tests.world import labels, score, text

RIGHT = [
    *("A♠ → home", "2♠ → home", "5♥ → 6♠", "4♣ → 5♥", "6♠ → 7♦", "K♠ → empty", "Draw"),
    *("Q♥ → K♠", "Draw", "Draw", "A♦ → home", "Recycle (-100)", "Finish"),
]
SKIP = "Skip the lesson"


async def follow(seat, board, taps=RIGHT):
    for label in taps:
        board = await seat.tap(board, label)
    return board


async def test_it_ends_in_a_win_after_a_recycle_that_really_costs(world, alice):
    await alice.slash("settings", auto_play=False, draw=3)
    board = await alice.slash("learn")
    assert board.ephemeral and "all 52 cards" in board.content
    before = score(board := await follow(alice, board, RIGHT[:-2]))
    board = await alice.tap(board, "Recycle (-100)")
    assert (before, score(board)) == (370, 270) and "**100 points**" in board.content
    end = await alice.tap(board, "Finish")
    assert "You won" in end.content and labels(end) == ["Play an easy game"]
    assert world.sql("SELECT outcome, home FROM games") == [("won", 52)]
    game = await alice.tap(end, "Play an easy game")
    assert "An easy deal" in game.content and world.dealer.asked[1] == "easy"


async def test_it_counts_for_nothing(world, alice):
    stats = text(await alice.slash("stats"))
    end = await follow(alice, await alice.slash("learn"))
    for table in ("results", "standings", "places"):
        assert world.sql(f"SELECT * FROM {table}") == []
    assert text(await alice.slash("stats")) == stats
    assert "no finished game" in (await alice.slash("review")).content
    for made_up in ("try:1", "on:1:3", "review:1", "replay:1", "challenge:1"):
        assert "in the lesson" in (await alice.send_id(end, f"k1:{made_up}")).content


async def test_every_wrong_choice_is_explained_and_loses_nothing(world, alice):
    board, told = await alice.slash("learn"), []
    for right in RIGHT[:8]:
        for wrong in sorted(set(labels(board)) - {right, SKIP}):
            before = world.sql("SELECT log, version, score FROM games"), labels(board)
            board = await alice.tap(board, wrong)
            assert (world.sql("SELECT log, version, score FROM games"), labels(board)) == before
            assert "That scored" not in board.content
            told.append(board.content.split("\n")[1])
        board = await alice.tap(board, right)
    assert len(told) == 8 and all(line.startswith("Not quite.") for line in told)
    assert "3♣ can't go home before A♣." in told[0] and "colours must alternate" in told[3]


async def test_commands_follow_the_steps_too(world, alice):
    await alice.slash("learn")
    for moves in ("draw", "3c 4d", "as home, 2s home"):
        board = await alice.slash("move", moves=moves)
        assert "That move is allowed" in board.content and "Step 1 of 13" in board.content
    for command in ("hint", "undo", "coach", "resign"):
        assert "in the lesson" in (await alice.slash(command)).content
    assert "Step 2 of 13" in (await alice.slash("move", moves="as home")).content
    await world.restart()
    assert "Step 2 of 13" in (await alice.slash("learn")).content


@pytest.mark.parametrize("taps", [0, 12, 13])
async def test_a_ranked_daily_waits_untouched(world, alice, taps):
    await alice.tap(await alice.slash("daily"), "Draw")
    daily = "SELECT log, version, ranked, assisted, outcome, waiting FROM games WHERE id = 1"
    before = world.sql(daily)
    board = await follow(alice, await alice.slash("learn"), RIGHT[:taps])
    back = await alice.tap(board, labels(board)[-1])
    assert "Daily" in back.content and "You are back" in back.content
    assert world.sql(daily) == before and world.sql("SELECT * FROM results") == []
    assert world.sql("SELECT id FROM games WHERE outcome IS NULL") == [(1,)]


async def test_a_race_waits_and_its_clock_is_mentioned(alice, bob):
    await alice.tap(await start_race(alice, bob), "My board")
    lesson = await alice.slash("learn")
    assert "clock keeps running" in lesson.content
    assert "Race" in (await alice.tap(lesson, SKIP)).content


async def test_the_easy_game_asks_before_it_ends_one_in_progress(world, alice):
    await alice.tap(await alice.slash("play"), "Draw")
    end = await follow(alice, await alice.slash("learn"))
    question = await alice.tap(end, "Play an easy game")
    assert world.sql("SELECT outcome FROM games WHERE id = 1") == [(None,)]
    assert "An easy deal" in (await alice.tap(question, "Replace it")).content
    # Its player chose no difficulty, so the next game is an ordinary one.
    assert "unranked" not in (await alice.tap(await alice.resign(), "New game")).content


async def test_the_easy_game_asks_before_it_costs_a_vegas_buy_in(world, alice):
    await alice.slash("new", scoring="vegas")
    end = await follow(alice, await alice.slash("learn"))
    question = await alice.tap(end, "Play an easy game")
    assert world.sql("SELECT * FROM results") == [] and "Replace it" in labels(question)


async def test_text_only_gets_the_board_as_text(alice):
    await alice.slash("settings", text_only=True)
    board = await follow(alice, await alice.slash("learn"), RIGHT[:4])
    assert not board.attachments and "6 of spades" in board.content
    assert "You won" in (await follow(alice, board, RIGHT[4:])).content


async def test_help_leads_to_it_and_only_the_rules_have_a_picture(alice):
    rules = await alice.slash("help")
    (picture,) = rules.attachments
    classic = await picture.read()
    assert "the stock, the waste" in picture.description
    tips = await alice.tap(rules, "Tips")
    assert not tips.attachments
    assert "Step 1 of 13" in (await alice.tap(tips, "Learn to play")).content
    await alice.slash("settings", theme="dark")
    assert await (await alice.slash("help")).attachments[0].read() != classic
    await alice.slash("settings", text_only=True)
    assert not (await alice.slash("help")).attachments
