"""Two weeks of a server's channel, as a member reads it: python -m benchmarks.channel

Eight simulated players play really shuffled dailies through the real bot in simcord. Each day's
post is printed as it stands at lunchtime, and then the lines that had changed by the evening and
by the next morning. Give a folder to save the pictures in it.
"""

import asyncio
import random
import sys
import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from benchmarks.month import quitter, running_bot, type_daily
from benchmarks.sizes import TINY, size
from bot.facts.clock import ONE_DAY
from engine import Game
from engine.coach import speed
from engine.coach.playing import play_out
from tests.bot.ranked import admin_of, posts_in
from tests.engine.solver.samples import first_useful_game, greedy_game
from tests.world import PAR, Seat, World, labels, text

FIRST_DAY = date(2027, 2, 1)
DAYS = size(14, 2)


def thinking(work: int) -> Callable[[Game], Game]:
    def player(game: Game) -> Game:
        moves = play_out(game.position, size(work, 1)).moves
        return game.tap(moves, auto_play=False) if moves else game

    return player


def wanders_off(game: Game) -> Game:
    return first_useful_game(game).rewind(4)


class Habit(NamedTuple):
    plays: Callable[[Game], Game]
    hour: int
    share_of_days: float = 1
    draw: int = 1
    named: bool = True
    finishes: bool = True


HABITS = {
    "Ada": Habit(thinking(20_000), 8),
    "Bram": Habit(first_useful_game, 10, 0.9),
    "Chen": Habit(greedy_game, 11, 0.8),
    "Dalia": Habit(quitter, 12, 0.6),
    "Emeka": Habit(thinking(3_000), 18, 0.8),
    "Freya": Habit(thinking(3_000), 19, 0.7, draw=3),
    "Goran": Habit(greedy_game, 20, 0.8, named=False),
    "Hana": Habit(wanders_off, 12, 0.4, finishes=False),
}


async def at(world: World, day: date, hour: int) -> None:
    world.clock.set(f"{day} {hour:02}:30")
    await world.tick()


def print_changes(when: str, before: str, after: str) -> None:
    if changed := [line for line in after.splitlines() if line not in before.splitlines()]:
        print(f"  {when}:", *changed, sep="\n    ")


async def play_day(world: World, seats: dict[str, Seat], day: date, pictures: Path | None) -> None:
    luck, lunchtime = random.Random(str(day)), ""
    for hour in sorted({9, 13, 22, *(habit.hour for habit in HABITS.values())}):
        await at(world, day, hour)
        for name, habit in HABITS.items():
            if habit.hour == hour and luck.random() < habit.share_of_days:
                await type_daily(seats[name], habit.plays, habit.draw, habit.finishes)
        if hour == 13:
            post = posts_in(world.channel)[-1]
            print(f"\n{'─' * 72}\n{(lunchtime := text(post)).strip()}")
            print(*(f"[{label}]" for label in labels(post)))
            if pictures:
                (pictures / f"{day}.png").write_bytes(await post.attachments[0].read())
    evening = text(posts_in(world.channel)[-1])
    print_changes("By the evening", lunchtime, evening)
    await at(world, day + ONE_DAY, 1)
    await world.tick(60)
    print_changes("By the next morning", evening, text(posts_in(world.channel)[-1]))


async def main(folder: Path, pictures: Path | None) -> None:
    if not TINY:
        speed.load()  # which fills numba's cache, so that the worker's coach is never the plain one
    async with running_bot(folder / "klondike.db") as world:
        if TINY:  # finding a deal with a par takes seconds
            world.dealer.deck, world.dealer.par = type(world.dealer).deck, PAR
        world.clock.set(f"{FIRST_DAY} 07:00")
        seats = {name: world.person(name) for name in HABITS}
        for name, habit in HABITS.items():  # their lists hold the automatic moves too
            await seats[name].slash("settings", auto_play=False, named_in_posts=habit.named)
        await admin_of(world).slash("solitaire-admin channel", channel=world.channel)
        for number in range(DAYS):
            await play_day(world, seats, FIRST_DAY + number * ONE_DAY, pictures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary), Path(sys.argv[1]) if sys.argv[1:] else None))
