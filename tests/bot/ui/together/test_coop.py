import asyncio

import pytest

from bot.play.accounts.players import Caller
from bot.play.games.verbs import Tap, Verb
from bot.play.together.coop_policy import ABANDONED_SECONDS
from bot.play.together.turns import MOST_MISSED, TURN_SECONDS
from bot.ui.together import live
from tests.bot.steps import delete, edits, erase, let_bot_post, moderator, public
from tests.world import EASY, STUCK, buttons, labels, text

ACE = "A♣ → home"


@pytest.fixture(autouse=True)
def only_draws(world):
    """On these cards a tap is one move, and Finish never comes."""
    world.dealer.deck = STUCK


async def taking_turns(starter, *others):
    board = await starter.slash("coop", turns=True)
    for seat in others:
        await seat.tap(board, "Join")
    return board


async def from_menu(seat, board, label):
    if label not in labels(board):
        await seat.tap(board, "More")
    return await seat.tap(board, label)


async def test_a_whole_game_with_a_restart_in_the_middle(world, alice, bob):
    cara = world.person("cara")
    own = await bob.tap(await bob.slash("play"), "Draw")
    world.dealer.deck = EASY
    board = await alice.slash("coop")
    assert not board.ephemeral and "Anyone can make a move" in board.content
    await bob.tap(board, ACE)
    assert "**bob**: A♣ → home" in board.content
    await world.restart()
    await cara.tap(board, "Draw")
    assert "**cara**: Drew 8♣" in board.content
    await alice.tap(board, "Finish")
    assert "Won!" in board.content and "**alice** made the last move" in board.content
    assert board.embeds[0].description.splitlines() == [
        "**alice** · 47 moves · 0 turned up · 24 sent home",
        "**bob** · 28 moves · 21 turned up · 28 sent home",
        "**cara** · 1 move · 0 turned up · 0 sent home",
    ]
    assert world.sql("SELECT * FROM results") == world.sql("SELECT * FROM standings") == []
    assert "2 moves" in (await bob.tap(own, "Draw")).content

    again = await cara.tap(board, "New co-op game")
    assert "**cara** started a game" in again.content
    assert (await bob.tap(board, "New co-op game")).ephemeral


async def test_a_thread_has_a_game_of_its_own(world, alice, bob):
    in_channel = await alice.tap(await alice.slash("coop"), "Draw")
    await (
        world.bot.get_channel(world.channel.id)
        .get_partial_message(in_channel.id)
        .create_thread(name="side table")
    )
    await world.env.settle()
    alice.channel = bob.channel = world.channel.threads[0]
    board = await taking_turns(bob, alice)
    assert board.channel_id == bob.channel.id and "0 moves" in board.content
    await world.tick(TURN_SECONDS)
    assert "**alice**'s turn" in board.content
    stray = await alice.send_id(board, buttons(in_channel)["Draw"]["custom_id"])
    assert "another channel" in stray.content


async def test_asking_again_shows_the_same_game(alice, bob):
    await alice.tap(await alice.slash("coop"), "Draw")
    board = await bob.slash("coop", draw=3)
    assert "already has a co-op game" in board.content and "Draw 1" in board.content
    assert "Last move by **alice**" in board.content


async def test_two_taps_at_once_make_one_move(world, alice, bob):
    await alice.slash("coop")
    taps = [
        world.services.taps.tap(
            Caller(seat.id, "name", "nick", world.guild.id, world.channel.id), Tap(1, 0, Verb.DRAW)
        )
        for seat in (alice, bob)
    ]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert first.game.moves == 1 and second.answer.late and not first.answer.late
    assert world.sql("SELECT moves FROM games") == [(1,)]


async def test_the_slower_player_is_told(alice, bob):
    board = await alice.slash("coop")
    same_moment = buttons(board)["Next playable"]["custom_id"]
    await alice.tap(board, "Draw")
    told = await bob.send_id(board, same_moment)
    assert (
        told.ephemeral
        and "changed just before your tap" in told.content
        and "**alice**" in told.content
    )
    assert "1 move" in board.content


async def test_who_may_undo(world, alice, bob):
    cara = world.person("cara")
    board = await alice.slash("coop")
    for seat in (cara, cara, cara, bob):
        await seat.tap(board, "Draw")
    assert "someone else's move" in (await cara.tap(board, "Undo")).content
    assert "**bob** undid" in (await bob.tap(board, "Undo")).content
    assert "someone else's move" in (await bob.tap(board, "Undo")).content
    await alice.tap(board, "Undo")
    await moderator(world).tap(board, "Undo")
    assert "1 move" in board.content and "**mod** undid" in board.content
    await from_menu(bob, board, "Redo")
    assert "**bob** redid a move. Last move by **cara**" in board.content
    await alice.tap(await from_menu(alice, board, "Resign"), "Resign")
    assert board.embeds[0].description == "**cara** · 2 moves · 0 turned up · 0 sent home"


async def test_who_may_restart_and_resign(world, alice, bob):
    board = await bob.tap(await alice.slash("coop"), "Draw")
    for label in ("Restart", "Resign"):
        refusal = await from_menu(bob, board, label)
        assert refusal.ephemeral
        assert f"moderator or the player who started this game can {label.lower()}" in text(refusal)
    assert "can rewind" in (await bob.send_id(board, "k1:t:1:1:rewind:")).content
    await from_menu(alice, board, "Restart")
    assert "0 moves" in board.content and "**alice** restarted" in board.content
    await from_menu(alice, board, "Resign")
    assert "Only a moderator or the player" in (await bob.tap(board, "Resign")).content
    assert "**mod** resigned" in (await moderator(world).tap(board, "Resign")).content


async def test_anyone_may_resign_an_abandoned_game(world, alice, bob):
    board = await alice.slash("coop")
    world.clock.now += ABANDONED_SECONDS
    assert (
        "**bob** resigned"
        in (await bob.tap(await from_menu(bob, board, "Resign"), "Resign")).content
    )


async def test_turns_go_round_and_an_idle_one_passes_on(world, alice, bob):
    cara = world.person("cara")
    board = await taking_turns(alice, bob, cara)
    assert "**cara** joined" in board.content and "**alice**'s turn (3 players" in board.content
    assert "Tap Join" in (await world.person("dan").tap(board, "Draw")).content
    assert "isn't your turn" in (await bob.tap(board, "Draw")).content
    await alice.tap(board, "Draw")
    await world.tick(TURN_SECONDS - 1)
    assert "**bob**'s turn" in board.content and edits(world) == 0

    await world.restart()
    await world.tick(1)
    assert "their turn was skipped" in board.content and "**cara**'s turn" in board.content
    assert "isn't your turn" in (await bob.tap(board, "Draw")).content
    await cara.tap(board, "Draw")
    for _ in range(6):
        await world.tick(TURN_SECONDS)
    assert "Any of the 3 who have joined" in board.content and edits(world) == 4
    assert "**cara**'s turn" in (await bob.tap(board, "Draw")).content


async def test_a_newcomer_goes_next_if_the_starter_has_just_moved(alice, bob):
    board = await alice.tap(await taking_turns(alice), "Draw")
    assert "**bob**'s turn" in (await bob.tap(board, "Join")).content
    assert "isn't your turn" in (await alice.tap(board, "Draw")).content


async def test_a_board_with_no_turns_to_take_invites_players(alice):
    board = await taking_turns(alice)
    assert board.content.endswith("one has joined so far. Tap **Join** to play.")
    await alice.tap(board, "Leave")
    assert board.content.endswith("nobody has joined yet. Tap **Join** to play.")
    assert "one has joined" in (await alice.tap(board, "Join")).content


async def test_a_starter_who_walks_away_loses_their_seat(world, alice, bob):
    board = await taking_turns(alice, bob)
    for _ in range(MOST_MISSED):
        assert "**alice**'s turn" in board.content
        await world.tick(TURN_SECONDS)
        await bob.tap(board, "Draw")
    assert "one has joined" in board.content and "**alice** missed too many turns" in board.content
    assert "**bob** restarted" in (await from_menu(bob, board, "Restart")).content
    assert "(2 players" in (await alice.tap(board, "Join")).content


async def test_a_move_forgives_missed_turns(world, alice, bob):
    board = await taking_turns(alice, bob)
    for _ in range(MOST_MISSED):
        await world.tick(TURN_SECONDS)
        for seat in (bob, alice, bob):
            await seat.tap(board, "Draw")
    assert "**alice**'s turn (2 players" in board.content


async def test_a_starter_who_leaves_hands_on_the_turn_and_the_game(world, alice, bob):
    board = await taking_turns(alice, bob, world.person("cara"))
    await alice.tap(board, "Leave")
    assert "**alice** left" in board.content and "**bob**'s turn (2 players" in board.content
    assert "Only a moderator or the player" in (await from_menu(alice, board, "Resign")).content
    assert "Resign?" in (await from_menu(bob, board, "Resign")).content


async def test_an_idle_notice_never_covers_a_newer_move(world, alice, bob, monkeypatch):
    board = await taking_turns(alice, bob)
    who = Caller(bob.id, "bob", "bob", world.guild.id, world.channel.id)

    async def overtaken(services, board, real=live.board_message):
        if not board.game.version:
            await world.services.taps.tap(who, Tap(1, 0, Verb.DRAW))
        return await real(services, board)

    monkeypatch.setattr(live, "board_message", overtaken)
    await world.tick(TURN_SECONDS)
    assert "1 move" in board.content and "**alice**'s turn" in board.content


async def test_a_deleted_board_comes_back(world, alice, bob):
    await delete(world, await taking_turns(alice, bob))
    await world.tick(TURN_SECONDS)
    (board,) = public(world)
    assert "was deleted" in board.content
    await delete(world, board)
    assert "1 move" in (await bob.tap(await bob.slash("coop"), "Draw")).content


async def test_a_lost_permission_stops_the_notices_and_not_the_game(world, alice, bob):
    board = await taking_turns(alice, bob, world.person("cara"))
    let_bot_post(world, False)
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await world.tick(TURN_SECONDS)
    await bob.tap(board, "Draw")
    assert "1 move" in board.content and "give me these permissions" in board.content
    await world.tick(TURN_SECONDS)
    assert edits(world) == 1

    let_bot_post(world, True)
    world.env.backend.faults.clear()
    await alice.tap(board, "Draw")
    await world.tick(TURN_SECONDS)
    assert "**cara**'s turn" in board.content and "permissions" not in board.content


async def test_the_longest_names_fit_and_stay_text(world, alice):
    board = await alice.slash("coop")
    for number in range(27):
        seat = world.person(f"p{number}", nick="<@" * 15 + f"{number:02}")
        await seat.tap(board, labels(board)[0])
    await alice.tap(await from_menu(alice, board, "Resign"), "Resign")
    assert text(board).endswith("…and 2 more.") and "<@" not in text(board)


async def test_erasing_the_starter_leaves_the_game_to_the_others(world, alice, bob):
    board = await bob.tap(await alice.slash("coop"), "Draw")
    await alice.tap(board, "Draw")
    await erase(alice)
    await from_menu(bob, board, "Resign")
    assert "alice" not in text(board)
    await bob.tap(board, "Resign")
    assert "2 moves" in board.content
    assert board.embeds[0].description == "**bob** · 1 move · 0 turned up · 0 sent home"


async def test_erasing_the_player_whose_turn_it_is(world, alice, bob):
    cara = world.person("cara")
    board = await alice.tap(await taking_turns(alice, bob, cara), "Draw")
    await erase(bob)
    await alice.tap(board, "More")
    assert "bob" not in text(board) and "(2 players" in board.content
    await world.tick(TURN_SECONDS)
    assert "2 moves" in (await cara.tap(board, "Draw")).content


async def test_the_board_follows_moves_made_elsewhere_with_one_edit(world, alice, bob):
    board = await alice.tap(await alice.slash("coop"), "Draw")
    await world.tick()
    assert edits(world) == 0, "a tap on the board itself needs none"
    who = Caller(bob.id, "bob", "bob", world.guild.id, world.channel.id)
    for version in (1, 2, 3):
        await world.services.taps.tap(who, Tap(1, version, Verb.DRAW))
    await world.tick()
    assert "4 moves" in board.content and edits(world) == 1


async def at_the_table(world, seat, *taps):
    """Make taps such as "move:AC f", which the board in chat doesn't show until the timer fires."""
    who = Caller(seat.id, "name", "nick", world.guild.id, world.channel.id, at_table=True)
    for tap in taps:
        verb, _, detail = tap.partition(":")
        version = (await world.services.boards.show(1)).game.version
        board = await world.services.taps.tap(who, Tap(1, version, Verb(verb), detail))
    return board.game.version


def deck_with(tops, stock):
    """Make a deck with these cards on top of the columns, and these first in the stock."""
    named = [*tops.split(), *stock.split()]
    cards = [card for card in STUCK.split() if card not in named]
    for at, card in zip((0, 2, 5, 9, 14, 20, 27, *range(28, 52)), named, strict=False):
        cards.insert(at, card)
    return " ".join(cards)


OPEN = deck_with("8S 7H 8C 7D QD JS 4C", "6S 3H 3D")
LOOKED = ["look"]


@pytest.mark.parametrize(
    ("before", "meanwhile", "move", "made"),
    [
        (["draw"], ["draw", "move:JS 5"], "7H 3", True),
        (["draw"], ["move:JS 5"], "6S 2", True),  # from the waste
        (LOOKED, ["draw"], "3D 7", True),  # from the stock, and now one draw nearer
        ([*LOOKED, "draw", "draw"], ["draw"], "6S 2", True),  # its button showed the recycle
        (["draw"], ["move:7H 3"], "7H 3", False),  # a double tap
        (LOOKED, ["move:3D 7"], "3D 7", False),
        (["draw"], ["move:7H 1"], "7H 3", False),  # legal, but it would undo the other's choice
        (["draw"], ["move:7H 3", "undo"], "7H 3", False),
        (["draw"], ["move:7H 1", "move:7H 3"], "7D 1", False),  # 8♠ was taken for a while
        (["draw"], ["move:7D 3"], "7H 3", False),
        (LOOKED, ["draw", "draw"], "6S 2", False),  # it would now cost a recycle
        ([*LOOKED, "draw"], ["draw"], "6S 2", False),
        (["draw"], ["draw"], "d", False),
        (["draw"], ["draw"], "nonsense", False),
    ],
)
async def test_a_late_move_is_made_if_it_still_means_the_same(
    world, alice, bob, before, meanwhile, move, made
):
    world.dealer.deck = OPEN
    board = await alice.slash("coop")
    shown = await at_the_table(world, alice, *before)
    latest = await at_the_table(world, alice, *meanwhile)
    answer = await bob.send_id(board, f"k1:t:1:{shown}:move:{move}")
    assert world.sql("SELECT version FROM games") == [(latest + made,)]
    assert ("**bob**: " if made else "changed just before your tap") in answer.content


async def test_a_late_move_takes_nobody_elses_turn(world, alice, bob):
    world.dealer.deck = OPEN
    cara = world.person("cara")
    board = await taking_turns(alice, bob, cara)
    await at_the_table(world, alice, "draw")
    for seat in (alice, cara):
        assert "isn't your turn" in (await seat.tap(board, "7♥ → 8♣")).content
    assert "Tap Join" in (await world.person("dan").tap(board, "7♥ → 8♣")).content
    await bob.tap(board, "7♥ → 8♣")
    assert "**bob**: 7♥ → 8♣" in board.content and "**cara**'s turn" in board.content


async def test_an_earlier_board_points_to_the_new_one(world, alice, bob):
    world.dealer.deck = EASY
    first = await alice.slash("coop")
    second = await bob.slash("coop")
    await bob.win(second)
    link = f"https://discord.com/channels/{world.guild.id}/{world.channel.id}/{second.id}"
    assert link in first.content and not labels(first) and not first.attachments


async def test_an_earlier_board_that_could_not_be_edited_gives_way_at_a_tap(world, alice, bob):
    first = await alice.slash("coop")
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    second = await bob.slash("coop")
    await alice.tap(first, "Draw")
    assert first.content.endswith(f"/{second.id}") and not labels(first)
    await world.tick()
    assert "1 move" in second.content


async def test_a_result_says_once_that_the_game_was_resigned(alice):
    board = await alice.slash("coop")
    await alice.tap(await from_menu(alice, board, "Resign"), "Resign")
    assert board.content.splitlines()[0] == "**alice** resigned the game with 0 of 52 cards home."
