from tests.bot.steps import erase, picture, start_race
from tests.world import STUCK, labels


async def test_the_same_cards_and_both_results(world, alice, bob):
    board = await alice.slash("new", draw=3)
    deal = await picture(board)
    original = await alice.win(board)
    figures = original.content.split("Draw 3 · ")[1].splitlines()[0]
    world.dealer.deck = STUCK
    attempt = await bob.tap(original, "Try this deal")
    assert await picture(attempt) == deal and attempt.id != original.id
    assert "Draw 3 (unranked)" in attempt.content and f"Won · {figures}" in attempt.content
    await world.restart()
    assert (await bob.resign()).content.splitlines()[2:5] == [
        "On the same deal, **alice** did better:",
        "**bob** · 0 of 52 home · Score 0 · 0 moves · 0:00",
        f"**alice** (the original) · Won · {figures}",
    ]
    assert world.sql("SELECT board FROM results WHERE player_id = ?", bob.id) == [(None,)]


async def test_a_challenger_can_win_or_draw_level(world, alice, bob):
    await alice.slash("play")
    won = await bob.win(await bob.tap(await alice.resign(), "Try this deal"))
    assert "**bob** did better" in won.content
    cara = world.person("cara")
    assert "it's a tie" in (await cara.win(await cara.tap(won, "Try this deal"))).content


async def test_it_asks_before_replacing_a_game(alice, bob):
    original = await alice.win(await alice.slash("play"))
    await bob.slash("play")
    question = await bob.tap(original, "Try this deal")
    assert "The same deal" in (await bob.tap(question, "Replace it")).content


async def test_not_for_an_unfinished_game(alice, bob):
    refusal = await bob.send_id(await alice.slash("play"), "k1:try:1")
    assert "once its game is over" in refusal.content


async def test_not_for_a_daily_until_its_day_is_over(world, alice, bob):
    won = await alice.win(await alice.slash("daily"))
    assert "Try this deal" not in labels(won)
    shared = await alice.tap(won, "Share")
    assert "once its day is over" in (await bob.tap(shared, "Try this deal")).content
    await world.tick(2 * 86400)
    assert "The same deal" in (await bob.tap(shared, "Try this deal")).content


async def test_not_for_a_race_until_it_is_over(world, alice, bob):
    race = await start_race(alice, bob)
    won = await alice.win(await alice.tap(race, "My board"))
    assert "Try this deal" not in labels(won) and "Deal `" not in won.content
    assert "once the race is over" in (await bob.send_id(race, "k1:try:1")).content
    await world.tick(15 * 60)
    assert "The same deal" in (await bob.tap(race, "Try this deal")).content


async def test_a_coop_game_can_be_tried_alone(alice, bob):
    original = await alice.win(await alice.slash("coop"))
    attempt = await bob.win(await bob.tap(original, "Try this deal"))
    assert "**The co-op team** (the original)" in attempt.content


async def test_erasing_the_original_player(alice, bob):
    original = await alice.win(await alice.slash("play"))
    attempt = await bob.tap(original, "Try this deal")
    await erase(alice)
    await bob.win(attempt)
    assert "Won!" in attempt.content and "alice" not in attempt.content
    assert "no longer exists" in (await bob.tap(original, "Try this deal")).content
