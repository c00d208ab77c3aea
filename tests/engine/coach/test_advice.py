import random

import pytest

from engine import BadDeal, Game, Position, Rules, numbered_deck
from engine.choices import look_through, offer_of, offers, stock_offers
from engine.coach import speed
from engine.coach.advice import advise
from engine.coach.sight import sight_of
from engine.finish import can_finish, finishing_line
from engine.moves import DRAW
from tests.engine.tables import ALL_RULES, random_game, table, with_unseen_cards_shuffled

WORK = 3000


def advice_for(position, work=WORK, loops=None):
    return advise(sight_of(position), work, loops)


def followed(game, auto_play=True):
    """Each game and its advice, while the first tap is followed."""
    while (advice := advice_for(game.position)).best:
        yield game, advice
        tap = advice.best.tap
        game = game.tap(tap.moves if tap else finishing_line(game.position), auto_play)
        assert game.taps < 300


def positions(seed):
    """Some from random play, and some from the coach's own."""
    games = random_game(seed)
    coached = [game for game, _ in followed(games[0])]
    return [game.position for game in (*games[::16], *coached[::9])]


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
        for suggestion in filter(None, (advice.best, advice.runner_up)):
            assert suggestion.tap in board if suggestion.tap else can_finish(position)
            named = {*suggestion.reason[1:3], suggestion.reason.kept}
            named |= {card for tap in suggestion.line for card in (tap.move.card, tap.onto)}
            assert not named & position.unseen()
        if advice.runner_up:
            assert advice.runner_up.tap != advice.best.tap
            assert 0 <= advice.runner_up.chance <= advice.best.chance <= 1


def test_it_says_when_it_thought_less():
    sight = sight_of(Position.deal(numbered_deck(1), Rules()))
    assert advise(sight, loops=speed.PLAIN).thought_less
    assert not advise(sight, speed.FULL_WORK).thought_less


def test_a_position_that_no_deal_leads_to_is_refused():
    with pytest.raises(BadDeal, match="52 cards"):
        advice_for(table("KS", waste="QS KH"))
