"""Two weeks of a server's channel, as a member reads it: python -m benchmarks.channel

Eight simulated players play the dailies through the real bot in simcord. Each day's post is printed
as it stands at lunchtime, and then the lines that had changed by the evening and by the next
morning. Give a folder to save the pictures in it. To save time, a quicker coach sets par, and the
shuffled deals are not graded.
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
from engine import Game, Rules, read_deck, shuffled_deck
from engine.coach import speed
from engine.coach.playing import ParDeal, play_out
from engine.rules import Difficulty
from tests.bot.ranked import admin_of, posts_in
from tests.engine.solver.samples import first_useful_game, greedy_game
from tests.world import EASY, Seat, World, labels, text

FIRST_DAY = date(2027, 2, 1)
DAYS, _PAR_WORK = size((14, 16_000), (2, 1))
_shuffler = random.Random(1)


def thinking(work: int) -> Callable[[Game], Game]:
    def player(game: Game) -> Game:
        moves = play_out(game.position, size(work, 1)).moves
        return game.tap(moves, auto_play=False) if moves else game

    return player


async def quick_par_deal(rules: Rules, difficulty: Difficulty, ahead: bool) -> ParDeal:
    while True:
        deck = read_deck(EASY) if TINY else shuffled_deck(_shuffler)
        played = play_out(Game.start(deck, rules).position, _PAR_WORK)
        if played.won:
            return ParDeal(deck, "", played)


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
    "Ada": Habit(thinking(8_000), 8),
    "Bram": Habit(first_useful_game, 10, 0.9),
    "Chen": Habit(greedy_game, 11, 0.8),
    "Dalia": Habit(quitter, 12, 0.6),
    "Emeka": Habit(thinking(2_000), 18, 0.8),
    "Freya": Habit(thinking(4_000), 19, 0.7, draw=3),
    "Goran": Habit(thinking(300), 20, 0.8, named=False),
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
        speed.load()
    async with running_bot(folder / "klondike.db") as world:
        world.dealer.par_deal = quick_par_deal
        world.clock.set(f"{FIRST_DAY} 07:00")
        seats = {name: world.person(name) for name in HABITS}
        for name, habit in HABITS.items():  # their lists hold the automatic moves too
            await seats[name].slash(
                "settings", auto_play=False, text_only=True, named_in_posts=habit.named
            )
        await admin_of(world).slash("solitaire-admin channel", channel=world.channel)
        for number in range(DAYS):
            await play_day(world, seats, FIRST_DAY + number * ONE_DAY, pictures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary), Path(sys.argv[1]) if sys.argv[1:] else None))
