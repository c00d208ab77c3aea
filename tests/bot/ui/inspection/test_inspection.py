import json
import random

import pytest

from bot.play.accounts.players import Caller
from bot.play.games.verbs import Tap, Verb
from bot.play.inspection import copies
from bot.store.inspection import attempts
from engine import Game, Rules, deck_text
from tests.bot import events
from tests.bot.ranked import admin_of, board, resigned, won
from tests.bot.steps import erase, start_race
from tests.engine.copies.players import DECK, beginners_win, careful, copy_of, other_games, tapper
from tests.world import text

DAY = 86400


@pytest.fixture
def admin(world):
    seat = admin_of(world)

    async def run(name, **options):
        world.clock.now += 60  # for the allowance
        reply = await seat.slash(f"solitaire-admin {name}", **options)
        assert reply.ephemeral
        return reply

    run.seat = seat
    return run


@pytest.fixture
def stranger(world):
    """Plays only in DMs."""
    return world.seat(world.env.create_user("stranger"))


@pytest.fixture
def real_deal(world):
    world.dealer.deck = deck_text(DECK)


async def played(seat, *, swaps=0, assisted=False, ends=True, begins=True, source=None):
    """The same win as anyone else's who is given this, from its last card turned up."""
    world, game = seat.world, copy_of(source or beginners_win(), random.Random(1), swaps)
    if begins:
        world.clock.now += 60
        await seat.slash("daily")
    moves = next(n for n, position in enumerate(game.positions()) if not any(position.hidden))
    world.sql(
        """UPDATE games SET log = ?, assisted = ?, version = 1, tapped_at = ?
        WHERE player_id = ? AND outcome IS NULL""",
        *(game.up_to(moves).log, assisted, world.clock.now, seat.id),
    )
    world.services.games.forget()
    if ends:
        await seat.resign()


async def test_the_facts_of_a_free_game(world, admin, alice):
    shown = await alice.slash("new")
    for pause in (500, 2, 2, 8):  # the first is before any tap
        world.clock.now += pause
        shown = await alice.tap(shown, "Draw")
    await alice.resign()
    reply = await admin("inspect", player=alice.actor)
    assert "about 2 s, based on 3 pauses" in reply.content and "longest was 8 s" in reply.content
    assert "**Discord account created:** <t:" in reply.content and "**Accuracy:**" in reply.content
    assert "No earlier result" in reply.content and len(reply.attachments) == 1
    assert world.sql("SELECT deed, player_id FROM admin_log") == [("inspected", alice.id)]
    export = await world.services.privacy.export(alice.id, 10**6)
    assert json.loads(export.data)["games"][0]["pace"] == {"2.00": 2, "8.00": 1}

    world.sql("UPDATE games SET pace = x''")
    await world.restart()
    assert "not recorded" in (await admin("inspect", player=alice.actor)).content


async def test_coming_back_to_a_waiting_game_is_no_quick_tap(world, alice):
    waiting = await alice.tap(await alice.slash("new"), "Draw")
    await alice.slash("daily")
    await alice.tap(waiting, "Draw")
    assert world.sql("SELECT version, pace FROM games WHERE id = 1") == [(2, b"")]


async def test_only_results_that_count_here(world, admin, alice, bob, stranger):
    await won(stranger, "new")
    await won(alice, "new")
    await won(bob, "new", deal=world.dealer.deck)

    async def answer(player, **options):
        return (await admin("inspect", player=player, **options)).content

    assert "no ranked result" in await answer(stranger.actor)
    assert "no ranked result" in await answer(bob.actor)
    for wrong in ("1", "3", "x"):
        assert "isn't one of that player's ranked" in await answer(alice.actor, result=wrong)
    world.sql("UPDATE members SET has_left = 1")
    assert "has left this server" in await answer(alice.actor)


async def test_a_removed_or_barred_result_is_inspected_and_said_to_be(world, admin, alice):
    async def remarks():
        facts = (await admin("inspect", player=alice.actor)).content
        assert "**Accuracy:**" in facts
        return "An admin removed this result" in facts, "This player is barred" in facts

    await won(alice, "new")
    assert await remarks() == (False, False)
    await admin("remove", player=alice.actor, result="1")
    assert await remarks() == (True, False)
    asked = (world.channel, "solitaire-admin inspect", "result", "")
    (offered,) = await admin.seat.actor.autocomplete(*asked, player=alice.actor)
    assert offered["name"].startswith("#1: (removed) 2026-12-21 free game")
    await admin("bar", player=alice.actor)
    assert await remarks() == (True, True)


async def test_a_barred_source_gets_one_true_line(world, admin, alice, bob, real_deal):
    await played(bob, assisted=True)
    await played(alice)
    await admin("bar", player=bob.actor)
    world.clock.now += DAY
    facts = (await admin("inspect", player=alice.actor)).content
    assert "**Unusually similar to:** **bob**" in facts and "Most similar" not in facts


async def test_an_admin_cannot_scout_a_daily(world, admin, alice, bob, real_deal):
    await played(bob)
    await played(alice, swaps=3)

    async def tells_of_the_deal():
        reply, listed = await admin("inspect", player=alice.actor), text(await admin("copies"))
        assert "**bob**'s attempt" in listed
        told = {bool(reply.attachments), "Accuracy:" in reply.content, "choices" in reply.content}
        (answer,) = told | {"choices" in listed, "are hidden" not in reply.content}
        return answer

    assert not await tells_of_the_deal()
    await resigned(admin.seat, "new")  # the same cards, but no attempt at the daily
    await admin.seat.slash("daily")
    assert not await tells_of_the_deal()
    await admin.seat.resign()
    assert await tells_of_the_deal()


@pytest.mark.parametrize("ends", [False, True])
async def test_a_source_elsewhere_is_not_named(world, admin, alice, stranger, real_deal, ends):
    await played(stranger, assisted=True, ends=ends)
    await played(alice, swaps=3)
    before = await board(alice)
    listed = text(await admin("copies"))
    assert "1 found among 1 checked" in listed and "**alice**" in listed
    assert "an assisted attempt by someone not known in this server" in listed
    assert await board(alice) == before
    world.clock.now += DAY
    facts = (await admin("inspect", player=alice.actor)).content
    assert "Most similar" not in facts and "Unusually similar to" in facts
    assert "stranger" not in listed + facts


@pytest.mark.parametrize(("usually", "count"), [(tapper, 0), (careful, 1)])
async def test_a_players_earlier_games_tell_a_habit_from_a_copy(
    world, admin, alice, bob, real_deal, usually, count
):
    for game in other_games(usually):
        await resigned(alice, "new")
        world.sql(
            "UPDATE games SET deck = ?, log = ?, moves = ? WHERE id = (SELECT max(id) FROM games)",
            *(deck_text(game.deck), game.log, game.moves),
        )
    for seat in (bob, alice):
        await played(seat, source=tapper(Game.start(DECK, Rules(1)), random.Random(0)))
    assert (f"{count} found among 2" if count else "I checked 2 results. None is") in text(
        await admin("copies")
    )
    world.clock.now += DAY
    facts = (await admin("inspect", player=alice.actor)).content
    assert facts.count("Unusually similar to") == count


async def test_which_earlier_games_are_read(world, alice, bob):
    for seat in (*[alice] * 11, bob, alice, alice):
        world.clock.now += 60
        await resigned(seat, "new")
    world.sql("UPDATE games SET deck = id, log = id, moves = 30")
    changes = ("assisted = 1", "ranked = 0", "outcome = 'damaged'", "moves = 29", "deck = 13")
    for game_id, change in enumerate(changes, 7):
        world.sql(f"UPDATE games SET {change} WHERE id = ?", game_id)
    found = await attempts.earlier_games(world.db.reports, 13)
    assert [game.log for game in found] == ["6", "5", "4", "3", "2"]


async def test_a_copy_in_another_server_is_not_listed(world, admin, alice, stranger, real_deal):
    await played(alice)
    await played(stranger)
    assert "I checked 1 result. It isn't unusually similar" in text(await admin("copies"))


async def test_erasing_the_helper_hides_nothing(world, admin, alice, bob, real_deal):
    await bob.tap(await bob.slash("new"), "Draw")
    await played(bob, assisted=True, ends=False)
    await erase(bob)
    (kept,) = world.sql("SELECT * FROM erased_attempts")  # and not the free game
    assert bob.id not in kept
    await played(alice)
    listed = text(await admin("copies"))
    assert "1 found among 1 checked" in listed and "bob" not in listed
    for days, left, said in ((7, 1, "1 found among 1"), (1, 0, "no results to check")):
        world.clock.now += days * DAY
        await world.services.privacy.tidy()
        assert len(world.sql("SELECT * FROM erased_attempts")) == left
        assert said in text(await admin("copies"))


@pytest.mark.parametrize("back", [Verb.RESTART, Verb.UNDO])
async def test_going_back_and_playing_on_hides_nothing(world, admin, alice, bob, real_deal, back):
    await played(bob, assisted=True, ends=False)
    who = Caller(bob.id, "bob", "bob")
    for _ in range(2):  # the second time, the line that is wiped is one draw
        while (saved := await world.services.games.get(1)).game.taps:
            await world.services.taps.tap(who, Tap(1, saved.version, back))
        await bob.slash("move", moves="draw")
        await world.restart()
    await played(alice)
    assert "**bob**'s assisted attempt" in text(await admin("copies"))
    export = await world.services.privacy.export(bob.id, 10**6)
    assert json.loads(export.data)["games"][0]["wiped"] is None  # the daily is still open
    await erase(bob)
    await world.restart()
    assert "an assisted attempt by someone" in text(await admin("copies"))


async def test_an_events_cards_wait_for_its_end(world, admin, alice, bob, real_deal):
    await events.create(world, deals=1)
    for seat in (bob, alice):
        await events.next_deal(seat)
        await played(seat, begins=False)
    await erase(bob)
    listed = text(await admin("copies"))
    assert "**alice** · Cup" in listed and "choices" not in listed
    await events.next_deal(admin.seat)
    await admin.seat.resign()
    reply = await admin("inspect", player=alice.actor)
    assert "Unusually similar to" in reply.content and "until the event ends" in reply.content
    assert not reply.attachments and "Accuracy:" not in reply.content
    await events.end(world)
    assert (await admin("inspect", player=alice.actor)).attachments


async def test_a_race_is_covered_and_its_cards_wait_for_the_end(
    world, admin, alice, bob, real_deal
):
    race = await start_race(alice, bob)
    for racer in (alice, bob):
        await racer.tap(race, "My board")
    await played(bob, assisted=True, ends=False, begins=False)
    await played(alice, begins=False)
    assert "**bob**'s assisted attempt" in text(await admin("copies"))
    assert not (await admin("inspect", player=alice.actor)).attachments
    await world.tick(3600)
    assert (await admin("inspect", player=alice.actor)).attachments


async def test_the_list_has_pages_and_goes_on_where_it_stopped(
    world, admin, alice, bob, stranger, real_deal, monkeypatch
):
    monkeypatch.setattr(copies, "PAGE", 1)
    monkeypatch.setattr(copies, "JOB_SECONDS", -1)
    monkeypatch.setattr(copies, "QUESTION_SECONDS", 1e-9)
    await played(stranger, assisted=True)
    await played(alice)
    await played(bob, swaps=3)
    assert "1 result hasn't been checked yet" in text(await admin("copies"))
    last = text(await admin("copies", page=9))
    assert "2 found among 2 checked · Page 2 of 2" in last and "been checked yet" not in last
    await admin("remove", player=alice.actor, result="2")
    assert "1 found among 1 checked" in text(await admin("copies"))


async def test_a_servers_admins_share_one_allowance(world):
    one, two = admin_of(world), admin_of(world)
    for _ in range(10):
        assert (
            "There are no results to check" in (await one.slash("solitaire-admin copies")).content
        )
    assert "Try again in 5 s" in (await two.slash("solitaire-admin copies")).content


async def test_an_entrant_who_left_can_still_win_and_so_be_inspected(
    world, admin, alice, bob, real_deal
):
    await events.create(world, deals=1)
    for seat in (bob, alice):
        await events.next_deal(seat)
        await played(seat, begins=False)
    await events.end(world)
    world.sql("UPDATE members SET has_left = 1")
    listed = text(await admin("copies"))
    assert "**alice** · Cup" in listed and "bob" not in listed
    assert (await admin("inspect", player=alice.actor)).attachments
    await admin("bar", player=alice.actor)
    assert "This player is barred" in (await admin("inspect", player=alice.actor)).content
    assert "alice" not in text(await admin("copies"))
