"""Whether a month of dailies rewards playing well: python -m benchmarks.month

Five simulated players play the Draw 1 dailies of a February through the real bot in simcord. The
deals are really shuffled, so each run differs. Exits with 1 if a board's order misses a target.
"""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path

from benchmarks.sizes import finish, size
from bot.facts.clock import ONE_DAY
from bot.facts.ranking import Leaderboard, Line, Period, Query
from bot.store import database, games
from bot.ui.core import reply
from bot.workers.pool import Workers
from engine import Game
from engine.coach import speed
from engine.coach.playing import play_out
from engine.moves import DRAW, Move
from tests.bot.ranked import board
from tests.engine.solver.samples import first_useful_game, greedy_game
from tests.world import Seat, World, buttons

FIRST_DAY = date(2027, 2, 1)
DAYS, LATE_DAYS, MOST_HINTS = size((28, 7, 300), (2, 1, 2))
QUITS_AFTER = 15  # taps
_STRONG_WORK = 60_000  # a tenth of what sets par, so that this player does not simply repeat it
_SECONDS_A_TAP = 5
BOARDS = {
    Leaderboard.DAILIES: {"period": Period.MONTH.value},
    Leaderboard.FORM: {},
    Leaderboard.STREAKS: {},
}


def strong(game: Game) -> Game:
    moves = play_out(game.position, _STRONG_WORK).moves
    return game.tap(moves, auto_play=False) if moves else game


def quitter(game: Game) -> Game:
    return first_useful_game(game).rewind(QUITS_AFTER)


TYPISTS: dict[str, Callable[[Game], Game]] = {
    "strong": strong,
    "casual": first_useful_game,
    "quitter": quitter,
    "late": greedy_game,
}


@asynccontextmanager
async def running_bot(path: Path) -> AsyncIterator[World]:
    # As in the tests: simcord's clock stands still while the bot works.
    reply.DEFER_AFTER, database.GATHER_SECONDS = 600, 0
    world = World(path, Workers(1))
    world.dealer.deck = None
    try:
        async with world.running(settle_timeout=120):
            yield world
    finally:
        await world.workers.close()


def typed_lists(game: Game) -> Iterator[list[Move]]:
    """Cut a game's moves into lists that each use only cards shown before it."""
    moves: list[Move] = []
    unseen = None
    for position, move in zip(game.positions(), game.all_moves(), strict=False):
        if moves and move != DRAW and position.unseen() != unseen:
            yield moves
            moves = []
        if not moves:
            unseen = position.unseen()
        moves.append(move)
    if moves:
        yield moves


async def open_game(seat: Seat) -> Game | None:
    ids = await games.open_ids(seat.world.db.read, seat.id)
    return (await seat.world.services.games.get(ids[0])).game if ids else None


async def type_daily(
    seat: Seat, player: Callable[[Game], Game], draw: int = 1, resigns: bool = True
) -> None:
    await seat.slash("daily", draw=draw)
    start = await open_game(seat)
    assert start is not None
    played = player(start)
    for moves in typed_lists(played):
        seat.world.clock.now += _SECONDS_A_TAP
        await seat.slash("move", moves=", ".join(map(str, moves)))
        if (game := await open_game(seat)) is None:
            assert played.position.won
            return
        start = game
    assert start.position == played.position, "The bot refused a move."
    if resigns:
        await seat.resign()


async def follow_hints(seat: Seat) -> bool:
    """Tap Hint and then the button that it lights, to the end. Say whether that won."""
    message = await seat.tap(await seat.tap(await seat.slash("daily"), "Hint"), "Yes, go on")
    for _ in range(MOST_HINTS):
        lit = [label for label, item in buttons(message).items() if item.get("emoji")]
        if not lit:
            break
        seat.world.clock.now += _SECONDS_A_TAP
        message = await seat.tap(message, lit[0])
        if await open_game(seat) is None:
            return True
        message = await seat.tap(message, "Hint")
    await seat.resign()
    return False


async def play_month(world: World, seats: dict[str, Seat]) -> int:
    """Play every day, and return on how many the hints won."""
    for name in TYPISTS:  # their lists hold the automatic moves too
        await seats[name].slash("settings", auto_play=False)
    wins = 0
    for number in range(DAYS):
        world.clock.set(f"{FIRST_DAY + number * ONE_DAY} 12:00")
        await world.tick()
        for name, player in TYPISTS.items():
            if name != "late" or number >= DAYS - LATE_DAYS:
                await type_daily(seats[name], player)
        wins += await follow_hints(seats["hints"])
    return wins


async def places(world: World, which: Leaderboard) -> dict[str, tuple[int, Line]]:
    query = Query(which, Period.MONTH, 1, FIRST_DAY)
    page = await world.services.ranking.page(world.guild.id, query, None)
    return {name: (place, line) for place, name, line in page.entries}


async def missed_targets(world: World) -> list[str]:
    missed = []
    for which in (Leaderboard.DAILIES, Leaderboard.FORM):
        found = {name: place for name, (place, _) in (await places(world, which)).items()}
        if [name for name, place in found.items() if place == 1] != ["strong"]:
            missed.append(f"The strong player does not lead {which}.")
        missed += [
            f"The casual player is not ahead of '{other}' in {which}."
            for other in ("quitter", "hints")
            if not found.get("casual", 0) < found.get(other, 0)
        ]
    streaks = await places(world, Leaderboard.STREAKS)
    if "hints" not in streaks or streaks["hints"][1].points != DAYS:
        missed.append(f"Following hints did not keep a streak of {DAYS} days.")
    return missed


async def main(folder: Path) -> list[str]:
    speed.load()  # which fills numba's cache, so that the worker's coach is never the plain one
    async with running_bot(folder / "klondike.db") as world:
        seats = {name: world.person(name) for name in (*TYPISTS, "hints")}
        wins = await play_month(world, seats)
        print(f"Following hints won {wins} of {DAYS} dailies.")
        for which, options in BOARDS.items():
            lines = await board(seats["casual"], board=which.value, **options)
            print(f"\n{which.title()}", *lines, sep="\n")
        return await missed_targets(world)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        finish("\n".join(asyncio.run(main(Path(temporary)))))
