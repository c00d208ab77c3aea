"""The seams between the rules and any screen."""

import ast
import asyncio
import pickle
from pathlib import Path

import pytest

import bot.play
from bot.facts.games import Kind
from bot.play.accounts.players import Caller
from bot.play.changes import GameChanged
from bot.play.games import taps
from bot.play.games.boards import Answer
from bot.play.games.news import Notice
from bot.play.games.verbs import Tap, Verb
from bot.play.services import Services
from bot.store.errors import StaleWrite
from engine import Rules
from tests.world import STUCK, WINS

WHO = Caller(1, "alice", "alice", confirmed=True)


@pytest.mark.parametrize("verb", [Verb.DRAW, Verb.RESIGN])
async def test_a_write_from_an_outdated_copy_fails_and_the_next_tap_reloads(world, verb):
    await world.services.starts.new(WHO, Rules(), deal=STUCK)
    world.sql("UPDATE games SET version = 1, log = 'd,d;'")
    with pytest.raises(StaleWrite):
        await world.services.taps.tap(WHO, Tap(1, 0, verb))
    assert world.sql("SELECT log, outcome FROM games") == [("d,d;", None)]
    assert (await world.services.taps.tap(WHO, Tap(1, 1, Verb.DRAW))).game.moves == 3


async def test_a_change_is_announced_after_its_commit_and_a_failed_one_never(world):
    heard = []
    services = world.services
    services.changes.subscribe(lambda change: heard.append((change, world.sql(stored))))
    stored = "SELECT version, outcome FROM games"
    await services.starts.new(WHO, Rules(), deal=STUCK)
    await services.taps.tap(WHO, Tap(1, 0, Verb.DRAW))
    await services.taps.tap(WHO, Tap(1, 1, Verb.MORE))
    world.sql("UPDATE games SET version = 5")
    with pytest.raises(StaleWrite):
        await services.taps.tap(WHO, Tap(1, 1, Verb.DRAW))
    await services.taps.tap(WHO, Tap(1, 5, Verb.RESIGN))
    assert heard == [
        (GameChanged(1, Kind.FREE, 1, None, *state), [state])
        for state in ((0, None), (1, None), (5, "resigned"))
    ]


async def test_a_failing_listener_does_not_fail_the_tap(world, caplog):
    world.services.changes.subscribe(lambda _: 1 / 0)
    assert (await world.services.starts.new(WHO, Rules())).game.id == 1
    assert "A listener failed" in caplog.text


@pytest.mark.parametrize("draw", [1, 3])
async def test_a_board_is_the_same_whatever_the_unseen_cards_are(world, draw):
    cards = WINS[0]["deck"].split()
    unseen = [n for n in range(52) if n not in (0, 2, 5, 9, 14, 20, 27, 28, 29, 30)]
    swapped = [cards[unseen[-1 - unseen.index(n)]] if n in unseen else cards[n] for n in range(52)]
    boards = []
    for deck in (cards, swapped):
        world.dealer.deck = " ".join(deck)
        dealt = await world.services.starts.new(WHO, Rules(draw))
        drawn = await world.services.taps.tap(WHO, Tap(1, 0, Verb.DRAW))
        boards.append(pickle.loads(pickle.dumps([dealt, drawn])))
        world.sql("DELETE FROM games")
        world.sql("DELETE FROM sqlite_sequence")
        world.services.games.forget()
    assert boards[0] == boards[1]


async def test_every_kind_has_a_policy_of_its_own(world):
    policies = world.services.games._policies
    assert set(policies) == set(Kind) and len(set(map(type, policies.values()))) == len(Kind)


def test_play_holds_no_sentence_and_nothing_untyped():
    found = []
    for path in Path(bot.play.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for_hosts = set()  # docstrings, logs and assertions
        for node in ast.walk(tree):
            logs = isinstance(node, ast.Call) and ast.unparse(node.func).startswith("log.")
            text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if logs or text or isinstance(node, ast.Assert):
                for_hosts.update(ast.walk(node))
        for node in set(ast.walk(tree)) - for_hosts:
            if isinstance(node, ast.Name) and node.id == "Any":
                found.append(f"{path.name}: Any")
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                words = node.value.split()
                if "**" in node.value or (len(words) > 1 and words[0].istitle()):
                    found.append(f"{path.name}: {node.value}")
    assert found == []


async def test_asking_to_play_twice_at_once_shows_one_game_and_asks_nothing(world):
    in_play = world.services.in_play
    boards = await asyncio.gather(in_play.show(WHO), in_play.show(WHO))
    assert [board.game.id for board in boards] == [1, 1]


@pytest.mark.parametrize("verb", [Verb.DRAW, Verb.RESIGN])
@pytest.mark.parametrize("meanwhile", ["hint", "wait"])
async def test_a_second_writer_cannot_undo_a_change_that_moved_no_card(world, meanwhile, verb):
    ours = world.services
    theirs = Services(world.db, world.workers, world.clock, world.dealer)
    await ours.starts.new(WHO, Rules(), deal=STUCK)
    if meanwhile == "hint":
        await theirs.taps.tap(WHO, Tap(1, 0, Verb.HINT))
    else:
        await theirs.dailies.open(WHO, 1, theirs.today)
    before = world.sql("SELECT * FROM games")
    with pytest.raises(StaleWrite):
        await ours.taps.tap(WHO, Tap(1, 0, verb))
    assert world.sql("SELECT * FROM games") == before
    drawn = (await ours.taps.tap(WHO, Tap(1, 0, Verb.DRAW))).game
    assert (drawn.moves, drawn.assisted) == (1, meanwhile == "hint"), "the old buttons still work"


@pytest.mark.parametrize("verb", [Verb.HINT, Verb.REWIND])
async def test_advice_is_dropped_if_a_move_was_made_while_the_solver_ran(world, monkeypatch, verb):
    services = world.services
    await services.starts.new(WHO, Rules(), deal=STUCK)

    async def overtaken(*asked, real=taps.consult):
        await services.taps.tap(WHO, Tap(1, 0, Verb.DRAW))
        return await real(*asked)

    monkeypatch.setattr(taps, "consult", overtaken)
    board = await services.taps.tap(WHO, Tap(1, 0, verb))
    assert board.answer == Answer((Notice.OUTDATED,))
    assert world.sql("SELECT moves, assisted FROM games") == [(1, 0)]


async def test_an_ended_daily_stays_private_until_its_day_is_over(world, alice):
    world.dealer.deck = STUCK
    await alice.tap(await alice.slash("daily"), "Draw")
    await alice.resign()
    again = await alice.slash("daily")
    assert "resigned" in again.content and again.ephemeral
    assert (await world.services.boards.show(1)).private
    world.clock.now += 2 * 86400
    assert not (await world.services.boards.show(1)).private
