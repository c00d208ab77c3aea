import json

import pytest

from bot.play.events import deals
from bot.play.events.entries import made_at
from bot.play.games.verbs import Verb
from tests.bot.events import DAY, create, end, next_deal, posts, win
from tests.bot.steps import erase
from tests.world import STUCK, buttons, labels, text

NO_HELP = "You can't use hints, the coach, the solver, restart or rewind in an event game."


async def test_an_event_from_its_announcement_to_the_hall_of_fame(world, alice, bob):
    assert "5 deals · Draw 1 · medium" in (await create(world)).content
    await world.tick()
    (announcement,) = posts(world, "Cup")
    assert f"End: <t:{int(world.clock.now - 5 + 7 * DAY)}:R>" in announcement.content
    board = await alice.tap(announcement, "Play")
    assert board.ephemeral and "Cup · deal 1 of 5" in board.content
    second = await alice.tap(await alice.win(board), "Next deal")
    assert "deal 2 of 5" in second.content
    await alice.slash("settings", auto_play=False)
    await alice.tap(second, "Draw")
    await win(bob)
    await win(bob)
    page = await alice.slash("event")
    assert text(page).endswith(
        "🥇 1st **bob** · 1,250 points · 2 wins · 152 moves · 2 of 5 played\n"
        "🥈 2nd **alice** · 625 points · 1 win · 76 moves · 1 of 5 played\n2 players"
    )
    assert labels(page) == ["Resume deal 2", "Hall of fame"]

    await end(world)
    (podium,) = posts(world, "Final standings")
    assert "**alice** · 625 points · 1 win · 76 moves · 2 of 5 played" in podium.content
    assert "Place 1: bob, 1,250 points." in podium.attachments[0].description
    assert (await alice.tap(announcement, "Play")).content == "That event has ended."
    hall = await alice.tap(podium, "Hall of fame")
    assert "Cup · Mon 28 Dec 2026 · 🥇 **bob** · 1,250 points" in text(hall)
    assert "🏆 Won 1 event · Cup" in (await bob.slash("stats")).content
    assert (await world.seat(bob.user).slash("stats")).content.endswith("🏆 Won 1 event")
    assert "event" not in (await alice.slash("stats")).content
    assert not world.sql("SELECT * FROM places")  # it is on no other board


async def test_no_help_by_button_command_or_made_up_id(world, alice):
    await create(world)
    board = await alice.tap(await alice.tap(await next_deal(alice), "A♣ → home"), "More")
    assert {label for label, one in buttons(board).items() if one.get("disabled")} >= {
        "Hint",
        "Undo",
    }
    assert not {"Coach", "Restart", "Rewind", "Can I still win?", "New game"} & set(labels(board))
    before = world.sql("SELECT * FROM games")
    for verb in (Verb.HINT, Verb.COACH, Verb.CHECK, Verb.RESTART, Verb.REWIND):
        assert (await alice.send_id(board, f"k1:t:1:1:{verb}:!1")).content == NO_HELP
    assert (await alice.slash("hint")).content == NO_HELP
    assert (await alice.slash("move", moves="hint")).content == NO_HELP
    for undo in (alice.slash("undo"), alice.send_id(board, "k1:t:1:1:undo:!1")):
        assert "turned up a card" in (await undo).content
    assert world.sql("SELECT * FROM games") == before


async def test_a_move_that_showed_nothing_can_be_undone_and_a_list_cannot_peek(world, alice):
    await create(world)
    await alice.slash("settings", auto_play=False)
    board = await alice.tap(await next_deal(alice), "A♣ → home")
    assert "0 moves" in (await alice.tap(board, "Undo")).content
    # The 2♦ lies face down under the A♦, and the 3♥ lies elsewhere.
    there, elsewhere = [await alice.slash("move", moves=f"ad home, {c} home") for c in ("2d", "3h")]
    assert there.content.replace("2♦", "3♥").replace("2d", "3h") == elsewhere.content
    assert world.sql("SELECT moves, assisted FROM games") == [(0, 0)]


async def exported(seat):
    seat.world.clock.now += 300
    file = (await seat.tap(await seat.slash("privacy"), "Export")).attachments[0]
    return json.loads(await file.read())


async def test_the_cards_are_secret_until_the_end(world, alice, bob):
    await create(world, deals=1)
    result = await win(alice)
    assert result.ephemeral and "K1-" not in result.content
    assert labels(result)[:2] == ["Standings", "New game"] and "Review" not in labels(result)
    doors = ["k1:review:1", "k1:replay:1", "k1:on:1:0", "k1:try:1"]
    answers = [await alice.send_id(result, door) for door in doors]
    answers += [await alice.slash("review"), await alice.slash("replay")]
    assert all("until the event ends" in answer.content for answer in answers)
    carrier = await bob.slash("help")
    assert not any([(await bob.send_id(carrier, door)).attachments for door in doors])
    export = await exported(alice)
    assert export["entrants"] and export["event_games"][0]["points"] == 625
    assert [(game["deck"], game["log"]) for game in export["games"]] == [(None, None)]

    await end(world)
    assert (await exported(alice))["games"][0]["deck"].startswith("AC 2D")
    assert "(unranked)" in (await bob.send_id(carrier, "k1:try:1")).content
    await alice.send_id(result, "k1:on:1:0")
    assert world.sql("SELECT kind, ranked FROM games WHERE id = 3") == [("free", 0)]
    assert world.sql("SELECT * FROM event_attempts") == world.sql("SELECT * FROM event_deals") == []


async def test_everyone_gets_the_same_cards_once_even_after_an_erasure(world, alice, bob):
    await create(world, deals=2)
    await next_deal(alice)
    world.dealer.deck = STUCK
    await next_deal(bob)
    assert len(world.sql("SELECT DISTINCT deck FROM games")) == 1
    await erase(alice)
    await world.restart()
    assert "deal 2 of 2" in (await next_deal(alice)).content
    await alice.resign()
    assert "You have played every deal." in (await next_deal(alice)).content


async def test_it_waits_for_other_games_and_asks_before_another_event_ends_it(world, alice):
    await create(world)
    await create(world, "Shield")
    await alice.slash("settings", auto_play=False)
    await alice.tap(await next_deal(alice), "Draw")
    await alice.slash("daily")
    await world.restart()
    assert "deal 1 of 5 · Draw 1 · Score 0 · 1 move" in (await next_deal(alice)).content
    shield = await alice.tap(await alice.slash("event"), "Shield")
    question = await alice.tap(shield, "Play")
    assert "your only ranked attempt" in question.content
    assert world.sql("SELECT event_id, begun FROM event_attempts") == [(1, 1)]
    assert "Shield · deal 1" in (await alice.tap(question, "Replace it")).content
    assert world.sql("SELECT event_id, played FROM entrants") == [(1, 1)]


async def test_who_may_enter(world, alice):
    role = world.guild.create_role("Regulars")
    regular = world.person("regular", roles=[role])
    await create(world, role=role)
    assert (await next_deal(alice)).content == f"That event is for members with <@&{role.id}>."
    assert (
        "from the server that is holding it" in (await next_deal(world.seat(regular.user))).content
    )
    await win(regular)
    world.env.backend.delete_role(world.guild.id, role.id)
    await world.env.settle()
    assert "role needed to enter that event was deleted" in (await next_deal(alice)).content
    assert "role needed to enter that event was deleted" in text(
        await world.admin.slash("solitaire-admin status")
    )
    assert "deal 2 of 5" in (await next_deal(world.seat(regular.user))).content


async def test_an_account_may_enter_once_it_is_old_enough(world, alice):
    assert made_at(175928847299117063) == pytest.approx(1462015105.796)  # Discord's own example
    world.clock.now = made_at(alice.id) + 29 * DAY
    await create(world, account_age=30)
    assert "at least 30 days old" in (await next_deal(alice)).content
    world.clock.now += DAY
    assert "deal 1 of 5" in (await next_deal(alice)).content


async def test_own_deals_are_made_ahead_and_count_as_they_are(world, alice, bob, monkeypatch):
    monkeypatch.setattr(deals, "LONGEST_WAIT", 0)
    monkeypatch.setattr(deals, "KEPT_READY", 1)
    await create(world, own_deals=True)
    world.dealer.par = deals.LOWEST_PAR - 5
    await world.tick()
    assert "haven't used up an attempt" in (await next_deal(alice)).content
    assert not world.sql("SELECT * FROM event_attempts")
    world.dealer.par = 500
    await world.tick()
    await world.restart()
    world.dealer.deck = STUCK
    assert "Par" not in (await win(alice)).content
    await world.tick()
    await next_deal(bob)
    assert len(world.sql("SELECT DISTINCT deck FROM games")) == 2
    assert "**alice** · 625 points" in text(await bob.slash("event"))


async def test_remove_restore_and_bar_move_the_win_even_after_the_end(world, alice, bob):
    await create(world)
    for seat in (alice, alice, bob):
        await win(seat)
    await next_deal(bob)
    await bob.resign()

    async def admin(command, seat):
        return await world.admin.slash(f"solitaire-admin {command}", player=seat.actor)

    async def winners():
        event = await world.services.events.get(1)
        return [one.name for one in await world.services.event_standings.winners(event)]

    await admin("bar", bob)
    assert "barred you" in (await next_deal(bob)).content
    assert "bob" not in text(await alice.slash("event"))
    await admin("unbar", bob)
    assert await winners() == []
    await end(world)
    assert await winners() == ["alice"]
    assert "Cup, deal" in (await world.admin.tap(await admin("remove", alice), "Remove it")).content
    assert await winners() == ["alice", "bob"]
    await admin("restore", alice)
    assert await winners() == ["alice"]
    await admin("bar", alice)
    assert await winners() == ["bob"]


async def test_a_draw_can_be_undone_and_a_recycle_loses_nothing_that_was_reached(world, alice):
    await create(world)
    await alice.slash("settings", auto_play=False)
    board = await alice.tap(await alice.tap(await next_deal(alice), "Draw"), "Undo")
    assert "0 moves" in board.content and "assisted" not in board.content
    await alice.slash("settings", auto_play=True)
    await alice.tap(board, "A♣ → home")
    recycled = await alice.slash("move", moves=", ".join(["draw"] * 25))
    assert "Score 285 · Counts as 385" in recycled.content
    assert "highest score that you reach" in text(await alice.slash("event"))


async def test_nobody_wins_an_event_without_a_point(world, alice):
    world.dealer.deck = STUCK
    await create(world)
    await alice.tap(await next_deal(alice), "Draw")
    await end(world)
    assert "🥇" not in text(await alice.slash("event"))
    assert "event" not in (await alice.slash("stats")).content
