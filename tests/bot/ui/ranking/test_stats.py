import pytest

from bot.pages import stats as record
from tests.bot.ranked import add_race_win, add_result, join, resigned, won, won_slowly
from tests.world import EASY, STUCK


async def test_the_record(world, alice, monkeypatch):
    drawn, draw = [], record.stats_picture
    monkeypatch.setattr(
        record,
        "stats_picture",
        lambda *values, **more: drawn.append(values) or draw(*values, **more),
    )
    await won_slowly(alice)
    world.clock.set("2026-12-22 12:00")
    await won(alice)
    world.clock.set("2026-12-23 12:00")
    await resigned(alice)
    await won(alice, "new", scoring="vegas")
    await alice.slash("new", scoring="vegas")
    await alice.tap(await alice.slash("new", draw=3, scoring="relaxed"), "Replace it")
    await alice.resign()
    world.clock.set("2026-12-24 12:00")
    world.sql("UPDATE results SET seconds = 200 - game_id * 10")
    # Left unjudged, the figures would follow a worker's speed and the coach's training.
    # Only games 1, 2 and 4 have moves, so only they count.
    world.sql("UPDATE results SET habits = '{}', accuracy = 1 - game_id / 10.0")
    shown = await alice.slash("stats")
    assert shown.content.splitlines() == [
        "**alice**",
        "Played 6 · won 3 (50%)",
        "- Draw 1, standard: won 2 of 3 (67%) · best score 625",
        "- Draw 1, vegas: won 1 of 2 (50%) · best score 208",
        "- Draw 3, relaxed: won 0 of 1 (0%)",
        "",
        "Fewest moves 76 · fastest win 2:40",
        "Average game 2:56 · total time 8:50",
        "Daily streak 2 days · best 2",
        "Vegas total: +156 points",
        "December 2026: 4 stars · Bronze trophy needs 16 more stars",
    ]
    [(_, _, scores, _)] = drawn
    assert scores == [(0, 1), (525, 1), (625, 1)]
    assert (await shown.attachments[0].read()).startswith(b"\x89PNG")
    words = (
        "🏅 Earned: First win · Win without help · Daily win · Win with no recycle or help\n"
        "Still to earn: Streak of 3 days · Draw 3 win · Three stars in a daily · "
        "Hard deal won without help · Streak of 7 days · First trophy · Race win · "
        "Streak of 30 days · "
        "First gold trophy\n"
        "Standard scores run from 0 to 625. "
        "Accuracy went from 90% to 60%, and averages 77%."
    )
    assert shown.attachments[0].description == words
    await alice.slash("settings", text_only=True)
    as_text = await alice.slash("stats")
    assert as_text.content.replace("**", "").endswith(words) and not as_text.attachments


async def test_the_vegas_total_is_only_for_those_who_have_played_vegas(alice):
    await won(alice, "new")
    assert "Vegas" not in (await alice.slash("stats")).content
    await won(alice, "new", scoring="vegas")
    assert "Vegas total: +208 points" in (await alice.slash("stats")).content


async def test_asking_stores_nothing(world, alice):
    assert "No finished games yet" in (await alice.slash("stats")).content
    await alice.slash("leaderboard")
    await alice.slash("privacy")
    assert not world.sql("SELECT id FROM players UNION SELECT id FROM servers")


async def test_others_stats_show_only_where_they_have_played(world, alice, bob):
    await won(world.seat(alice.user))
    assert "hasn't played in this server" in (await bob.slash("stats", player=alice.actor)).content
    await alice.slash("play")
    assert "**alice**\nPlayed 1 · won 1" in (await bob.slash("stats", player=alice.actor)).content


async def test_one_loss_is_never_rounded_away(world, alice):
    today = world.services.today
    async with world.db.transaction() as tx:
        await join(tx, world.guild.id, alice.id, "alice")
        for number in range(201):
            await add_result(tx, alice.id, today, 600, daily=False, won=number > 0)
    shown = await alice.slash("stats")
    assert "Played 201 · won 200 (99%)" in shown.content


async def test_races_stay_in_the_record_when_their_server_is_forgotten(world, alice):
    async with world.db.transaction() as tx:
        await join(tx, world.guild.id, alice.id, "alice")
        await add_race_win(tx, 1, alice.id, world.services.today, 600)
        await tx.run("DELETE FROM servers WHERE id = 1")
    await won(alice)
    assert "Race wins 1 of 1" in (await alice.slash("stats")).content


async def test_a_dm_shows_nobody_elses_stats(world, alice, bob):
    await won(bob)
    reply = await world.seat(alice.user).slash("stats", player=bob.user)
    assert (
        reply.content
        == "You can see other players' stats only in a server that has added this bot."
    )


async def play_on(seat, ended):
    return await seat.send_id(ended, "k1:on:1:0")


async def try_the_deal(seat, ended):
    return await seat.tap(ended, "Try this deal")


async def type_the_cards(seat, ended):
    return await seat.slash("new", deal=EASY, scoring="vegas")


@pytest.mark.parametrize("scoring", ["vegas", "standard"])
@pytest.mark.parametrize("again", [play_on, try_the_deal, type_the_cards])
async def test_a_deal_counts_once(world, alice, scoring, again):
    await alice.slash("settings", text_only=True)
    ended = await won(alice, "new", scoring=scoring)
    before = (await alice.slash("stats")).content
    assert "Played 1 · won 1" in before
    await alice.win(await again(alice, ended))
    await again(alice, ended)
    await alice.resign()
    assert world.sql("SELECT count(*) FROM results") == [(3,)]
    assert (await alice.slash("stats")).content == before


async def test_chosen_deals_and_practice_stand_apart(world, alice):
    async def stats():
        return (await alice.slash("stats")).content.splitlines()[1:]

    await won(alice, "new", deal=EASY, scoring="vegas")
    assert (await stats())[1:] == [
        "Chosen deals and practice games (first attempts only): won 1 of 1"
    ]
    world.dealer.deck = STUCK
    for _ in range(2):
        await alice.slash("daily", date="yesterday")
        await alice.resign()
    await alice.tap(await resigned(alice), "Practise")
    await alice.resign()
    lines = await stats()
    assert lines[0] == "Played 1 · won 0 (0%)"
    assert lines[-2:] == [
        "Daily streak 0 days · best 0",
        "Chosen deals and practice games (first attempts only): won 1 of 2",
    ]
