import re
from copy import copy

import pytest
from simcord import interactions

from bot.play.together.races import LOBBY_MINUTES, MAX_RACERS
from bot.ui.timer import TICK_SECONDS
from tests.bot.steps import (
    delete,
    edits,
    erase,
    let_bot_post,
    moderator,
    picture,
    posts,
    public,
    start_race,
)
from tests.world import STUCK, buttons, check_limits, labels, text

ACE = "A♣ → home"
COUNTS_AS = "UPDATE games SET own_home = ?, own_score = ? WHERE player_id = ?"


def order(message):
    """Each line of the standings as (place, name); the place is empty before a first point."""
    return re.findall(r"^(?:\S+ )??(\d+\w\w|) ?\*\*(.+)\*\*", message.embeds[0].description, re.M)


async def test_a_whole_race_with_a_restart_in_the_middle(world, alice, bob):
    cara, dan, eve, finn = map(world.person, ("cara", "dan", "eve", "finn"))
    race = await start_race(alice, bob, cara, dan, eve, finn)
    assert not race.ephemeral and "<t:" in race.content
    boards = {seat: await seat.tap(race, "My board") for seat in (alice, bob, cara, dan, eve)}
    assert all(board.ephemeral for board in boards.values())
    assert len({await picture(board) for board in boards.values()}) == 1

    await alice.tap(boards[alice], ACE)
    assert "You keep the 385 points" in (await alice.tap(boards[alice], "Hint")).content
    await alice.tap(boards[alice], "Yes, go on")
    await alice.tap(boards[alice], "Finish")
    await world.tick(60)
    assert f"won in 0:00 · assisted\n{'▰' * 7}{'▱' * 6} 28/52 · 385 points" in text(race)

    await world.restart()
    await cara.win(boards[cara])
    await world.tick(600)
    await bob.win(boards[bob])
    await dan.tap(boards[dan], ACE)
    await world.tick()
    assert "The race has started" in race.content and "won in 11:00" in text(race)

    await world.tick(15 * 60)
    assert order(race) == [
        *[("1st", "cara"), ("2nd", "bob"), ("3rd", "alice"), ("3rd", "dan")],
        *[("", "eve"), ("", "finn")],
    ]
    assert "**cara** won the race!" in race.content and "didn't play" in text(race)
    assert "Place 1: cara, Won in 1:00. Place 2: bob" in race.attachments[0].description
    assert "Place 3: alice, 28 home, 385 points." in race.attachments[0].description
    assert labels(race) == ["Rematch", "Try this deal"]
    assert "Time ran out" in (await dan.send_id(boards[dan], "k1:t:4:1:finish:")).content
    assert len(public(world)) == 1

    assert "Race wins 1 of 1" in text(await cara.slash("stats"))
    assert "Race wins 0 of 1" in text(await bob.slash("stats"))
    leaders = text(await bob.slash("leaderboard", board="races"))
    assert "cara" in leaders and "1 win" in leaders and "alice" not in leaders


async def test_the_unfinished_rank_by_cards_home_then_score(world, alice, bob):
    cara, dan = world.person("cara"), world.person("dan")
    race = await start_race(alice, bob, cara, dan, minutes=1)
    for seat in (alice, bob, cara, dan):
        await seat.tap(race, "My board")
    for seat, home, score in ((alice, 3, 90), (bob, 4, 40), (cara, 4, 45), (dan, 3, 90)):
        await seat.resign()
        world.sql(COUNTS_AS, home, score, seat.id)
    await world.tick()
    assert order(race) == [("1st", "cara"), ("2nd", "bob"), ("3rd", "alice"), ("3rd", "dan")]
    assert "**cara** won the race! Nobody solved it. It was decided by who" in race.content


async def test_a_race_in_which_nobody_scores_has_no_winner(world, alice, bob):
    race = await start_race(alice, bob)
    await alice.tap(race, "My board")
    await world.tick(15 * 60)
    assert "no winner. Nobody solved it." in race.content
    assert order(race) == [("", "alice"), ("", "bob")]
    assert world.sql("SELECT sum(race_won) FROM results") == [(0,)]


async def test_a_deadline_passes_while_the_bot_is_down(world, alice, bob):
    race = await start_race(alice, bob, minutes=5)
    board = await bob.tap(await bob.tap(race, "My board"), ACE)
    world.clock.now += 5 * 60
    await world.restart()
    await world.tick()
    assert "**bob** won the race!" in race.content
    assert "Time ran out" in (await bob.tap(board, "Finish")).content


async def test_a_change_just_before_a_restart_is_still_shown(world, alice, bob):
    race = await start_race(alice, bob)
    await world.tick()
    await bob.tap(await bob.tap(race, "My board"), ACE)
    await world.restart()
    await world.tick()
    assert order(race) == [("1st", "bob"), ("", "alice")]


async def test_25_racers_cost_one_edit_a_tick_for_longer_than_a_token_lives(world):
    seats = [world.person(f"p{n}", nick=f"{n:02}" + "<@*_" * 7 + "<|") for n in range(MAX_RACERS)]
    lobby = await seats[0].slash("race", minutes=120)
    for seat in seats[1:]:
        await seat.tap(lobby, "Join")
    assert "full" in (await world.person("late").tap(lobby, "Join")).content
    race = await seats[0].tap(lobby, "Start")
    boards = [await seat.tap(race, "My board") for seat in seats]
    assert edits(world) == 0

    for done, label in enumerate((ACE, "Draw"), 1):
        for seat, board in zip(seats, boards, strict=True):
            await seat.tap(board, label)
        await world.tick()
        assert edits(world) == done
    await world.env.advance_time(16 * 60)
    world.clock.now += 100 * 60
    assert edits(world) == 2, "nothing changed, so nothing is sent"

    for done, (seat, board) in enumerate(zip(seats, boards, strict=True), 1):
        world.clock.now += 1
        await seat.tap(board, "Finish")
        if done % 5 == 0:
            await world.tick()
            assert text(race).count("won in 1:40") == done
            check_limits(race)
    assert edits(world) == 7 and TICK_SECONDS >= 5
    assert [name[:2] for _, name in order(race)] == [f"{n:02}" for n in range(MAX_RACERS)]
    assert "<@" not in text(race) and "*_" not in text(race)


async def test_nobody_sees_the_deal_before_the_start(world, alice, bob):
    lobby = await alice.slash("race")
    await bob.tap(lobby, "Join")
    refusal = await bob.send_id(lobby, "k1:lobby:1:board")
    assert "hasn't started" in refusal.content and not refusal.attachments
    assert world.sql("SELECT deck, plan FROM races") == [("", "")]
    await alice.tap(lobby, "Start")
    board = await bob.slash("play")
    assert board.ephemeral and "Race" in board.content
    await bob.tap(board, ACE)
    await world.tick()
    outsider = world.person("cara")
    assert "aren't in this race" in (await outsider.tap(lobby, "My board")).content
    assert not any(post.attachments or "♣" in text(post) for post in posts(outsider))


async def test_a_lobby_says_what_it_waits_for_and_names_only_buttons_it_has(alice, bob):
    lobby = await alice.slash("race")
    assert "same cards" in lobby.content and "at least 2 players to start" in lobby.content
    await bob.tap(lobby, "Join")
    assert "The host can start now" in lobby.content and "My board" not in lobby.content
    own_copy = await bob.slash("race")
    assert "tap **My board**" in own_copy.content and "My board" in labels(own_copy)


async def test_a_won_board_does_not_pass_for_a_won_race(alice, bob):
    race = await start_race(alice, bob)
    await alice.win(await alice.tap(race, "My board"))
    second = await bob.win(await bob.tap(race, "My board"))
    assert "**Standings** for your place" in second.content and "Standings" in labels(second)


async def test_who_may_start_join_and_leave(world, alice, bob):
    lobby = await alice.slash("race", draw=3, difficulty="hard", minutes=7)
    assert "Draw 3 · hard · 7 minutes" in lobby.content and buttons(lobby)["Start"]["disabled"]
    assert "at least 2" in (await alice.send_id(lobby, "k1:lobby:1:start")).content
    assert "already in" in (await alice.tap(lobby, "Join")).content
    assert "aren't in" in (await bob.tap(lobby, "Leave")).content
    await bob.tap(lobby, "Join")
    assert "Only the host" in (await bob.tap(lobby, "Start")).content
    await world.restart()
    await moderator(world).tap(lobby, "Start")
    rules, difficulty = world.dealer.asked
    assert (rules.draw, difficulty) == (3, "hard")
    late = await world.person("cara").send_id(lobby, "k1:lobby:1:join")
    assert "already started" in late.content


async def racing_elsewhere(world, seat):
    """Puts them in a race in another channel, with a move made."""
    channel = world.guild.create_text_channel("side")
    await world.env.settle()
    there, rival = copy(seat), world.person("rival")
    there.channel = rival.channel = channel
    await there.tap(await there.tap(await start_race(rival, there), "My board"), "Draw")


async def test_joining_asks_before_it_replaces_a_game_in_another_race(world, alice, bob):
    world.dealer.deck = STUCK
    await racing_elsewhere(world, bob)
    lobby = await alice.slash("race")
    question = await bob.tap(lobby, "Join")
    assert question.ephemeral and "Replace it when the race starts?" in question.content
    await bob.tap(question, "Keep it")
    await world.tick()
    assert "bob" not in text(lobby)

    own = await bob.tap(await bob.tap(lobby, "Join"), "Replace it")
    assert own.ephemeral and labels(own) == ["My board", "Leave"]
    assert "bob" in text(lobby) and "so far: 2 (up to 25" in lobby.content, (
        "with no wait for the timer"
    )
    assert "1 move" in (await bob.slash("play")).content
    await alice.tap(lobby, "Start")
    assert "Go!" in (await bob.tap(own, "My board")).content
    assert world.sql("SELECT outcome FROM games ORDER BY id") == [("replaced",), (None,)]


async def test_a_race_begun_after_joining_is_asked_about_too(world, alice, bob):
    world.dealer.deck = STUCK
    lobby = await alice.slash("race")
    await bob.tap(lobby, "Join")
    await racing_elsewhere(world, bob)
    await alice.tap(lobby, "Start")
    await bob.tap(await bob.tap(lobby, "My board"), "Keep it")
    assert "1 move" in (await bob.slash("play")).content, "it doesn't ask again"
    question = await bob.tap(lobby, "My board")
    assert "Go!" in (await bob.tap(question, "Replace it")).content


async def test_a_rematch_is_one_lobby_however_many_tap_it(world, alice, bob):
    race = await start_race(alice, bob, minutes=3)
    for seat in (bob, alice):
        world.clock.now += 1
        await seat.win(await seat.tap(race, "My board"))
    await world.tick()
    again = await bob.tap(race, "Rematch")
    assert (await alice.tap(race, "Rematch")).ephemeral
    await world.tick()
    assert len(public(world)) == 2 and "won the race" in race.content
    assert "3 minutes" in again.content and text(again).endswith("**bob** (host)\n**alice**")


async def test_standings_never_replace_a_board(alice, bob):
    race = await start_race(alice, bob)
    board = await bob.tap(await bob.tap(race, "My board"), "More")
    own = await bob.tap(board, "Standings")
    assert own.ephemeral and own.id != board.id and "Draw" in labels(board)
    await bob.tap(await bob.tap(board, "More"), ACE)
    assert (await bob.tap(own, "Standings")).id == own.id and order(own)[0] == ("1st", "bob")


async def test_a_host_who_leaves_hands_over_and_the_last_one_closes(alice, bob):
    lobby = await alice.slash("race")
    await bob.tap(lobby, "Join")
    await alice.tap(lobby, "Leave")
    assert "The host left" in lobby.content and "**bob** (host)" in text(lobby)
    await bob.tap(lobby, "Leave")
    assert "Everyone left" in lobby.content and labels(lobby) == ["New race"]


async def test_a_lobby_that_never_starts_closes(world, alice, bob):
    lobby = await alice.slash("race")
    await world.restart()
    await world.tick(LOBBY_MINUTES * 60)
    assert "Nobody started it" in lobby.content
    assert "never started" in (await bob.send_id(lobby, "k1:lobby:1:join")).content
    assert "**bob** (host)" in text(await bob.tap(lobby, "New race"))


async def test_a_deleted_message_comes_back_once_and_the_result_always(world, alice, bob):
    race = await start_race(alice, bob)
    board = await bob.tap(race, "My board")
    await delete(world, race)
    await world.tick()
    (again,) = public(world)
    assert "was deleted" in again.content and "My board" in labels(again)
    await delete(world, again)
    await bob.win(board)
    await world.tick()
    assert not public(world) and "Go!" in (await alice.slash("play")).content
    await world.tick(15 * 60)
    (result,) = public(world)
    assert "**bob** won the race!" in result.content


async def test_a_lost_permission_stops_the_edits_and_not_the_race(world, alice, bob):
    race = await start_race(alice, bob)
    board = await bob.tap(race, "My board")
    let_bot_post(world, False)
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    for label in (ACE, "Draw", "Draw"):
        await bob.tap(board, label)
        await world.tick()
    assert edits(world) == 1 and order(race)[0] == ("", "alice")
    await alice.tap(race, "Standings")
    assert "give me these permissions: View Channel" in race.content
    assert order(race)[0] == ("1st", "bob")

    let_bot_post(world, True)
    world.env.backend.faults.clear()
    await alice.tap(race, "Standings")
    await bob.tap(board, "Finish")
    await world.tick()
    assert "won in" in text(race) and "permissions" not in race.content


async def test_a_result_that_could_not_be_posted_shows_at_a_tap(world, alice, bob):
    race = await start_race(alice, bob)
    await bob.win(await bob.tap(race, "My board"))
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await world.tick(15 * 60)
    await alice.tap(race, "Standings")
    assert "**bob** won the race!" in race.content


async def test_an_edit_that_fails_for_now_is_tried_again(world, alice, bob):
    race = await start_race(alice, bob)
    world.env.inject_error("PATCH", "/channels/*", status=503)
    await world.tick(15 * 60)
    assert "The race has started" in race.content
    await world.tick(30)
    assert "no winner" in race.content


async def test_a_message_too_old_to_edit_is_posted_anew(world, alice, bob):
    await start_race(alice, bob)
    world.env.inject_error("PATCH", "/channels/*", status=429, code=30046)
    await world.tick()
    assert [labels(post) for post in public(world)] == [["My board", "Leave", "Standings"]] * 2


@pytest.mark.parametrize("command", ["race", "coop"])
async def test_where_the_bot_cannot_post_it_says_so(world, alice, monkeypatch, command):
    in_dm = await world.seat(alice.user).slash(command)
    assert "only works in a server that has added this bot" in in_dm.content
    let_bot_post(world, False)
    assert "give me these permissions: View Channel" in (await alice.slash(command)).content

    def installed_by_user(*args, real=interactions.base_payload, **options):
        record, payload = real(*args, **options)
        return record, payload | {"authorizing_integration_owners": {"1": str(alice.id)}}

    let_bot_post(world, True)
    monkeypatch.setattr(interactions, "base_payload", installed_by_user)
    as_guest = await alice.slash(command)
    assert (
        as_guest.ephemeral and "only works in a server that has added this bot" in as_guest.content
    )
    assert world.sql("SELECT 1 FROM races UNION SELECT 1 FROM games") == []


async def test_erasing_the_host_of_a_lobby(world, alice, bob):
    lobby = await alice.slash("race")
    await bob.tap(lobby, "Join")
    await erase(alice)
    await world.tick()
    assert "alice" not in text(lobby) and "**bob** (host)" in text(lobby)


async def test_erasing_the_leader_of_a_race(world, alice, bob):
    race = await start_race(alice, bob)
    board = await alice.tap(await alice.tap(race, "My board"), ACE)
    await world.tick()
    await erase(alice)
    await world.tick()
    assert order(race) == [("", "bob")]
    assert "no longer exists" in (await alice.tap(board, "Finish")).content
    await bob.win(await bob.tap(race, "My board"))
    await world.tick()
    assert "**bob** won the race!" in race.content
    assert world.sql("SELECT player_id FROM racers") == [(bob.id,)]


async def test_a_racers_clock_runs_until_they_resign(world, alice, bob):
    world.dealer.deck = STUCK
    await alice.tap(await start_race(alice, bob), "My board")
    await world.tick(200)
    assert " · 3:20" in (await alice.resign()).content


async def test_a_racer_can_drop_out_at_any_time_and_nobody_waits_for_them(world, alice, bob):
    cara = world.person("cara")
    await bob.slash("daily")
    race = await start_race(alice, bob, cara)
    await bob.tap(await bob.tap(race, "Leave"), "Leave")
    assert "Daily" in (await bob.slash("play")).content
    await cara.tap(race, "My board")
    question = await cara.tap(race, "Leave")
    assert question.ephemeral and "Resign?" in question.content
    await cara.tap(question, "Resign")
    assert "you don't need to leave" in (await cara.tap(race, "Leave")).content
    await alice.win(await alice.tap(race, "My board"))
    await world.tick()
    assert "**alice** won the race!" in race.content


async def test_a_board_shows_the_result_when_time_runs_out(world, alice, bob):
    race = await start_race(alice, bob, minutes=2)
    board = await bob.tap(await bob.tap(race, "My board"), "Draw")
    await world.tick(119)
    assert "Draw" in labels(board)
    await world.tick(1)
    assert "Time ran out" in board.content and "Draw" not in labels(board)
    assert "<t:" not in board.content + race.content


async def test_a_barred_racer_plays_but_takes_no_place(world, alice, bob):
    await world.services.moderation.set_barred(world.guild.id, bob.id, "bob", True)
    race = await start_race(alice, bob)
    for seat in (bob, alice):
        world.clock.now += 1
        await seat.win(await seat.tap(race, "My board"))
    await world.tick()
    assert "**alice** won the race!" in race.content
    assert order(race) == [("1st", "alice"), ("", "bob")] and "not ranked here" in text(race)
    assert "bob" not in race.attachments[0].description
    assert "Race wins 0 of 1" in text(await bob.slash("stats"))


async def test_a_podium_shows_the_score_that_broke_a_tie(world, alice, bob):
    race = await start_race(alice, bob)
    for seat, score in ((alice, 30), (bob, 45)):
        await seat.tap(race, "My board")
        await seat.resign()
        world.sql(COUNTS_AS, 3, score, seat.id)
    await world.tick()
    podium = race.attachments[0].description
    assert "bob, 3 home, 45 points" in podium and "alice, 3 home, 30 points" in podium
    assert f"▰{'▱' * 12} 3/52" in text(race)


async def test_leaving_with_an_unopened_board_asks_and_shows_in_the_standings(world, alice, bob):
    race = await start_race(alice, bob)
    question = await bob.tap(race, "Leave")
    assert question.ephemeral and "Leave the race?" in question.content
    await bob.tap(question, "No, stay in the race")
    assert "**bob**\n" in text(question) and "left" not in text(question)

    await bob.tap(await bob.tap(race, "Leave"), "Leave")
    await world.restart()
    await world.tick()
    assert "**bob** · left" in text(race)
    for label in ("My board", "Leave"):
        assert "You have left this race" in (await bob.tap(race, label)).content
    assert world.sql("SELECT * FROM games") == []
    await alice.win(await alice.tap(race, "My board"))
    await world.tick()
    assert "**alice** won the race!" in race.content and "**bob** · left" in text(race)


async def test_a_yes_to_leaving_does_not_resign_a_board_opened_since(world, alice, bob):
    race = await start_race(alice, bob)
    question = await bob.tap(race, "Leave")
    await bob.tap(race, "My board")
    assert "**Resign?**" in (await bob.tap(question, "Leave")).content
    assert world.sql("SELECT outcome FROM games") == [(None,)]


async def test_a_racer_whose_game_was_replaced_has_left(world, alice, bob):
    world.dealer.deck = STUCK
    first = await start_race(alice, bob)
    await bob.tap(first, "My board")
    second = await alice.slash("race")
    await bob.tap(await bob.tap(second, "Join"), "Replace it")
    await bob.tap(await alice.tap(second, "Start"), "My board")
    await world.tick()
    assert "**bob** · left" in text(first) and "resigned" not in text(first)


async def test_a_race_that_only_a_barred_player_solved_was_still_solved(world, alice, bob):
    await world.services.moderation.set_barred(world.guild.id, bob.id, "bob", True)
    race = await start_race(alice, bob)
    await bob.win(await bob.tap(race, "My board"))
    await world.tick(15 * 60)
    assert "no winner" in race.content and "Nobody solved it" not in race.content


async def race_won_by(world, winner, *rivals, scoring=True, **options):
    """The public message of an ended race, in which each rival scored or else only looked."""
    race = await start_race(winner, *rivals, minutes=1, **options)
    for rival in rivals:
        board = await rival.tap(race, "My board")
        if scoring:
            await rival.tap(board, ACE)
    await winner.win(await winner.tap(race, "My board"))
    await world.tick(60)
    assert "won the race!" in race.content
    return race


async def race_wins(seat):
    return re.findall(
        r"\*\*(\w+)\*\* · (\d+) win", text(await seat.slash("leaderboard", board="races"))
    )


async def test_a_win_counts_only_over_a_rival_who_scored(world, alice, bob):
    race = await race_won_by(world, alice, bob, scoring=False)
    assert "It doesn't count in Race wins, because nobody else scored." in race.content
    assert await race_wins(alice) == []
    assert "doesn't count" not in (await race_won_by(world, alice, bob)).content
    assert await race_wins(alice) == [("alice", "1")]


async def test_the_same_rivals_give_one_win_a_day(world, alice, bob):
    cara = world.person("cara")
    for rivals, counts in (([bob], 1), ([bob], 0), ([bob, cara], 1), ([cara], 0)):
        race = await race_won_by(world, alice, *rivals)
        assert ("the same rivals give one win a day" not in race.content) == counts
    await race_won_by(world, bob, alice)
    world.clock.now += 86400
    await race_won_by(world, alice, bob)
    assert await race_wins(alice) == [("alice", "3"), ("bob", "1")]


async def test_an_easy_race_gives_a_win_but_nothing_in_free_play(world, alice, bob):
    await race_won_by(world, alice, bob, difficulty="easy")
    assert await race_wins(alice) == [("alice", "1")]
    assert "Nobody is on" in text(await alice.slash("leaderboard", board="free"))
    race = await start_race(alice, bob, difficulty="easy")
    assert "Easy deals are for learning" in (await alice.tap(race, "My board")).content


async def test_help_before_any_point_takes_no_place_in_a_race(world, alice, bob):
    race = await start_race(alice, bob, minutes=1)
    board = await alice.tap(await alice.tap(race, "My board"), "Hint")
    await alice.win(await alice.tap(board, "Yes, go on"))
    await world.tick(60)
    assert "no winner" in race.content and order(race) == [("", "alice"), ("", "bob")]
