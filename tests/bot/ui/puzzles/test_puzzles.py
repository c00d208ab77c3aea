"""Puzzles in chat."""

import json

import pytest

from bot.play.allowances import ALLOWANCES, Cost
from bot.play.puzzles.supply import KEPT_READY
from bot.store.puzzles import games_to_search
from bot.words.coach import reason_text, rounded
from bot.workers.pool import Workers
from engine.deals import deck_text
from engine.game import Game
from engine.rules import Rules
from tests.bot.ranked import resigned, won
from tests.bot.steps import erase, picture
from tests.stacked_puzzles import PUZZLES, make_puzzles, right, short, wrong
from tests.world import buttons, components, labels, text

DAY = 86400
EASY, MEDIUM, HARD = TODAYS = PUZZLES[:3]
ASKED = "Which move wins most often?"


@pytest.fixture
async def made(world):
    await make_puzzles(world.services)


@pytest.fixture
async def plain_worker(world, monkeypatch):
    """What a search finds depends on its loops, and the shared worker may have either kind."""
    monkeypatch.setenv("KLONDIKE_FAST", "0")
    monkeypatch.setattr(world.dealer, "_workers", workers := Workers(1))
    yield
    await workers.close()


async def tap(seat, message, label):
    seat.world.clock.now += 5
    return await seat.tap(message, label)


async def finish(seat, picks=None):
    """Answer today's three, by default with each first button, and return the last answer."""
    page = await seat.slash("puzzle")
    for n in range(3):
        page = await tap(seat, page, "Next puzzle") if n else page
        page = await tap(seat, page, picks[n] if picks else labels(page)[0])
    return page


def id_of(page):
    return int(components(page)[0][0]["custom_id"].split(":")[2])


async def export(seat):
    reply = await seat.tap(await seat.slash("privacy"), "Export")
    return json.loads(await reply.attachments[0].read())


async def test_a_day_of_puzzles(made, alice):
    page = await alice.slash("puzzle")
    assert page.ephemeral and "**Puzzle 1 of 3**" in text(page) and ASKED in text(page)
    assert len(labels(page)) == len(EASY.choices)
    plain = await picture(page)
    page = await tap(alice, page, right(EASY))
    assert page.ephemeral and f"**Right!** {short(right(EASY))} wins" in text(page)
    assert reason_text(EASY.reason()) in text(page)
    assert "💡" in text(page) and await picture(page) != plain  # it has the arrow

    page = await tap(alice, await tap(alice, page, "Next puzzle"), wrong(MEDIUM))
    best, chosen = (rounded(MEDIUM.chances[MEDIUM.answer - by]) for by in (0, 1))
    assert f"{short(wrong(MEDIUM))}, wins {chosen} of games" in text(page)
    assert f"**{short(right(MEDIUM))}** wins {best}" in text(page)

    page = await tap(alice, await tap(alice, page, "Next puzzle"), right(HARD))
    assert "🟩⬛🟩 **2 of 3 right** · 🔥 1 day in a row" in text(page)
    post = await tap(alice, page, "Share")
    assert not post.ephemeral and not post.attachments and labels(post) == ["Puzzles"]
    assert text(post) == (
        "🟩⬛🟩 **2 of 3 right**\n**alice** · Puzzles · Mon 21 Dec 2026\n🔥 1 day in a row"
    )
    summary = await tap(alice, post, "Puzzles")
    assert summary.ephemeral and "🟩⬛🟩" in text(summary)
    assert f"Your move, {short(wrong(MEDIUM))}" in text(await tap(alice, summary, "Answer 2"))


async def test_a_question_is_the_same_whichever_choice_is_right(made, world, alice):
    async def seen():
        page = await alice.slash("puzzle")
        (file,) = page.attachments
        name = file.filename.split("-")[0]
        return text(page), components(page), await file.read(), file.description, name

    before = await seen()
    other = EASY._replace(answer=int(not EASY.answer), chances=EASY.chances[::-1], idea=HARD.idea)
    world.sql("UPDATE puzzles SET text = ? WHERE id = 1", other.text())
    assert await seen() == before
    assert world.sql("SELECT * FROM players") == []


async def test_the_first_answer_stands_everywhere(made, world, alice):
    elsewhere, in_dm = world.seat(alice.user, *world.server("Lounge")), world.seat(alice.user)
    old = [await seat.slash("puzzle") for seat in (alice, elsewhere, in_dm)]
    answer = await tap(alice, old[0], wrong(EASY))
    assert "recycles" not in text(answer)  # it does, but that only costs points
    await world.restart()
    for seat, page in ((elsewhere, old[1]), (in_dm, old[2])):
        assert f"Your move, {short(wrong(EASY))}" in text(await tap(seat, page, right(EASY)))
    assert "Puzzle 2 of 3" in text(await in_dm.slash("puzzle"))


async def test_the_answer_counts_this_server_or_else_everyone(made, world, alice, bob):
    stranger = world.seat(world.env.create_user("carol"), *world.server("Lounge"))
    for seat, label in ((stranger, right(EASY)), (bob, wrong(EASY)), (alice, right(EASY))):
        page = await tap(seat, await seat.slash("puzzle"), label)
    best, worse = short(right(EASY)), short(wrong(EASY))
    votes = text(page).partition("This server chose: ")[2]
    assert set(votes.split(", ")) == {f"{best} (1)", f"{worse} (1)"}
    in_dm = world.seat(world.env.create_user("dave"))
    page = await tap(in_dm, await in_dm.slash("puzzle"), right(EASY))
    assert f"Players chose: {best} (3), {worse} (1)" in text(page)


async def test_made_up_buttons_give_nothing_away(made, world, alice, bob):
    world.dealer.par = 600
    for _ in range(2):
        await world.tick()
    await finish(bob)
    ((tomorrows,),) = world.sql("SELECT min(id) FROM puzzles WHERE day = '2026-12-22'")
    world.sql("UPDATE puzzles SET player_id = ? WHERE id = 4", bob.id)
    page = await alice.slash("help")
    for made_up in ("chosen:1", "playpuzzle:1"):
        assert text(await alice.send_id(page, f"k1:{made_up}")) == "Answer that puzzle first."
    for made_up in (f"choose:{tomorrows}:0", "choose:4:0", "choose:1:4", "choose:0:0", "squares:1"):
        assert "I can't find that puzzle" in text(await alice.send_id(page, f"k1:{made_up}"))
    assert world.sql("SELECT * FROM puzzle_answers WHERE player_id = ?", alice.id) == []


async def test_a_text_only_player_gets_the_cards_as_text(made, alice):
    await alice.slash("settings", text_only=True, tray=False)
    page = await alice.slash("puzzle")
    for shown in (page, await tap(alice, page, right(EASY))):
        assert not shown.attachments and "Column 7" in text(shown)


async def test_finishing_keeps_the_streak_right_or_wrong(made, world, alice, bob):
    await won(alice)
    for days in (2, 3, 4):
        await world.tick(DAY)
        page = await finish(alice, [*map(wrong, TODAYS)])
        assert ("**Earned:** Streak of 3 days" in text(page)) == (days == 3)
    assert "⬛⬛⬛ **0 of 3 right** · 🔥 4 days in a row" in text(page)
    result = text(await won(alice))
    assert "Streak: 4 days" in result  # a day counts once
    assert "**Earned:** Streak of 3 days" in result
    await finish(bob)
    board = text(await bob.slash("leaderboard", board="streaks"))
    assert "4 days" in board and "bob" in board
    assert "Daily streak 1 day" in text(await bob.slash("stats"))
    elsewhere = world.seat(bob.user, *world.server("Lounge"))
    await elsewhere.slash("puzzle")
    assert "bob" in text(await elsewhere.slash("leaderboard", board="streaks"))


async def test_a_set_begun_before_midnight_has_an_hour_more(made, world, alice, bob):
    world.clock.set("2026-12-21 23:59")
    first = [await seat.slash("puzzle") for seat in (alice, bob)]
    await world.tick(120)
    assert id_of(await bob.slash("puzzle")) != id_of(first[1])
    await tap(alice, first[0], right(EASY))
    page = await tap(alice, await alice.slash("puzzle"), right(MEDIUM))
    page = await tap(alice, await tap(alice, page, "Next puzzle"), right(HARD))
    assert "Mon 21 Dec" in text(page) and "1 day in a row" in text(page)
    assert "**Puzzle 1 of 3** · easy" in text(await tap(alice, page, "More puzzles"))

    page = await tap(bob, first[1], right(EASY))
    page = await tap(bob, await tap(bob, page, "Next puzzle"), right(MEDIUM))
    last = await tap(bob, page, "Next puzzle")
    await world.tick(3600)
    assert "doesn't count for your streak" in text(await tap(bob, last, right(HARD)))
    assert world.sql("SELECT player_id FROM standings") == [(alice.id,)]


async def test_the_timer_makes_todays_first_and_varies_the_ideas(world, alice):
    assert "still making today's puzzles" in text(await alice.slash("puzzle"))
    world.dealer.puzzles = PUZZLES
    await world.tick()
    days = "SELECT day, count(DISTINCT idea) FROM puzzles WHERE day IS NOT NULL GROUP BY day"
    assert world.sql(days) == [("2026-12-21", 3)]  # the daily deals come before tomorrow's
    assert world.sql("SELECT max(id) FROM puzzles WHERE day IS NOT NULL") == [(3,)]
    world.dealer.par = 600
    for _ in range(2):
        await world.tick()
    assert world.sql(days) == [("2026-12-21", 3), ("2026-12-22", 3)]
    assert world.sql("SELECT count(DISTINCT idea) FROM puzzles WHERE day IS NOT NULL") == [(6,)]
    assert world.sql("SELECT count(*) FROM puzzles WHERE day IS NULL") == [(KEPT_READY,)]
    assert world.services.puzzle_supply.prepared

    world.dealer.puzzles = PUZZLES[3:]  # only yesterday's ideas can be found
    for seconds in (DAY, 5):
        await world.tick(seconds)
    assert world.sql(days)[-1] == ("2026-12-23", 3)


async def test_the_workers_make_a_real_puzzle(world):
    world.dealer.puzzles, avoid = None, frozenset({EASY.idea})
    while not (found := await world.dealer.puzzle(EASY.level, avoid)):
        pass
    assert found.level is EASY.level and found.idea not in avoid


async def test_more_puzzles_never_repeat_and_the_pool_is_topped_up(made, world, alice):
    page, seen = await tap(alice, await finish(alice), "More puzzles"), set()
    standings = world.sql("SELECT * FROM standings")
    while "Extra puzzle" in text(page):
        assert id_of(page) not in seen
        seen.add(id_of(page))
        answer = await tap(alice, page, labels(page)[0])
        page = await tap(alice, answer, "Next puzzle")
    assert len(seen) == 3 and "I'm making more" in text(page)
    await world.tick()
    assert id_of(await tap(alice, answer, "Next puzzle")) not in seen
    assert world.sql("SELECT * FROM standings") == standings


async def test_answering_the_newest_of_the_pool_has_only_one_more_made(made, world, alice):
    ((newest,),) = world.sql("SELECT max(id) FROM puzzles")
    answer = await alice.send_id(await alice.slash("help"), f"k1:choose:{newest}:0")
    await tap(alice, await finish(alice), "More puzzles")
    await world.tick()
    assert "Extra puzzle" in text(answer)
    assert world.sql("SELECT max(id) FROM puzzles") == [(newest + 1,)]


async def test_only_puzzles_that_must_be_replaced_use_the_allowance(made, alice, bob, monkeypatch):
    monkeypatch.setitem(ALLOWANCES, Cost.PUZZLE, (1, 600))
    await alice.send_id(await finish(alice), "k1:choose:4:0")
    page = await alice.slash("help")
    assert "too quickly" in text(await alice.send_id(page, "k1:choose:5:0"))
    await bob.send_id(await bob.slash("help"), "k1:choose:5:0")
    assert "Extra puzzle" in text(await alice.send_id(page, "k1:choose:5:0"))


async def test_a_worker_makes_a_puzzle_of_a_real_mistake(made, plain_worker, world, alice):
    page, services = await finish(alice), world.services
    world.dealer.mistakes = None
    mistake = EASY.choices[EASY.answer - 1].moves
    game = Game.load(EASY.deck, Rules(EASY.draw), "".join(f"{m};" for m in EASY.moves + mistake))
    await services.games.begin(services.starts.blank(alice.id, game))
    await alice.resign()
    page = await tap(alice, page, "More puzzles")
    await world.tick()
    page = await tap(alice, await tap(alice, page, labels(page)[0]), "Next puzzle")
    assert "one of your own games" in text(page)
    answer = await tap(alice, page, wrong(EASY))
    assert f"Your move, {short(wrong(EASY))}" in text(answer)
    await tap(alice, answer, "Play on from here")
    assert (await services.games.get(2)).game.position == EASY.position


async def test_own_mistakes_come_only_from_games_that_are_no_longer_secret(made, world, alice):
    world.dealer.mistakes = [HARD, MEDIUM]
    await won(alice)
    await tap(alice, await finish(alice), "More puzzles")
    await world.tick()
    assert world.sql("SELECT searched FROM results") == [(0,)]
    await world.tick(DAY)
    page = await tap(alice, await finish(alice), "More puzzles")
    await world.tick()
    mine = await export(alice)
    assert [set(row) for row in mine["puzzles"]] == [{"id", "day", "player_id", "level"}] * 2
    for own in (True, False, True, False, False):  # they take turns with the pool
        page = await tap(alice, await tap(alice, page, labels(page)[0]), "Next puzzle")
        assert ("one of your own games" in text(page)) == own
        await world.tick()
    assert world.sql("SELECT count(*) FROM puzzles WHERE player_id IS NOT NULL") == [(2,)]


async def test_finding_the_latest_games_does_not_sort_them_all(world):
    class Plans:
        async def column(self, statement, values):
            return [row[-1] for row in world.sql(f"EXPLAIN QUERY PLAN {statement}", *values)]

    plan = " ".join(await games_to_search(Plans(), 1, 30))
    assert "games_by_player" in plan and "TEMP B-TREE" not in plan


async def test_searches_stay_within_the_allowance(made, world, alice):
    for _ in range(5):
        world.clock.now += 5
        await won(alice, "new")
    await tap(alice, await finish(alice), "More puzzles")
    await world.tick()
    assert world.sql("SELECT sum(searched) FROM results") == [(3,)]


async def test_undo_and_restart_go_back_to_the_puzzle_and_no_further(made, world, alice):
    answer = await tap(alice, await alice.slash("puzzle"), wrong(EASY))
    await tap(alice, answer, "Play on from here")
    assert "already at its start" in text(await alice.slash("undo"))
    board = await alice.tap(await alice.slash("move", moves="draw"), "More")
    assert (await world.services.games.get(1)).game.position != EASY.position
    await alice.tap(board, "Restart")
    assert (await world.services.games.get(1)).game.position == EASY.position


async def test_playing_on_is_private_unranked_and_loses_no_game(made, world, alice, bob):
    await alice.tap(await alice.slash("new"), "Draw")
    answer = await tap(alice, await alice.slash("puzzle"), wrong(EASY))
    board = await tap(alice, answer, "Play on from here")
    assert (
        board.ephemeral and "Puzzle (practice)" in text(board) and "saved for later" in text(board)
    )
    assert (await world.services.games.get(2)).game.position == EASY.position
    assert (await alice.slash("play")).ephemeral

    question = await tap(alice, answer, "Play on from here")
    assert "Replace it?" in text(question)
    await tap(alice, question, "Replace it")
    result = await alice.resign()
    assert result.ephemeral and {"Resume", "Puzzles"} <= set(labels(result))
    assert not {"Try this deal", "Challenge a friend"} & set(labels(result))
    assert world.sql("SELECT board, counts_as FROM results") == [(None, "repeat")]
    assert deck_text(EASY.deck) not in str(await export(alice))
    assert "except the cards of puzzles" in text(await alice.slash("privacy"))
    page = await bob.slash("help")
    for route in ("try", "challenge"):
        assert "stay secret" in text(await bob.send_id(page, f"k1:{route}:3"))
    assert not (await bob.send_id(page, "k1:replay:3")).attachments


async def test_a_dailys_result_leads_to_the_puzzles(made, alice):
    assert ASKED in text(await tap(alice, await resigned(alice), "Puzzles"))


async def test_erased_answers_leave_the_count(made, alice, bob):
    old = await finish(alice)
    await erase(alice)
    page = await tap(bob, await bob.slash("puzzle"), right(EASY))
    assert text(page).endswith(f"This server chose: {short(right(EASY))} (1)")
    assert "can't find" in text(await alice.send_id(old, buttons(old)["Share"]["custom_id"]))


async def test_damaged_extra_puzzles_are_replaced(made, world, alice, caplog):
    last = await finish(alice)
    pool = [row[0] for row in world.sql("SELECT id FROM puzzles WHERE day IS NULL ORDER BY id")]
    damage = "UPDATE puzzles SET text = '{', level = '?' WHERE id IN (?, ?)"
    await world.db.write(damage, (pool[0], pool[2]))
    page = await tap(alice, last, "More puzzles")
    assert id_of(page) == pool[1] and f"row {pool[0]} of puzzles is damaged" in caplog.text
    await world.tick()
    page = await tap(alice, await tap(alice, page, labels(page)[0]), "Next puzzle")
    assert id_of(page) > pool[2]
