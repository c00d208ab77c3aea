"""A newcomer's first board, and their first three free games."""

import shutil

import discord
import pytest

from bot.play.accounts.privacy import Host
from tests.bot.steps import erase
from tests.bot.ui.lesson.test_lesson import SKIP, follow
from tests.world import DATA, components, labels, open_database

pytestmark = pytest.mark.usefixtures("newcomers")

FREE_GAMES = "SELECT difficulty, ranked FROM games WHERE kind = 'free' ORDER BY id"
EASY, RANKED = ("easy", 0), ("winnable", 1)


@pytest.mark.parametrize("command", ["play", "daily"])
async def test_only_the_first_board_gives_the_goal_and_offers_the_lesson(world, alice, command):
    world.services.host = Host(table_url="https://example.org")
    board = await alice.slash(command)
    assert "**The goal:**" in board.content and "Learn to play" in labels(board)
    assert len(components(board)) == 4 and sum(map(len, components(board))) <= 14
    again = await alice.slash(command)
    assert "Learn to play" in labels(again)
    assert ("three deals are easy" in again.content) == (command == "play")
    for later in (await alice.tap(board, "Draw"), await alice.slash("daily", date="yesterday")):
        assert "The goal" not in later.content and "Learn to play" not in labels(later)


async def test_new_game_under_a_result_is_easy_three_times(world, alice):
    await alice.slash("daily")
    board = await alice.slash("new")
    for _ in range(3):
        assert "first three deals are easy" in board.content and "(unranked)" in board.content
        board = await alice.tap(await alice.win(board), "New game")
    assert "easy" not in board.content
    assert world.sql(FREE_GAMES) == [EASY, EASY, EASY, RANKED]


async def test_a_chosen_difficulty_or_deal_holds_and_is_one_of_the_three(world, alice):
    for options in ({"difficulty": "hard"}, {"deal": "7"}, {}, {}):
        await alice.slash("new", **options)
        await alice.resign()
    assert world.sql(FREE_GAMES) == [("hard", 1), (None, 0), EASY, RANKED]


async def test_the_lesson_uses_up_no_easy_game(world, alice):
    end = await follow(alice, await alice.tap(await alice.slash("play"), "Learn to play"))
    assert labels(end) == ["Play an easy game"]
    assert "You are back" in (await alice.tap(end, "Play an easy game")).content
    assert world.sql(FREE_GAMES) == [EASY]


async def test_an_easy_game_that_was_begun_is_the_one_to_go_on_with(alice):
    await alice.tap(await alice.slash("play"), "Draw")
    end = await follow(alice, await alice.slash("learn"))
    assert labels(end) == ["Back to my game"]
    assert "29 moves" in (await alice.tap(end, "Back to my game")).content


async def test_an_admin_who_sets_the_bot_up_first_is_still_a_newcomer(world):
    staff = world.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    admin = world.person("admin", roles=[staff])
    await admin.slash("solitaire-admin channel", channel=world.channel, hour=0)
    assert "**The goal:**" in (await admin.slash("play")).content


async def test_skipping_with_no_game_deals_an_easy_one(world, alice):
    board = await alice.tap(await alice.slash("learn"), SKIP)
    assert world.sql(FREE_GAMES) == [EASY] and "Learn to play" not in labels(board)
    await erase(alice)
    assert world.sql("SELECT * FROM games") == []


async def test_players_of_an_earlier_release_are_no_newcomers(tmp_path):
    db = await open_database(shutil.copy(DATA / "format-11.db", tmp_path / "old.db"))
    try:
        played = "SELECT newcomer FROM players WHERE id IN (SELECT player_id FROM games)"
        assert set(await db.read.column(played)) == {0}
    finally:
        await db.close()
