"""Form: recent counts as a share of par."""

from datetime import date, timedelta

from bot.store.ranking import bars, moderation
from tests.bot.ranked import add_result, board, join, won

TODAY = date(2026, 12, 21)
NOBODY = ["Nobody is on this leaderboard yet."]


async def played(world, seat, scores, last=TODAY, **more):
    """Store a daily a day with a par of 500, the last on `last`. Returns the games' ids."""
    ids = []
    async with world.db.transaction() as tx:
        await join(tx, world.guild.id, seat.id, seat.user.name)
        for back, score in zip(range(len(scores) - 1, -1, -1), scores, strict=True):
            day = last - timedelta(back)
            await tx.run(
                "INSERT OR IGNORE INTO dailies VALUES (?, 1, '', '', 'easy', '', 500, 1)",
                (str(day),),
            )
            ids.append(await add_result(tx, seat.id, day, score, **more))
    return ids


async def test_it_needs_five_dailies_and_uses_the_last_twenty(world, alice, bob):
    await played(world, alice, [0] * 3 + [400] * 19 + [500])
    await played(world, bob, [500] * 4)
    assert await board(alice, board="form") == ["🥇 1st **alice** · 81% of par · 20 dailies"]
    assert await board(alice, board="form", draw=3) == NOBODY


async def test_a_late_joiner_leads_within_a_week(world, alice, bob):
    await played(world, alice, [450] * 30, TODAY - timedelta(1))
    for _ in range(5):
        await won(bob)
        world.clock.now += 86400
    assert await board(alice, board="form") == [
        "🥇 1st **bob** · 96.2% of par · 5 dailies",
        "🥈 2nd **alice** · 90% of par · 20 dailies",
    ]
    line = "Form in Draw 1: 96.2% of par · 5 dailies"
    assert line in (await bob.slash("stats")).content.splitlines()
    assert line in await board(world.seat(bob.user))


async def test_an_old_coachs_par_and_a_result_with_no_count_are_left_out(world, alice):
    await played(world, alice, [50], TODAY - timedelta(7), by_last_score=True)
    await played(world, alice, [100], TODAY - timedelta(6))
    world.sql("UPDATE dailies SET par_for_score = 0 WHERE day = ?", str(TODAY - timedelta(6)))
    await played(world, alice, [500] * 5)
    assert await board(alice, board="form") == ["🥇 1st **alice** · 100% of par · 5 dailies"]


async def test_dailies_drop_out_after_sixty_days_though_nobody_plays(world, alice):
    await played(world, alice, [200] + [500] * 5)
    world.clock.now += 54 * 86400
    assert await board(alice, board="form") == ["🥇 1st **alice** · 90% of par · 6 dailies"]
    world.clock.now += 86400
    assert await board(alice, board="form") == ["🥇 1st **alice** · 100% of par · 5 dailies"]
    world.clock.now += 86400
    assert "Form" not in (await alice.slash("stats")).content
    assert await board(alice, board="form") == NOBODY


async def test_removals_and_bars_hold_in_their_own_server(world, alice):
    elsewhere = world.seat(alice.user, *world.server("Lounge"))
    await won(elsewhere, "new")
    first, second, *_ = await played(world, alice, [800] + [500] * 5)

    async def form_after(change, *arguments):
        async with world.db.transaction() as tx:
            await change(tx, world.guild.id, alice.id, *arguments)
        assert await board(elsewhere, board="form") == [
            "🥇 1st **alice** · 110% of par · 6 dailies"
        ]
        return await board(alice, board="form")

    without_first = ["🥇 1st **alice** · 100% of par · 5 dailies"]
    assert await form_after(moderation.set_removed, first, True) == without_first
    assert await form_after(moderation.set_removed, second, True) == NOBODY
    assert await form_after(moderation.set_removed, second, False) == without_first
    assert await form_after(bars.set_barred, "alice", True) == NOBODY
    assert await form_after(bars.set_barred, "alice", False) == without_first
