"""The talking point of the next morning's post."""

from datetime import date, timedelta

from bot.facts.posts import STILL_WINNABLE, UNDECIDED
from bot.workers.losses import losing_moves
from engine.deals import deck_text
from engine.rules import Rules
from engine.solver import Verdict, solve
from tests.bot.ranked import add_result, join, posts_in, resigned
from tests.engine.solver.samples import careless_game
from tests.world import EASY, STUCK


async def point_on(world, day):
    world.clock.set(f"{day} 09:00")
    await world.tick()
    return point_now(world)


def point_now(world):
    lines = posts_in(world.channel)[-1].content.splitlines()
    (point,) = [line.removeprefix("💬 ") for line in lines if line.startswith("💬")]
    return point


async def test_the_same_results_read_differently_each_day(world):
    await world.services.servers.set_channel(world.guild.id, world.channel.id, 9)
    points, names = [], ("ann", "bob", "cy", "di", "ed", "flo")
    for number in range(8):
        day = date(2026, 12, 22) + timedelta(number)
        await world.services.daily_deals.get(day, 1)
        async with world.db.transaction() as tx:
            for player_id, name in enumerate(names, 1):
                await join(tx, world.guild.id, player_id, name)
            games = [
                await add_result(tx, 1, day, 680, par=650),
                await add_result(tx, 2, day, 665 + number, par=650),
                *[await add_result(tx, n, day, 50, won=False) for n in (3, 4, 5, 6)],
            ]
            figures = zip((120, 99, 60, 30, 70, 9), (None, None, 14, 14, 31, 0), strict=True)
            for game_id, (moves, lost_at) in zip(games, figures, strict=True):
                await tx.run("UPDATE games SET moves = ?, home = 9 WHERE id = ?", (moves, game_id))
                await tx.run("UPDATE results SET lost_at = ? WHERE game_id = ?", (lost_at, game_id))
        points.append(await point_on(world, day + timedelta(1)))
    assert points == [
        "The solver traced 2 losses to move 14, more than to any other move.",
        "**ann** beat par by 30 points.",
        "The solver found 1 game that could still have been won when it ended.",
        "**bob** beat their own best Draw 1 daily by 1 point.",
        "Only 11 points separated first and second place.",
        "One game could no longer be won after move 14, but went on for 16 moves.",
        "**bob** had the shortest win without help: 99 moves.",
        points[0],
    ]
    await world.services.moderation.set_barred(world.guild.id, 3, "cy", True)
    await world.tick(60)
    assert point_now(world) == "This server sent 45 cards home on that deal."


async def test_a_worker_solves_the_games_that_were_given_up(world, alice, bob):
    await alice.slash("settings", auto_play=False)
    await alice.tap(await alice.slash("daily"), "Draw")
    await alice.resign()
    await resigned(bob)  # with no move made, which is nothing to talk about
    await world.services.servers.set_channel(world.guild.id, world.channel.id, 9)
    assert "found 1 game that could still have been won" in await point_on(world, "2026-12-22")


def test_a_losing_move_is_one_that_turns_a_win_into_a_loss():
    odd = [(1, EASY, "d;"), (2, STUCK, "d;"), (3, EASY, "KS f;")]
    assert losing_moves(odd, 1, "") == {1: STILL_WINNABLE, 2: UNDECIDED, 3: UNDECIDED}
    game = careless_game(Rules(3), 6, 60)
    (move,) = losing_moves([(1, deck_text(game.deck), game.log)], 3, "").values()
    before, after = (solve(game.up_to(n).position).verdict for n in (move - 1, move))
    assert move > 0 and (before, after) == (Verdict.WIN, Verdict.LOSS)
