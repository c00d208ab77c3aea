import pytest

from tests.bot.steps import challenge_options, erase, picture, start_race
from tests.bot.web.site import CHOICES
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
        "**bob** · 0 of 52 cards home · Score 0 · 0 moves · 0:00",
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
    assert "You have the same cards" in (await bob.tap(question, "Replace it")).content


async def test_not_for_an_unfinished_game(alice, bob):
    refusal = await bob.send_id(await alice.slash("play"), "k1:try:1")
    assert "once the game is over" in refusal.content


async def test_not_for_a_daily_until_its_day_is_over(world, alice, bob):
    won = await alice.win(await alice.slash("daily"))
    assert "Try this deal" not in labels(won)
    shared = await alice.tap(won, "Share")
    assert "Try this deal" not in labels(shared)  # older posts have it
    assert "once that daily has closed" in (await bob.send_id(shared, "k1:try:1")).content
    await world.tick(2 * 86400)
    assert "You have the same cards" in (await bob.send_id(shared, "k1:try:1")).content


async def test_not_for_a_race_until_it_is_over(world, alice, bob):
    race = await start_race(alice, bob)
    won = await alice.win(await alice.tap(race, "My board"))
    assert not {"Try this deal", "Challenge a friend"} & set(labels(won))
    assert "once the race is over" in (await bob.send_id(race, "k1:try:1")).content
    await world.tick(15 * 60)
    assert "You have the same cards" in (await bob.tap(race, "Try this deal")).content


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


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"draw": 3, "scoring": "timed"},
        {"scoring": "vegas"},
        {"scoring": "vegas", "passes": 3},
        {"draw": 3, "scoring": "vegas"},
        {"draw": 3, "passes": 1},
        {"deal": "1234"},
        {"deal": "0"},
    ],
    ids=str,
)
async def test_a_friend_who_types_the_command_gets_the_same_game(world, alice, bob, options):
    await alice.slash("new", **options)
    typed = await challenge_options(alice, await alice.resign())
    assert alice.last.response.ephemeral
    assert typed["deal"] == options["deal"] if "deal" in options else typed["deal"][:3] == "K1-"
    world.dealer.deck = STUCK
    await bob.slash("settings", draw=3)
    await bob.slash("new", **typed)
    hers, his = [(await world.services.games.get(game_id)).game for game_id in (1, 2)]
    assert (his.deck, his.rules) == (hers.deck, hers.rules)


@pytest.mark.parametrize("kind", ["daily", "race"])
async def test_no_command_for_a_friend_while_the_cards_are_secret(world, alice, bob, kind):
    race = await start_race(alice, bob) if kind == "race" else None
    won = await alice.win(await (alice.tap(race, "My board") if race else alice.slash("daily")))
    assert "Challenge a friend" not in labels(won)
    for seat in (alice, bob):
        refusal = await seat.send_id(await seat.slash("help"), "k1:challenge:1")
        assert world.outcomes[-1] == "refused" and "K1-" not in refusal.content
    await world.tick(2 * 86400)
    assert "deal:K1-" in (await alice.send_id(won, "k1:challenge:1")).content


async def test_a_challenge_goes_by_counts_and_shows_them(world, alice, bob):
    world.dealer.deck = CHOICES
    await alice.slash("new")
    await alice.slash("move", moves="ac home")
    await alice.slash("move", moves=", ".join(["draw"] * 25))
    await bob.slash("settings", auto_play=False)
    await bob.tap(await alice.resign(), "Try this deal")
    await bob.slash("move", moves="ac home")
    told = (await bob.resign()).content
    assert "**alice** did better" in told and "Score 0 · Counts as " in told


async def test_a_timed_challenge_goes_by_the_score_with_its_bonus(world, alice, bob):
    async def win_in(seat, board, seconds):
        await seat.tap(board, "A♣ → home")
        world.clock.now += seconds
        return await seat.tap(board, "Finish")

    slow = await win_in(alice, await alice.slash("new", scoring="timed"), 100)
    quick = await win_in(bob, await bob.tap(slow, "Try this deal"), 50)
    assert "**bob** did better" in quick.content and "Counts as" not in quick.content
