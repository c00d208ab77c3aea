"""Two servers from Thursday 24 December to Wednesday 6 January, with every board written out."""

from datetime import date, timedelta

from tests.bot.ranked import admin_of, board, posts_in, resigned, won, won_assisted, won_slowly
from tests.world import text

WAYS = {"W": won, "s": won_slowly, "a": won_assisted, "r": resigned}
# W: 625 points. s: 525. a: 385, then won with help. r: resigned at 0. *: written out below.
# Alice and Bob play in the Card Room, Dana in the Lounge, and Cleo in both.
DIARY = {
    #         24   28  1  4
    "alice": "WWWW.WW*WWWWWW",
    "bob__": "sa.sWsa..rWs.a",
    "cleo_": "a.r..W.*s..aW.",
    "dana_": ".W.s..W.Wa..sW",
}


async def test_a_fortnight(world):
    lounge, hall = world.server("Lounge")
    alice, bob, cleo = map(world.person, ("alice", "bob", "cleo"))
    dana = world.seat(world.env.create_user("dana"), lounge, hall)
    cleo_there = world.seat(cleo.user, lounge, hall, nick="Cleopatra")
    seats = dict(zip(DIARY, (alice, bob, cleo, dana), strict=True))
    world.clock.set("2026-12-24 07:00")
    await admin_of(world).slash("solitaire-admin channel", channel=world.channel, hour=0)
    await admin_of(world, lounge, hall).slash("solitaire-admin channel", channel=hall, hour=9)

    for number in range(14):
        day = date(2026, 12, 24) + timedelta(number)
        world.clock.set(f"{day} 12:00")
        await world.tick()
        for name, diary in DIARY.items():
            if diary[number] in WAYS:
                await WAYS[diary[number]](seats[name])
        if day == date(2026, 12, 24):
            await cleo_there.slash("daily")  # shows her result, and makes her a player there
        if day == date(2026, 12, 27):
            await won(bob, "new")
            await won_assisted(cleo_there, "new")
            assert await board(alice, board="dailies") == [
                "🥇 1st **alice** · 2,500 points · 4 games",
                "🥈 2nd **bob** · 1,435 points · 3 games, 1 assisted",
                "🥉 3rd **cleo** · 385 points · 2 games, 1 assisted",
            ]
        if day == date(2026, 12, 31):
            await new_years_eve(world, alice, cleo, dana)
        if day == date(2027, 1, 2):
            await won_slowly(bob, "new")
            await won(dana, "new")

    assert await board(bob) == [
        "🥇 1st **alice** · 625 points · 76 moves · 0:00",
        "🥈 2nd **bob** · 385 points · 28 moves · 0:00 · assisted",
    ]
    assert await board(dana, board="yesterday") == [
        "🥇 1st **Cleopatra** · 625 points · 76 moves · 0:00",
        "🥈 2nd **dana** · 525 points · 101 moves · 0:00",
    ]
    assert await board(bob, board="dailies", period="week") == [
        "🥇 1st **alice** · 1,875 points · 3 games",
        "🥈 2nd **cleo** · 1,010 points · 2 games, 1 assisted",
        "🥉 3rd **bob** · 910 points · 2 games, 1 assisted",
    ]
    assert await board(bob, board="dailies", period="month") == [
        "🥇 1st **alice** · 3,750 points · 6 games",
        "🥈 2nd **bob** · 1,535 points · 4 games, 1 assisted",
        "🥈 2nd **cleo** · 1,535 points · 3 games, 1 assisted",
    ]
    assert await board(bob, board="dailies", period="all") == [
        "🥇 1st **alice** · 8,125 points · 13 games",
        "🥈 2nd **bob** · 4,505 points · 10 games, 3 assisted",
        "🥉 3rd **cleo** · 2,545 points · 7 games, 2 assisted",
    ]
    assert await board(dana, board="dailies", period="all") == [
        "🥇 1st **dana** · 3,935 points · 7 games, 1 assisted",
        "🥈 2nd **Cleopatra** · 2,545 points · 7 games, 2 assisted",
    ]
    assert await board(bob, board="free", period="all") == [
        "🥇 1st **bob** · 1,150 points · 2 games",
        "🥈 2nd **cleo** · 385 points · 1 game, 1 assisted",
    ]
    assert await board(dana, board="free", period="month") == [
        "🥇 1st **dana** · 625 points · 1 game"
    ]
    assert await board(dana, board="free", period="week") == ["Nobody is on this leaderboard yet."]
    assert await board(bob, board="streaks") == [
        "🥇 1st **alice** · 13 days · best 13",
        "🥈 2nd **bob** · 3 days · best 6",
        "🥉 3rd **cleo** · 2 days · best 2",
    ]
    assert await board(dana, board="streaks") == [
        "🥇 1st **Cleopatra** · 2 days · best 2",
        "🥇 1st **dana** · 2 days · best 3",
    ]

    here, there = posts_in(world.channel), posts_in(hall)
    for posts in (here, there):
        days = [post.content.split()[5] for post in posts]
        assert " ".join(days) == "24 25 26 27 28 29 30 31 1 2 3 4 5 6"
        assert [number for number, post in enumerate(posts) if post.embeds] == [4, 11]
    assert text(here[8]).splitlines() == [
        "🃏 **Daily challenge · Fri 1 Jan 2027** · medium",
        "⛳ Par 650 in Draw 1 · Par 650 in Draw 3",
        "**Today, Draw 1** · 2 have finished",
        "⭐⭐☆ alice, cleo",
        "**Yesterday, Draw 1** · 2 players",
        "🥇 1st **alice** ⭐⭐☆ · 625 points · 76 moves · 2:00",
        "Also played: ☆☆☆ cleo",
        "💬 This server sent 52 cards home on that deal.",
        "🔥 Server streak: 8 days.",
    ]
    assert text(here[11]).splitlines() == [
        "🃏 **Daily challenge · Mon 4 Jan 2027** · easy",
        "⛳ Par 650 in Draw 1 · Par 650 in Draw 3",
        "**Today, Draw 1** · 3 have finished",
        "⭐⭐☆ alice, bob",
        "⭐☆☆ cleo",
        "**Yesterday, Draw 1** · 2 players",
        "🥇 1st **alice** ⭐⭐☆ · 625 points · 76 moves · 0:00",
        "🥇 1st **bob** ⭐⭐☆ · 625 points · 76 moves · 0:00",
        "💬 This server sent 104 cards home on that deal.",
        "🔥 Server streak: 11 days.",
        "🏆 **Last week's winners**",
        "**Dailies · week of Mon 28 Dec 2026 · Draw 1**",
        "🥇 1st **alice** · 3,125 points · 5 games",
        "🥈 2nd **bob** · 2,160 points · 5 games, 1 assisted",
        "🥉 3rd **cleo** · 1,150 points · 3 games",
        "**Free play · week of Mon 28 Dec 2026 · Draw 1**",
        "🥇 1st **bob** · 525 points · 1 game",
    ]
    assert text(there[11]).splitlines() == [
        "🃏 **Daily challenge · Mon 4 Jan 2027** · easy",
        "⛳ Par 650 in Draw 1 · Par 650 in Draw 3",
        "**Today, Draw 1** · 1 has finished",
        "⭐☆☆ Cleopatra",
        "Nobody in this server played yesterday's daily.",
        "🔥 Server streak: 7 days.",
        "🏆 **Last week's winners**",
        "**Dailies · week of Mon 28 Dec 2026 · Draw 1**",
        "🥇 1st **dana** · 1,635 points · 3 games, 1 assisted",
        "🥈 2nd **Cleopatra** · 1,150 points · 3 games",
        "**Free play · week of Mon 28 Dec 2026 · Draw 1**",
        "🥇 1st **dana** · 625 points · 1 game",
    ]


async def new_years_eve(world, alice, cleo, dana):
    """Alice wins across a restart at midnight, and Cleo never comes back to her board."""
    world.clock.set("2026-12-31 23:59")
    begun = await alice.tap(await alice.slash("daily"), "A♣ → home")
    await cleo.slash("daily")
    assert await board(dana, board="dailies", period="month") == [
        "🥇 1st **dana** · 1,775 points · 3 games",
        "🥈 2nd **Cleopatra** · 1,010 points · 3 games, 1 assisted",
    ]
    world.clock.set("2027-01-01 00:00")
    await world.restart()
    world.clock.set("2027-01-01 00:01")
    await alice.tap(begun, "Finish")
    assert await board(alice, board="dailies", period="month") == [
        "Nobody is on this leaderboard yet."
    ]
    await world.tick()
    assert len(posts_in(world.channel)) == 8
    world.clock.set("2027-01-01 01:00")
    await world.tick()
    await world.tick()
    assert len(posts_in(world.channel)) == 9
