import random
import re
import statistics
from itertools import pairwise

import pytest

from bot.words.coach import hint_text, reason_text
from engine import Game, Rules, hints
from engine.cards import label
from engine.choices import offered_moves
from engine.coach import speed
from engine.coach.advice import advise as coach_advice
from engine.coach.sight import sight_of
from engine.hints import advise, visible_hints
from engine.moves import DRAW
from engine.rules import Difficulty
from engine.solver import Verdict, solve
from engine.solver.dealing import fresh_deal
from tests.engine.solver.samples import (
    DEALS,
    MODES,
    NEEDS_A_TAKE_BACK,
    careless_game,
    follow_hints,
    mode_name,
    tapped,
)
from tests.engine.tables import moves, table, with_unseen_cards_shuffled


def dealt(rules, seed):
    deck, plan = fresh_deal(rules, Difficulty.WINNABLE, seed)
    return Game.start(deck, rules), plan


def end_of_hints(game, plan, auto_play=True):
    return list(follow_hints(game, plan, auto_play))[-1][0]


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    loops = speed.load()._replace(work=3000)
    monkeypatch.setattr(speed, "fastest", lambda: loops)


@pytest.mark.parametrize("auto_play", [True, False])
@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_following_hints_wins_and_names_no_unseen_card(rules, auto_play):
    for game, advice in follow_hints(*dealt(rules, 10 + auto_play), auto_play):
        assert advice.verdict is Verdict.WIN
        unseen = set(map(label, game.position.unseen()))
        for hint in advice.hints:
            assert not unseen & set(re.findall(r"\w+[♣♦♥♠]", hint_text(hint)))
    assert game.position.won


@pytest.mark.parametrize("draw", [1, 3])
def test_hinted_wins_take_few_taps(draw):
    games = [end_of_hints(*dealt(Rules(draw), seed)) for seed in range(15)]
    assert all(game.position.won for game in games)
    assert statistics.median(game.taps for game in games) <= 52


@pytest.mark.parametrize("rules", [Rules(1), Rules(3)], ids=mode_name)
def test_hints_look_through_first_and_then_spend_no_tap_on_drawing(rules):
    buttons = [advice.hints[0].button for _, advice in list(follow_hints(*dealt(rules, 3)))[:-1]]
    assert buttons[0] == "look" and set(buttons[1:]) == {"move", "stock", "finish"}


@pytest.mark.parametrize(
    "options",
    [{"score": 5}, {"passes": 3}, {"draw": 3, "waste": "9D", "scoring": "relaxed"}],
    ids=["points", "a pass", "cards in reach"],
)
def test_look_through_is_not_hinted_where_it_costs_anything(options):
    assert [hint.button for hint in visible_hints(table(stock="2C 3C 4C", **options))] == ["next"]


@pytest.mark.parametrize("auto_play", [True, False])
def test_hints_get_past_a_take_back(auto_play):
    played = list(follow_hints(Game.start(NEEDS_A_TAKE_BACK, Rules()), "", auto_play))
    assert played[-1][0].position.won
    assert any(
        after.position.home < game.position.home for (game, _), (after, _) in pairwise(played)
    )


@pytest.mark.parametrize("draw", [1, 3])
def test_a_hint_is_the_coachs_move_and_reason_unless_that_loses_and_then_it_says_so(draw):
    differed = 0
    for seed in range(8):
        for game, advice in list(follow_hints(*dealt(Rules(draw), seed)))[:-1]:
            hint, best = advice.hints[0], coach_advice(sight_of(game.position)).best
            differs = best is None or hint != hints.hint_of(best)
            assert hint.peeked == (differs and bool(game.position.unseen()))
            assert ("hidden cards" in hint_text(hint)) == hint.peeked
            differed += hint.peeked
            if hint.peeked and best and not _only_reversible(game.position, best.tap, game):
                assert solve(game.tap(best.tap.moves).position).verdict is Verdict.LOSS
    assert differed


def _only_reversible(position, tap, game):
    """Whether a tap only hops a run, takes a card back, or sends home one that was taken back."""
    end = position.play_all(tap.moves)
    same_cards = (end.hidden, len(end.stock + end.waste)) == (
        position.hidden,
        len(position.stock + position.waste),
    )
    return same_cards and end.home <= max(earlier.home for earlier in game.positions())


@pytest.mark.parametrize("seed", range(4))
def test_hints_recover_from_the_players_own_moves(seed):
    rng = random.Random(seed)
    game, plan = dealt(Rules(1), seed)
    for _ in range(12):
        advice = advise(game, plan, True)
        plan = advice.plan
        if advice.verdict is not Verdict.WIN:
            game = game.undo()
        else:
            game = tapped(game, advice.hints[0])
            game = game.tap([rng.choice([*offered_moves(game.position), DRAW])])
    while advise(game, plan, True).verdict is not Verdict.WIN:
        game = game.undo()
    assert end_of_hints(game, plan).position.won


@pytest.mark.parametrize("plan", ["?", "1:", ":+", "9" * 5000 + ":a", "0:" + "-a+a" * 400, "♥:é"])
def test_an_unreadable_plan_is_ignored(plan):
    game, _ = dealt(Rules(), 1)
    assert advise(game, plan, True) == advise(game, "", True)


def test_another_deals_plan_is_ignored():
    game, _ = dealt(Rules(), 1)
    assert advise(game, dealt(Rules(), 2)[1], True) == advise(game, "", True)


def test_a_plan_is_short_text():
    assert re.fullmatch(r"[ -~]{1,250}", advise(*dealt(Rules(), 1), True).plan)


def test_every_alternative_keeps_the_win_and_losing_ones_are_left_out():
    offered = left_out = 0
    for game, advice in list(follow_hints(*dealt(Rules(3, 3), 2)))[:40]:
        every = advise(game, advice.plan, True, alternatives=True).hints
        assert every[0] == advice.hints[0] and len(set(every)) == len(every)
        for hint in every[1:]:
            assert solve(tapped(game, hint).position).verdict is Verdict.WIN
            assert hint.peeked == bool(game.position.unseen())
        offered += len(every) - 1
        left_out += len({h[:2] for h in visible_hints(game.position)} - {h[:2] for h in every})
    assert offered > 3 and left_out > 1


def test_out_of_time_the_hints_are_the_visible_ones(monkeypatch):
    monkeypatch.setattr(hints, "_SECONDS", 0)
    game, _ = dealt(Rules(), 1)
    advice = advise(game, "", True)
    assert advice.hints and advice == (tuple(visible_hints(game.position)), "unknown", "")


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_hints_without_a_known_win_come_to_an_end(rules, monkeypatch):
    monkeypatch.setattr(hints, "_SECONDS", 0)
    for seed in range(6):
        game = careless_game(rules, seed, seed * 5)
        played = [game.position for game, _ in follow_hints(game, "", seed % 2 == 0)]
        assert len(set(played)) == len(played) < 200


def test_a_lost_deal_says_so_until_nothing_helps():
    lost = (Game.start(deck, Rules(3)) for deck, truth in DEALS if truth[3] == "loss")
    game = next(game for game in lost if solve(game.position, nodes=300).verdict == "loss")
    played = list(follow_hints(game, ""))
    assert {advice.verdict for _, advice in played} == {Verdict.LOSS}
    assert len(played) > 1 and played[-1][1].hints == ()


@pytest.mark.parametrize("rules", MODES, ids=mode_name)
def test_visible_hints_do_not_depend_on_unseen_cards(rules):
    for seed in range(20):
        position = careless_game(rules, seed, seed * 2).position
        shuffled = with_unseen_cards_shuffled(position, random.Random(seed))
        assert visible_hints(shuffled) == visible_hints(position)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (
            table("2C | 7H", "8S"),
            "7H 2",
            "Turns up a card in the column with the most face-down cards.",
        ),
        (table("AS"), "AS f", "Sends home a card that you no longer need in the columns."),
        (table("6S", home="5S"), "6S f", "Gets one more card home."),
        (table("8S", waste="7H"), "7H 1", "Brings a stock card into play."),
        (table("8S 7H", "8C", home="7S"), "7H 2", "Lets 8♠ go home."),
    ],
)
def test_reasons(position, move, reason):
    hint = visible_hints(position)[0]
    assert (hint.button, *hint.offer.moves, reason_text(hint.reason)) == (
        "move",
        *moves(move),
        reason,
    )
