"""Ways to get results and to read them back, for the tests of dailies and boards."""

from dataclasses import replace
from datetime import date

import discord

from bot.facts.clock import start_of
from bot.facts.games import Kind, Outcome
from bot.facts.players import Player
from bot.facts.ranking import Leaderboard
from bot.store import games
from bot.store.accounts import players
from bot.store.games import SavedGame
from bot.store.ranking import results
from engine import read_deck
from engine.game import Best, Game
from engine.rules import Rules, Scoring
from tests.world import EASY, buttons


def admin_of(world, guild=None, channel=None):
    guild, channel = guild or world.guild, channel or world.channel
    role = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return world.seat(world.env.create_user("admin"), guild, channel, roles=[role])


async def won(seat, command="daily", **options):
    """In Draw 1: 625 points in 76 moves."""
    return await seat.win(await seat.slash(command, **options))


async def won_slowly(seat, command="daily"):
    """A needless pass through the stock: 525 points in 101 moves."""
    await seat.slash(command)
    await seat.slash("move", moves="ac home")
    return await seat.tap(await seat.slash("move", moves=", ".join(["draw"] * 25)), "Finish")


async def won_assisted(seat, command="daily"):
    board = await seat.tap(await seat.tap(await seat.slash(command), "A♣ → home"), "Undo")
    if "Yes, go on" in buttons(board):
        board = await seat.tap(board, "Yes, go on")
    return await seat.win(board)


async def resigned(seat, command="daily"):
    await seat.slash(command)
    return await seat.resign()


async def board(seat, **options):
    """A leaderboard's lines, without its heading and footer."""
    return (await seat.slash("leaderboard", **options)).content.splitlines()[1:-1]


def posts_in(channel):
    return [message for message in channel.history() if "Daily challenge" in message.content]


def ranked_rows(world):
    """All that ranking is made from."""
    tables = ("results WHERE board IS NOT NULL", "standings", "places")
    return [world.sql(f"SELECT * FROM {table}") for table in tables]


async def join(tx, server_id, player_id, name):
    await players.save(tx, Player(player_id, name))
    await players.add_member(tx, server_id, player_id, name)


class _Played:
    """A game with any figures, which the bot's own `record` can't tell from a played one."""

    deck, log, undone, home = read_deck(EASY), "", "", 0

    def __init__(self, rules, won, score, moves, home):
        self.rules, self.won, self.score, self.moves, self.position = rules, won, score, moves, self
        self.best = Best(score, 52 if won else home, moves)


async def add_result(tx, player_id, day, score, *, daily=True, won=True, moves=100, **more):
    """Returns the game's id. `more` may hold draw, scoring, home, and any field of a SavedGame."""
    day, home = date.fromisoformat(str(day)), more.pop("home", 0)
    rules = Rules.of(more.pop("draw", 1), None, more.pop("scoring", Scoring.STANDARD))
    noon = start_of(day) + 43200
    more = {
        "ranked": True,
        "day": day if daily else None,
        "kind": Kind.DAILY if daily else Kind.FREE,
    } | more
    saved = await games.add(tx, SavedGame(Game.start(_Played.deck, rules), player_id, 0, 0, **more))
    saved = replace(saved, outcome=Outcome.WON if won else Outcome.RESIGNED, ended_at=noon)
    await games.update(tx, saved, saved)
    board = (Leaderboard.DAILIES if daily else Leaderboard.FREE) if saved.ranked else None
    await results.record(tx, replace(saved, game=_Played(rules, won, score, moves, home)), board)
    return saved.id


async def add_race_win(tx, server_id, player_id, day, score, **more):
    """Returns the game's id."""
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    race = {"server_id": server_id, "channel_id": 1, "draw": 1, "difficulty": "winnable"}
    race |= {"minutes": 10, "stage": "ended", "deadline": 0, "announced": 1}
    more |= {"daily": False, "kind": Kind.RACE, "race_id": await tx.insert("races", race)}
    game_id = await add_result(tx, player_id, day, score, **more)
    await results.record_race_win(tx, game_id)
    return game_id


async def add_field(world, server_id, day, scores, first_id=1000):
    """A member for each name, who won that day's daily with that score."""
    async with world.db.transaction() as tx:
        for player_id, (name, score) in enumerate(scores.items(), first_id):
            await join(tx, server_id, player_id, name)
            await add_result(tx, player_id, day, score)
