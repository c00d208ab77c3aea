import random
from itertools import pairwise

import pytest

from engine import BadDeal, Game, Position, Rules, numbered_deck
from engine.choices import look_through, offer_of, offers, stock_offers
from engine.coach import speed
from engine.coach.playing import play_out
from engine.coach.reasons import Aim
from engine.coach.sight import sight_of
from engine.finish import can_finish, finishing_line
from engine.moves import DRAW, HOME
from tests.engine.coach.samples import WORK, advice_for, followed, positions
from tests.engine.tables import ALL_RULES, moves, random_game, table, with_unseen_cards_shuffled


@pytest.mark.parametrize("seed", range(16))
def test_swapping_unseen_cards_never_changes_the_advice(seed):
    rng, swapped = random.Random(seed), 0
    for position in positions(seed):
        other = with_unseen_cards_shuffled(position, rng)
        swapped += other != position
        assert sight_of(other) == sight_of(position)
        assert advice_for(other, 20_000) == advice_for(position, 20_000)
    assert swapped >= 5


@pytest.mark.parametrize("seed", range(8))
def test_compiled_and_plain_give_the_same_advice(seed):
    if speed.load() is speed.PLAIN:
        pytest.skip("needs the compiled coach")
    for position in positions(seed)[::3]:
        assert advice_for(position, 8000, speed.PLAIN) == advice_for(position, 8000, speed.load())


@pytest.mark.parametrize("auto_play", [True, False])
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_every_advised_tap_is_on_the_board_and_following_them_ends(rules, auto_play):
    for game, advice in followed(Game.start(numbered_deck(3), rules), auto_play):
        position = game.position
        board = [*offers(position), *stock_offers(position), look_through(position)]
        board += [offer_of(position, DRAW)] if position.can_draw else []
        (tap, reason), runner_up = advice.best, advice.runner_up
        assert tap in board if tap else can_finish(position)
        assert runner_up is None or (runner_up in board and runner_up != tap)
        named = {reason.card, reason.goal, advice.drawback and advice.drawback.card}
        assert not named & position.unseen() and 0 <= advice.chance <= 1


def test_a_position_that_no_deal_leads_to_is_refused():
    with pytest.raises(BadDeal, match="52 cards"):
        advice_for(table("KS", waste="QS KH"))


@pytest.mark.parametrize("seed", [8, *range(20, 27)])
def test_a_card_taken_back_is_never_sent_straight_home_again(seed):
    played = [(game, a.best.tap) for game, a in followed(random_game(seed, 0)[0]) if a.best.tap]
    for (game, tap), (_, following) in pairwise(played):
        taken_back = tap.move != DRAW and game.position.source(tap.move.card) == HOME
        assert not (taken_back and following.move == (tap.move.card, HOME))


@pytest.mark.parametrize("draw", [1, 3])
def test_it_looks_through_the_stock_first_while_that_is_free(draw):
    for number in range(1, 15):
        position = Position.deal(numbered_deck(number), Rules(draw))
        assert advice_for(position).best.tap == look_through(position)


def test_it_draws_on_rather_than_pay_for_a_look():
    position = Position.deal(numbered_deck(1), Rules())._replace(score=150)
    assert advice_for(position).best.tap == offer_of(position, DRAW)


def test_a_limited_pass_is_not_spent_on_a_look():
    for game, advice in followed(Game.start(numbered_deck(1), Rules(1, 3))):
        assert advice.best.tap is None or advice.best.tap != look_through(game.position)


def test_between_equal_choices_it_takes_the_one_that_needs_no_recycle():
    position = table(
        *("KC | 7H", "KD | 7S", "KH QC JD TC 9D", "KS QD JC TD 9C", "QH", "QS", "JH"),
        waste="8C JS",
        stock="8D TH TS 9H 9S 8H 8S 7C 7D 6C 6D 6H 6S 5C 5D 5H 5S",
        home="4C 4D 4H 4S",
        recycles=1,
        score=300,
    )
    played = play_out(position, WORK)
    assert played.won and position.play_all(played.moves).recycles == 1


def test_it_takes_the_5_points_for_a_column_on_the_way_home():
    position = table("KC", "KD", "KH", "KS", waste="QD QS QH", home="QC JD JH JS", recycles=1)
    assert position.play_all(finishing_line(position)).score == 70
    assert play_out(position, WORK).score == 80


@pytest.mark.parametrize("auto_play", [True, False])
def test_it_takes_two_cards_back_where_nothing_else_turns_one_up(auto_play):
    # The 5 of spades needs a red 6, and each of those lies under its 7.
    runs = "KD QS JD TS 9D 8S", "KS QH JS TH 9S", "KH", "QD", "JH", "7S"
    position = table("4S 6S 8D 8H 9H TD | 5S", *runs, home="KC 7D 7H 3S", recycles=1)
    taps = [advice.best.tap for _, advice in followed(Game(b"", position), auto_play)]
    assert [tap.cost for tap in taps[:2]] == [-15, -15] and position.turns_up(taps[2].move)


def test_a_won_game_gets_no_advice():
    assert advice_for(table(home="KC KD KH KS")).best is None


def test_a_lost_vegas_game_is_played_on_for_its_points():
    # The 5 of spades can go nowhere, and the 4 lies beneath it.
    position = table(
        *("4S | 5S", "6S", "7S", "8S", "9S", "TS", "KH"),
        waste="JS QS KS",
        home="KC KD QH 3S",
        scoring="vegas",
    )
    advice = advice_for(position)
    assert advice.best.tap.move == moves("KH f")[0] and advice.chance < 0.01


@pytest.mark.parametrize("rules", ALL_RULES[::2], ids=str)
def test_there_is_a_runner_up_whenever_another_tap_shows_a_card(rules):
    aims = set()
    for number in range(1, 5):
        for game, advice in followed(Game.start(numbered_deck(number), rules), auto_play=False):
            position = game.position
            others = {tap.move for tap in offers(position) if position.turns_up(tap.move)}
            others |= {DRAW} if sight_of(position).undrawn else set()
            if advice.best.tap is None or others - {advice.best.tap.move}:
                assert advice.runner_up
                aims.add(advice.best.reason.aim)
    assert Aim.NOT_NEEDED in aims
