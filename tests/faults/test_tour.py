"""Every command and kind of message, in every kind of place, under Discord's limits."""

import json
import sys

import pytest

from tests.faults.scene import dealt, followup, no_newcomer, plays_on, public, query
from tests.stacked_puzzles import PUZZLES, wrong
from tests.standin import BotProcess, StandIn
from tests.standin.process import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="module")

AWKWARD = "*_`~|@<>" * 4  # the longest name, and longer still once escaped
SUBCOMMANDS = (1, 2)  # Discord's option types for one, and for a group of them
# Hints are followed here far faster than a player's allowance of them is refilled.
ENDLESS_HINTS = """
from bot.play.allowances import ALLOWANCES, Cost
from tests.on_demand import main_on_demand
ALLOWANCES[Cost.HINT] = ALLOWANCES[Cost.HINT]._replace(at_once=10_000)
main_on_demand(["run"])
"""


class Tour:
    def __init__(self):
        self.used = set()

    async def run(self, player, path, says, /, **options):
        self.used.add(path)
        message = await public(player.slash(path, **options))
        assert says in message.content
        return message

    async def tap(self, player, message, label, says=""):
        tap = player.click(message, label)
        shown = await tap.shown()
        if shown.content == "Done.":
            shown = await followup(tap)
        assert says in shown.content
        assert "Something went wrong" not in shown.content
        return shown


async def solo(tour, ann):
    run, tap = tour.run, tour.tap
    board = await run(ann, "solitaire play", "The goal")
    assert (await ann.autocomplete("solitaire move", "moves", "")).choices
    await run(ann, "solitaire move", "Score", moves="draw")
    await run(ann, "solitaire undo", "Undid")
    await run(ann, "solitaire coach", "Next best move")
    await run(ann, "solitaire table", "isn't turned on")
    board = await run(ann, "solitaire hint", "💡")
    for label in ("Next playable", "More", "Can I still win?", "More", "Restart", "Draw"):
        await tap(ann, board, label)
    await tap(ann, await run(ann, "solitaire resign", "Resign?"), "Resign", "was resigned")
    replay = await run(ann, "solitaire replay", "Replay")
    review = await run(ann, "solitaire review", "Review")
    await tap(ann, review, "Play on from here", "playing on from move")
    question = await tap(ann, replay, "Try this deal", "Replace it?")
    await tap(ann, question, "Replace it", "the same cards")

    await run(ann, "solitaire settings", "Auto-play off", auto_play=False, theme="contrast")
    won = json.loads((ROOT / "tests/data/wins.jsonl").read_text().splitlines()[0])
    question = await run(ann, "solitaire new", "Replace it?", deal=won["deck"], draw=won["draw"])
    board, moves = await tap(ann, question, "Replace it", "the deal you chose"), won["moves"]
    while "Finish" not in board.labels:
        board = await run(ann, "solitaire move", "Score", moves=", ".join(moves[:5]))
        del moves[:5]
    await tap(ann, board, "Finish", "Won!")


async def lesson(tour, player):
    board = await player.slash("solitaire learn").shown()
    tour.used.add("solitaire learn")
    for label in ("A♠ → home", "3♣ → home"):
        await tour.tap(player, board, label, "Step 2")
    await tour.tap(player, board, "Skip the lesson", "Score")


async def puzzles(tour, bot, player):
    add = "INSERT INTO puzzles (day, level, idea, text) VALUES (date('now'), ?, ?, ?)"
    for puzzle in PUZZLES[:3]:
        query(bot, add, puzzle.level, puzzle.idea, puzzle.text())
    page = await tour.run(player, "solitaire puzzle", "Which move wins most often?")
    for number, puzzle in enumerate(PUZZLES[:3]):
        if number:
            await tour.tap(player, page, "Next puzzle", f"Puzzle {number + 1} of 3")
        await tour.tap(player, page, wrong(puzzle), "Your move")
    assert not (await tour.tap(player, page, "Share", "0 of 3 right")).ephemeral


async def daily(tour, player):
    board = await tour.run(player, "solitaire daily", "your only ranked attempt")
    for label in ("Draw", "Hint", "No, keep playing", "More", "Resign", "Resign"):
        await tour.tap(player, board, label)
    assert not (await tour.tap(player, board, "Share", "Daily")).ephemeral
    await tour.tap(player, board, "Leaderboard", "points")


async def together(tour, ann, bob):
    board = await tour.run(ann, "solitaire coop", "take turns", turns=True)
    await tour.tap(bob, board, "Join")
    await tour.tap(ann, board, "Draw", "'s turn")
    lobby = await tour.run(ann, "solitaire race", "Race")
    await tour.tap(bob, lobby, "Join", "Players so far: 2")
    await tour.tap(ann, lobby, "Start", "The race has started!")
    for racer in (ann, bob):
        board = await tour.tap(racer, lobby, "My board", "Go!")
        for label in ("Draw", "More", "Standings", "Resign", "Resign"):
            await tour.tap(racer, board, label)
    return lobby


async def event(tour, ann, bob):
    run, tap = tour.run, tour.tap
    await run(ann, "solitaire-admin event create", "created the event", name=AWKWARD, deals=1)
    assert (await bob.autocomplete("solitaire event", "name", "")).choices
    for player in (ann, bob):
        page = await run(player, "solitaire event", "1 deal")
        board = await tap(player, page, "Play", "deal 1 of 1")
        for label in ("Draw", "More", "Resign", "Resign"):
            await tap(player, board, label)
    await tap(bob, await run(bob, "solitaire event", "1 deal"), "Hall of fame")
    assert (await run(ann, "solitaire-admin event results", "2 players")).files
    await run(ann, "solitaire-admin event cancel", "is cancelled", name=AWKWARD)


async def setup(tour, ann):
    page = await tour.run(ann, "solitaire-admin setup", "Daily post")
    for tab in page.labels:
        await tour.tap(ann, page, tab)
    await tour.run(ann, "solitaire-admin language", "Server-wide messages", language="auto")


def paths(command):
    """The full name of each command at or under this one."""
    below = [option for option in command.get("options", ()) if option["type"] in SUBCOMMANDS]
    name = command["name"]
    return [f"{name} {path}" for option in below for path in paths(option)] or [name]


async def records(tour, ann, bob):
    run = tour.run
    for board in ("today", "yesterday", "dailies", "free", "streaks", "races"):
        await run(ann, "solitaire leaderboard", " · ", board=board)
    assert (await run(bob, "solitaire stats", "Played", player=ann)).files
    page = await run(ann, "solitaire help", "How to play")
    for topic in page.labels[:-2]:
        await tour.tap(ann, page, topic)
    assert (await ann.autocomplete("solitaire-admin remove", "result", "", player=bob)).choices
    await run(ann, "solitaire-admin inspect", "None of this proves cheating", player=bob)
    await run(ann, "solitaire-admin copies", "I check unassisted")
    question = await run(ann, "solitaire-admin remove", "Remove", player=bob)
    await tour.tap(ann, question, "Remove it", "Removed")
    await run(ann, "solitaire-admin restore", "Restored", player=bob)
    await run(ann, "solitaire-admin bar", "is now barred", player=bob)
    await run(ann, "solitaire-admin status", "Barred")
    await run(ann, "solitaire-admin unbar", "is no longer barred", player=bob)
    await run(bob, "solitaire settings", "Text only", text_only=True)
    assert not (await run(bob, "solitaire play", "Stock")).files


async def test_every_command_and_kind_of_message_is_within_discords_limits(bot, discord, channel):
    ann = discord.player(AWKWARD, channel, manager=True)
    bob, tour = discord.player("🂡" * 32, channel), Tour()
    await tour.run(ann, "solitaire-admin channel", "I'll post", channel=channel, hour=0)
    await solo(tour, ann)
    await lesson(tour, bob)
    await puzzles(tour, bot, discord.player(AWKWARD[::-1], channel))
    for player in (ann, bob):
        await daily(tour, player)
    lobby = await together(tour, ann, bob)
    await event(tour, ann, bob)
    await records(tour, ann, bob)
    await setup(tour, ann)

    # The two messages that the bot sends by the clock.
    await discord.until(lambda: "Rematch" in lobby.labels)
    await discord.until(lambda: any("Play Draw 3" in m.labels for m in channel.messages.values()))
    await tour.run(ann, "solitaire-admin off", "is off")
    privacy = await tour.run(ann, "solitaire privacy", "What I store")
    assert (await tour.tap(ann, privacy, "Export")).files
    await tour.tap(ann, privacy, "Erase")
    await tour.tap(ann, privacy, "Erase everything", "has been erased")
    registered = {path for command in discord.commands for path in paths(command)}
    assert tour.used == registered


async def test_a_fresh_deal_is_won_by_its_buttons_alone(tmp_path):
    command = (sys.executable, "-c", ENDLESS_HINTS)
    # Not the plain loops of the other tests here, whose hints take several times as long.
    async with (
        StandIn() as discord,
        BotProcess(discord, tmp_path, command, KLONDIKE_WORKERS=1) as bot,
    ):
        await win_by_hints(bot, discord.player("Ann", discord.add_server().channel))
        assert discord.violations == []


async def win_by_hints(bot, ann):
    no_newcomer(bot, ann)
    board = await public(ann.slash("solitaire play"))
    for _ in range(400):
        if "Hint" not in board.labels:
            break
        hinted = [item["label"] for item in board.controls if item.get("emoji")]
        label = "Finish" if "Finish" in board.labels else next(iter(hinted), "Hint")
        assert await ann.click(board, label).shown() is board
    assert "Won!" in board.content and board.files
    assert query(bot, "SELECT won FROM results WHERE player_id = ?", ann.id) == [(1,)]
    assert "1st **Ann**" in (await public(ann.slash("solitaire leaderboard", board="free"))).content


@pytest.mark.parametrize("place", ["a DM", "a group", "a server without the bot", "commands only"])
async def test_one_can_play_where_the_bot_is_no_member(bot, discord, ann, bob, place):
    ann.channel = {
        "a DM": lambda: discord.dm(ann),
        "a group": lambda: discord.dm(ann, bob),
        "a server without the bot": lambda: discord.add_server(has_bot=False).channel,
        "commands only": lambda: discord.add_server(has_bot=False).channel,
    }[place]()
    if place == "commands only":
        ann.channel.server.has_commands = True
    tour = Tour()
    await plays_on(bot, ann, await dealt(ann))
    daily = await tour.run(ann, "solitaire daily", "your only ranked attempt")
    assert daily.ephemeral
    for label in ("Draw", "More", "Resign", "Resign"):
        await tour.tap(ann, daily, label)
    await tour.tap(ann, daily, "Resume", "1 move")
    await tour.run(ann, "solitaire leaderboard", "Your record")
    await tour.run(ann, "solitaire stats", "Played 1")
    for command in ("race", "coop"):
        told = await tour.run(
            ann, f"solitaire {command}", "only works in a server that has added this bot"
        )
        assert told.ephemeral
