"""Button ids: released ones keep their meaning, and made-up ones get nowhere."""

import random
from datetime import date

import pytest

from bot.facts.ranking import Leaderboard, Period
from bot.pages import actions as do
from bot.pages.actions import Lobby
from bot.pages.request import BadButton
from bot.play.games.verbs import Verb
from bot.ui.core import actions as chat
from bot.ui.core.actions import Setting
from bot.ui.core.ids import _ROUTES, id_of, read_id, was_asked_in_private
from engine import deal_code, read_deck
from engine.cards import label
from tests.world import WINS, text

DAY = date(2026, 12, 21)
# These are on messages in people's channels. Add to the list; never change it.
RELEASED = {
    "k1:learn": do.Learn(),
    "k1:skip": do.SkipLesson(),
    "k1:easy": do.EasyGame(),
    "k1:table:1": do.TableLink(True),
    "k1:activity": chat.OpenActivity(),
    "k1:chatrace:3:hard:15": do.OpenChatRace(3, "hard", 15),
    "k1:t:7:12:move:7H 3": do.TapBoard(7, 12, Verb.MOVE, "7H 3"),
    "k1:t:7:12:resign:!1": do.TapBoard(7, 12, Verb.RESIGN, "", consent=1),
    "k1:event:4:2": do.ShowEvent(4, 2),
    "k1:enter:4!7": do.PlayEvent(4, consent=7),
    "k1:eventpost:4:announcement": chat.EventPostButton(4, "announcement"),
    "k1:eventpost:4:ending": chat.EventPostButton(4, "ending"),
    "k1:hall:2": do.HallOfFame(2),
    "k1:progress:7:2026-12-01": do.ShowProgress(7, date(2026, 12, 1)),
    "k1:play": do.Play(),
    "k1:new:3:1:timed:hard:!7": do.NewGame(3, 1, "timed", "hard", "", consent=7),
    "k1:new:1::standard::42": do.NewGame(1, None, "standard", None, "42"),
    "k1:keep": do.KeepGame(),
    "k1:try:7": do.TryDeal(7),
    "k1:on:7:22": do.PlayOn(7, 22),
    "k1:review:7": do.Review(7),
    "k1:replay:7": do.Replay(7),
    "k1:daily:1:2026-12-21:1": do.Daily(1, DAY, True),
    "k1:today:3": do.TodaysDaily(3),
    "k1:post:1:2026-12-21": chat.PlayFromPost(1, DAY),
    "k1:puzzles": do.Puzzles(),
    "k1:puzzle:1": do.NextPuzzle(True),
    "k1:choose:2:1": do.AnswerPuzzle(2, 1),
    "k1:chosen:2": do.ShowPuzzleAnswer(2),
    "k1:playpuzzle:2": do.PlayPuzzle(2),
    "k1:squares:1": do.SharePuzzles(1),
    "k1:share:7": do.Share(7),
    "k1:board:free:month:1:2026-12-21:2:99": do.ShowLeaderboard(
        Leaderboard.FREE, Period.MONTH, 1, DAY, 2, 99
    ),
    "k1:race:1:winnable:15": do.OpenRace(1, "winnable", 15),
    "k1:lobby:4:join": do.InRace(4, Lobby.JOIN),
    "k1:coop:1::0": do.OpenCoop(1, None, False),
    "k1:help:tips": do.Help("tips"),
    "k1:set:theme:dark": do.ChangeSetting("theme", "dark"),
    "k1:privacy:export": do.Privacy("export"),
    "k1:step:7:2": do.ReviewStep(7, 2),
    "k1:resume:7": do.Resume(7),
    "k1:new:1::standard::!7p": do.NewGame(1, None, "standard", None, "", consent=7),
    "k1:setup:tab:roles": chat.Setup(Setting.TAB, "roles"),
    "k1:setup:public:": chat.Setup(Setting.PUBLIC, ""),
    "k1:log:12": chat.ShowLog(12),
    "k1:remove:5:7:1": chat.RemoveResult(5, 7, True),
    "k1:ping:": chat.SetPing(None),
    "k1:ping:0": chat.SetPing(False),
    "k1:kept:7": do.KeepGame(7),
    "k1:challenge:7": do.Challenge(7),
    "k1:games:1:2026-12-21:2:1": do.ChooseWatched(1, DAY, 2, True),
    "k1:watch:3:2026-12-21:99": do.Watch(3, DAY, 99),
    "k1:inside:1": chat.OpenActivity(True),
}
# These are still read, and their actions are now written another way.
SUPERSEDED = {"k1:activity": "k1:inside:0", "k1:keep": "k1:kept:0"}
ODD = ["", "0", "1", "3", "-1", "9" * 18, "9" * 19, "٣", "²", "1e3", " 1", "x", "!", ":", "\0"]
ODD += ["0001-01-01", "9000-01-01", "9999-12-31", "2026-02-30", "vegas", "random", "all", "KS 9"]


def mutations(count):
    rng = random.Random(11)
    words = [*ODD, *Verb, *Lobby, *Leaderboard, *_ROUTES, *Setting]
    for _ in range(count):
        parts = rng.choice(list(RELEASED)).split(":")
        for _ in range(rng.randint(1, 2)):
            parts[rng.randrange(len(parts) > 2 and 2, len(parts))] = rng.choice(words)
        yield ":".join(parts[: rng.choice([99, 99, 99, 3])]) + rng.choice(["", "", "!1", "!x"])


def test_released_ids_keep_their_meaning():
    assert {one: read_id(one) for one in RELEASED} == RELEASED
    assert [*filter(was_asked_in_private, RELEASED)] == ["k1:new:1::standard::!7p"]
    for one, action in RELEASED.items():
        assert id_of(action, was_asked_in_private(one)) == SUPERSEDED.get(one, one)
    assert {one.split(":")[1] for one in RELEASED} == set(_ROUTES)
    assert " ".join([*Verb, *Lobby]) == (
        "draw next move type finish undo redo restart resign hint check rewind more less show "
        "join leave look coach home join leave start board standings"
    )
    assert (
        " ".join(Setting)
        == "tab clock zone hour channel public champion winner ping newroles language"
    )


def test_the_longest_id_fits():
    code = deal_code(read_deck(WINS[0]["deck"]))
    assert len(id_of(do.NewGame(3, 3, "standard", None, code, consent=10**18), True)) <= 100


def test_only_bad_button_comes_out_of_the_parser():
    read = refused = 0
    for candidate in mutations(20_000):
        try:
            action = read_id(candidate)
        except BadButton:
            refused += 1
        else:
            read += 1
            assert read_id(id_of(action)) == action
    assert read > 1000 and refused > 1000


def readable(candidate):
    try:
        return not isinstance(read_id(candidate), do.Replay | do.Review | do.ReviewStep)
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
        "k1:challenge:1",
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
    for made_up in ("try:1", "challenge:1", "on:1:0", "review:1", "replay:1", "t:1:0:finish:"):
        await alice.send_id(board, f"k1:{made_up}")
        assert world.outcomes[-1] == "refused"
    assert world.sql("SELECT * FROM games") == before


async def test_a_button_from_no_release_gets_a_clear_reply(alice):
    answer = await alice.send_id(await alice.slash("help"), "k9:what")
    assert answer.ephemeral and "That button no longer works" in answer.content
