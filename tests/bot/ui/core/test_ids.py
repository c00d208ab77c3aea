"""Button ids: released ones keep their meaning, and made-up ones get nowhere."""

import random
from datetime import date

import pytest

from bot.play.games.verbs import Verb
from bot.store.ranking.periods import Leaderboard, Period
from bot.ui.core.ids import Action, BadButton, Lobby, Route, Setup, read_id
from engine import deal_code, read_deck
from engine.cards import label
from tests.world import WINS, text

DAY = date(2026, 12, 21)
# These are on messages in people's channels. Add to the list; never change it.
RELEASED = {
    "k1:table:1": Action(Route.TABLE, (True,)),
    "k1:activity": Action(Route.ACTIVITY),
    "k1:chatrace:3:hard:15": Action(Route.CHAT_RACE, (3, "hard", 15)),
    "k1:t:7:12:move:7H 3": Action(Route.TAP, (7, 12, Verb.MOVE, "7H 3")),
    "k1:t:7:12:resign:!1": Action(Route.TAP, (7, 12, Verb.RESIGN, ""), 1),
    "k1:event:4:2": Action(Route.EVENT, (4, 2)),
    "k1:enter:4!7": Action(Route.EVENT_PLAY, (4,), 7),
    "k1:eventpost:4:announcement": Action(Route.EVENT_POST, (4, "announcement")),
    "k1:eventpost:4:ending": Action(Route.EVENT_POST, (4, "ending")),
    "k1:hall:2": Action(Route.HALL, (2,)),
    "k1:play": Action(Route.PLAY),
    "k1:new:3:1:timed:hard:!7": Action(Route.NEW, (3, 1, "timed", "hard", ""), 7),
    "k1:new:1::standard::42": Action(Route.NEW, (1, None, "standard", None, "42")),
    "k1:keep": Action(Route.KEEP),
    "k1:try:7": Action(Route.TRY, (7,)),
    "k1:on:7:22": Action(Route.PLAY_ON, (7, 22)),
    "k1:review:7": Action(Route.REVIEW, (7,)),
    "k1:replay:7": Action(Route.REPLAY, (7,)),
    "k1:daily:1:2026-12-21:1": Action(Route.DAILY, (1, DAY, True)),
    "k1:today:3": Action(Route.TODAY, (3,)),
    "k1:post:1:2026-12-21": Action(Route.POST, (1, DAY)),
    "k1:share:7": Action(Route.SHARE, (7,)),
    "k1:board:free:month:1:2026-12-21:2:99": Action(
        Route.BOARD, (Leaderboard.FREE, Period.MONTH, 1, DAY, 2, 99)
    ),
    "k1:race:1:winnable:15": Action(Route.RACE, (1, "winnable", 15)),
    "k1:lobby:4:join": Action(Route.LOBBY, (4, Lobby.JOIN)),
    "k1:coop:1::0": Action(Route.COOP, (1, None, False)),
    "k1:help:tips": Action(Route.HELP, ("tips",)),
    "k1:set:theme:dark": Action(Route.SETTING, ("theme", "dark")),
    "k1:privacy:export": Action(Route.PRIVACY, ("export",)),
    "k1:step:7:2": Action(Route.REVIEW_STEP, (7, 2)),
    "k1:resume:7": Action(Route.RESUME, (7,)),
    "k1:new:1::standard::!7p": Action(Route.NEW, (1, None, "standard", None, ""), 7, True),
    "k1:setup:tab:roles": Action(Route.SETUP, (Setup.TAB, "roles")),
    "k1:setup:public:": Action(Route.SETUP, (Setup.PUBLIC, "")),
    "k1:log:12": Action(Route.LOG, (12,)),
    "k1:ping:": Action(Route.PING, (None,)),
    "k1:ping:0": Action(Route.PING, (False,)),
    "k1:kept:7": Action(Route.KEEP_GAME, (7,)),
}
ODD = ["", "0", "1", "3", "-1", "9" * 18, "9" * 19, "٣", "²", "1e3", " 1", "x", "!", ":", "\0"]
ODD += ["0001-01-01", "9000-01-01", "9999-12-31", "2026-02-30", "vegas", "random", "all", "KS 9"]


def mutations(count):
    rng = random.Random(11)
    words = [*ODD, *Verb, *Lobby, *Leaderboard, *Route, *Setup]
    for _ in range(count):
        parts = rng.choice(list(RELEASED)).split(":")
        for _ in range(rng.randint(1, 2)):
            parts[rng.randrange(len(parts) > 2 and 2, len(parts))] = rng.choice(words)
        yield ":".join(parts[: rng.choice([99, 99, 99, 3])]) + rng.choice(["", "", "!1", "!x"])


def test_released_ids_keep_their_meaning():
    assert {one: read_id(one) for one in RELEASED} == RELEASED
    assert [action.id for action in RELEASED.values()] == list(RELEASED)
    assert {action.route for action in RELEASED.values()} == set(Route)
    assert " ".join([*Verb, *Lobby]) == (
        "draw next move type finish undo redo restart resign hint check rewind more less show "
        "join leave look coach join leave start board standings"
    )
    assert " ".join(Setup) == "tab clock zone hour channel public champion winner ping language"


def test_the_longest_id_fits():
    code = deal_code(read_deck(WINS[0]["deck"]))
    assert len(Action(Route.NEW, (3, 3, "standard", None, code), 10**18, True).id) <= 100


def test_only_bad_button_comes_out_of_the_parser():
    read = refused = 0
    for candidate in mutations(20_000):
        try:
            action = read_id(candidate)
        except BadButton:
            refused += 1
        else:
            read += 1
            assert read_id(action.id) == action
    assert read > 1000 and refused > 1000


def readable(candidate):
    try:
        return read_id(candidate).route not in (Route.REPLAY, Route.REVIEW, Route.REVIEW_STEP)
    except BadButton:
        return False


async def test_no_readable_id_raises_an_unexpected_error(world, alice):
    carrier = await alice.slash("help")
    await alice.slash("play")
    for candidate in sorted(set(filter(readable, mutations(1500)))):
        world.clock.now += 10
        await alice.send_id(carrier, candidate.replace(":7", ":1"))
        assert world.outcomes[-1] in ("ok", "refused", "slowed"), candidate


@pytest.mark.parametrize("start", ["play", "daily"])
async def test_made_up_ids_neither_move_nor_show_anothers_cards(world, alice, bob, start):
    world.dealer.deck = WINS[0]["deck"]
    await alice.tap(await alice.slash(start), "Draw")
    before = world.sql("SELECT * FROM games")
    carrier = await bob.slash("help")
    ids = [f"k1:t:1:1:{verb}:{'d' * (verb in ('move', 'type'))}!1" for verb in Verb]
    ids += [
        "k1:try:1",
        "k1:on:1:1",
        "k1:review:1",
        "k1:step:1:0",
        "k1:replay:1",
        "k1:share:1",
        "k1:t:2:0:draw:",
    ]
    for made_up in ids:
        answer = await bob.send_id(carrier, made_up)
        assert answer.ephemeral and not answer.attachments and world.outcomes[-1] == "refused"
        assert not any(label(card) in text(answer) for card in range(52))
    assert world.sql("SELECT * FROM games") == before


async def test_made_up_ids_tell_a_player_nothing_about_their_own_hidden_cards(world, alice):
    world.dealer.deck = WINS[0]["deck"]
    board = await alice.slash("play")
    before = world.sql("SELECT * FROM games")
    for card in ("TD", "KS", "AS"):  # face down, last in the stock, soon in the stock
        answer = await alice.send_id(board, f"k1:t:1:0:move:{card} f")
        assert answer.content[-16:] == " is not in view." and answer.ephemeral
    for made_up in ("k1:try:1", "k1:on:1:0", "k1:review:1", "k1:replay:1", "k1:t:1:0:finish:"):
        await alice.send_id(board, made_up)
        assert world.outcomes[-1] == "refused"
    assert world.sql("SELECT * FROM games") == before


async def test_a_button_from_no_release_gets_a_clear_reply(alice):
    answer = await alice.send_id(await alice.slash("help"), "k9:what")
    assert answer.ephemeral and "don't know that button" in answer.content
