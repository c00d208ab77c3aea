"""Winnable deals, hints, rewinding and reviews, through simcord with real workers."""

import asyncio
import time
from functools import partial
from types import SimpleNamespace

import discord
import pytest
from discord.utils import utcnow

from bot.pages.page import GREEN
from bot.ui import client
from bot.ui.core.reply import Reply
from bot.words.moves import offer_label
from bot.workers.pool import WorkerFailed, WorkersBusy
from engine import Position, Rules, read_deck
from engine.choices import offer_of, offered_moves, offers
from engine.coach.analysis import Analysis, Point
from engine.coach.marking import Marks
from engine.coach.reasons import Aim, Reason
from engine.hints import Advice, Hint, HintButton
from engine.solver import Verdict, solve
from engine.solver.review import Review
from tests.world import EASY, STUCK, buttons, labels

# With one pass, drawing the second stock card buries A♣ for good; up to then it can be won.
TRAP = (
    "2C 2D AD 3H 2H AH 4S 3S 2S AS 7C 6C 5C 4C 3C 7D 6D 5D 4H 4D 3D 7S 7H 8C 6S 6H 5S 5H "
    "AC KC 8D 8H 8S 9C 9D 9H 9S TC TD TH TS JC JD JH JS QC QD QH QS KD KH KS"
)


def hinted(board):
    (label,) = [name for name, item in buttons(board).items() if item.get("emoji")]
    assert buttons(board)[label]["style"] == GREEN and f"💡 **{label}**: " in board.content
    return label


def answer_with(monkeypatch, world, method, answer):
    async def fixed(*_):
        if isinstance(answer, Exception):
            raise answer
        return answer

    monkeypatch.setattr(world.services.adviser, method, fixed)


@pytest.mark.parametrize(
    "options", [{}, {"draw": 3, "difficulty": "easy"}, {"draw": 3, "passes": 3}], ids=str
)
async def test_following_hints_wins_a_dealt_game(world, alice, options):
    world.dealer.deck = None
    board = await alice.slash("new", **options)
    assert "can be won" in board.content
    for _ in range(300):
        world.clock.now += 3
        await alice.tap(board, hinted(await alice.tap(board, "Hint")))
        assert "No useful move" not in board.content
        if "Won!" in board.content:
            break
    assert world.sql("SELECT won, assisted FROM results") == [(1, 1)]


async def test_a_hint_draws_an_arrow_and_asking_again_shows_another_move(alice):
    board = await alice.slash("new", deal=EASY)
    unmarked = await board.attachments[0].read()
    board = await alice.slash("hint")
    first = hinted(board)
    assert await board.attachments[0].read() != unmarked and "assisted" in board.content
    assert hinted(await alice.tap(board, "Hint")) != first


async def test_a_hint_out_of_time_says_so(world, alice, monkeypatch):
    board = await alice.slash("play")
    offer = offers(Position.deal(read_deck(EASY), Rules()))[0]
    advice = Advice((Hint(HintButton.MOVE, offer, Reason(Aim.TURNS_UP)),), Verdict.UNKNOWN, "")
    answer_with(monkeypatch, world, "hints", advice)
    await alice.tap(board, "Hint")
    assert hinted(board) == "2♣ → 3♦" and "ran out of time" in board.content


@pytest.mark.parametrize("failure", [WorkersBusy(), WorkerFailed("died")])
async def test_a_hint_that_never_came_does_not_make_a_game_assisted(
    world, alice, monkeypatch, failure
):
    board = await alice.slash("play")
    answer_with(monkeypatch, world, "hints", failure)
    answer = await alice.tap(board, "Hint")
    assert answer.ephemeral and "again" in answer.content
    assert world.sql("SELECT assisted FROM games") == [(0,)]
    world.outcomes.clear()


async def test_a_stuck_board_says_so_only_once_the_stock_has_been_seen(alice):
    board = await alice.slash("new", deal=STUCK)
    assert "No useful move" not in board.content
    await alice.tap(board, "Next playable")
    assert "No useful move is left" in board.content
    assert labels(board)[5:] == ["No move in view", "Rewind", "Restart", "Deal again", "Resign"]
    assert "I have no hint" in (await alice.tap(board, "Hint")).content
    assert "impossible to win from the start" in (await alice.tap(board, "Rewind")).content


async def lose(alice):
    await alice.slash("settings", auto_play=False)
    await alice.slash("new", deal=TRAP, passes=1)
    return await alice.slash("move", moves=", ".join(["d"] * 24))


async def test_can_i_still_win_and_rewinding_to_the_last_winnable_position(world, alice):
    board = await lose(alice)
    await alice.tap(await alice.tap(board, "More"), "Can I still win?")
    assert "No: this game can't be won" in board.content
    await alice.tap(board, "Rewind")
    assert "is back at move" in board.content
    position = (await world.services.games.current(alice.id)).game.position
    assert solve(position).verdict is Verdict.WIN
    assert solve(position.play(position.legal_moves()[0])).verdict is Verdict.LOSS
    await alice.tap(await alice.tap(board, "More"), "Can I still win?")
    assert "Yes: this game can still be won" in board.content


async def test_a_review_names_the_losing_move_and_plays_on_unranked(world, alice):
    await world.workers.warm()  # the plain solver needs about all the time that it is given
    assert "no finished game" in (await alice.slash("review")).content
    await lose(alice)
    review = await alice.tap(await alice.resign(), "Review")
    assert review.attachments and (await alice.slash("review")).content == review.content
    results = world.sql("SELECT * FROM results")
    await alice.tap(review, "Play on from here")
    saved = await world.services.games.current(alice.id)
    position = saved.game.position
    assert f"Move {saved.game.moves + 1}, Draw, lost the game. It was bad luck" in review.content
    (better,) = [
        move
        for move in offered_moves(position)
        if f"**{offer_label(offer_of(position, move))}** could have led to a win" in review.content
    ]
    assert solve(position.play(better)).verdict is Verdict.WIN
    assert not saved.ranked and world.sql("SELECT * FROM results") == results


@pytest.mark.parametrize(
    ("last_win", "first_loss", "told"),
    [
        (3, 9, "impossible to win somewhere between moves 4 and 9"),
        (3, None, "could still be won just before move 4"),
        (None, 9, "By move 9, the game could no longer be won"),
        (24, None, "could still be won when it ended"),
    ],
)
async def test_a_review_with_an_unknown_gives_the_range(
    world, alice, monkeypatch, last_win, first_loss, told
):
    await lose(alice)
    await alice.resign()
    found = Review(Verdict.UNKNOWN, Verdict.UNKNOWN, last_win, first_loss, None, "")
    analysis = Analysis((Point(0, 0.5), Point(24, 0)), (), Marks(None, {}), None)
    answer_with(monkeypatch, world, "analysis", (found, analysis))
    assert told in (await alice.slash("review")).content


async def test_the_review_of_a_hopeless_deal_offers_another(alice):
    await alice.tap(await alice.slash("new", deal=STUCK), "Draw")
    review = await alice.tap(await alice.resign(), "Review")
    assert "could never be won" in review.content
    assert "it can be won" in (await alice.tap(review, "New game")).content


async def test_a_won_game_has_no_move_to_blame(alice):
    review = await alice.tap(await alice.win(await alice.slash("play")), "Review")
    assert "Won" in review.content and "lost" not in review.content
    assert "ended at 100%" in review.attachments[0].description


async def test_hints_with_no_move_between_are_soon_slowed_for_that_player_alone(world, alice, bob):
    await alice.slash("play")
    slowed = ["a lot of hints" in (await alice.slash("hint")).content for _ in range(20)]
    assert not any(slowed[:8]) and slowed[-1]
    assert "💡" in (await bob.tap(await bob.slash("play"), "Hint")).content
    world.clock.now += 5
    assert "💡" in (await alice.slash("hint")).content


async def test_stopping_tells_whoever_still_waits_for_the_solver(world, monkeypatch):
    monkeypatch.setattr(client, "DRAIN_SECONDS", 0.05)
    sent = []

    async def send(_, message):
        sent.append(message.as_new()["content"])

    monkeypatch.setattr(Reply, "send", send)
    interaction = SimpleNamespace(
        user=SimpleNamespace(id=1),
        message=None,
        created_at=utcnow(),
        locale=discord.Locale.british_english,
    )
    stuck = partial(world.workers.run, time.sleep, 20)
    answer = asyncio.create_task(world.bot.dispatcher._serve(interaction, "button", stuck))
    await asyncio.sleep(0)
    await world.bot.drain()
    assert answer.done() and "Your game hasn't changed" in sent[0]
    world.outcomes.remove("error")
