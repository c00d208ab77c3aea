import random
from functools import cache

import pytest

from engine import Game, Rules
from engine.coach.playing import play_out
from engine.coach.speed import PLAIN
from engine.copies import field as fields
from engine.copies.decisions import decisions_of, line_of
from engine.copies.field import Attempt, Field, could_follow
from engine.copies.reports import compare, find_copies
from tests.engine.copies import players
from tests.engine.copies.players import DECK, as_earlier, beginners_win, other_games

START = Game.start(DECK, Rules(1))


def attempts(*games):
    return [Attempt(n, n, game.log, False, n, n + 0.5) for n, game in enumerate(games)]


def listed(field, earlier=()):
    """`earlier` holds the last player's other games."""
    due = {one.id: [] for one in field} | {field[-1].id: earlier}
    found = find_copies(START.position, field, due, 600)
    return {n: match.source for n, match in found.items() if match}


@cache
def crowd():
    rng = random.Random(1)
    return [play(START, rng) for _ in range(6) for play in players.INDEPENDENT.values()]


@pytest.mark.parametrize("others", [0, 30])
@pytest.mark.parametrize("swaps", [0, 3])
def test_a_copy_is_listed_and_nobody_else(others, swaps):
    source = beginners_win()
    copy = players.copy_of(source, random.Random(2), swaps)
    assert (copy.all_moves() != source.all_moves()) == bool(swaps)
    assert listed(attempts(source, *crowd()[:others], copy)) == {others + 1: 0}


@pytest.mark.parametrize("choose", ["right to left", "home first", "waste first", "first button"])
def test_the_same_game_from_the_same_habit_is_no_copy(choose):
    weights = players.HABITS.get(choose)
    habit = players.by_weights(weights) if weights else players.first_button
    game = players.play(START, random.Random(0), habit)
    field = attempts(game, game)
    likeness = Field(START.position, field).closest(1).likeness
    assert likeness.same == likeness.choices > 20
    assert listed(field) == {}


def test_a_habit_that_it_cannot_make_out_takes_a_crowd_to_clear():
    """A known limit: on this deal, two such players alone look like a copy."""
    habit = players.by_weights(players.HABITS["left to right"])
    game = players.play(START, random.Random(0), habit)
    assert listed(attempts(game, game)) == {1: 0}
    assert listed(attempts(*crowd(), *[game] * 6)) == {}


def test_what_many_do_counts_for_less_unless_they_had_hints():
    game = beginners_win()
    many = attempts(*[game] * 40)
    assert listed(many) == {}
    helped = [one._replace(assisted=True) for one in many[:-1]]
    assert 39 in listed([*helped, many[-1]])


def tappers_win():
    game = players.tapper(START, random.Random(0))
    assert game.position.won
    return game


def test_a_predictable_win_with_swaps_is_listed_but_not_the_same_game_again():
    game = tappers_win()
    copy = players.copy_of(game, random.Random(2), 5)
    assert list(listed(attempts(*crowd(), game, copy))) == [31]


@pytest.mark.parametrize("others", [0, 30])
def test_a_predictable_win_is_listed_only_if_it_is_unlike_its_player(others):
    field = attempts(*crowd()[:others], tappers_win(), tappers_win())
    assert listed(field, as_earlier(other_games(players.tapper))) == {}
    assert list(listed(field, as_earlier(other_games(players.careful)))) == [others + 1]


def test_other_games_clear_a_habit_that_one_game_does_not_show():
    def by_habit(game, rng):
        return players.play(game, rng, players.by_weights(players.HABITS["left to right"]))

    game = by_habit(START, random.Random(0))
    assert listed(attempts(game, game), as_earlier(other_games(by_habit))) == {}


def test_a_new_style_lists_nobody_who_retraces_no_win():
    assert (
        listed(attempts(beginners_win(), tappers_win()), as_earlier(other_games(players.careful)))
        == {}
    )


def test_other_games_that_are_damaged_or_too_short_change_nothing():
    game = other_games(players.careful)[0]
    short, whole = as_earlier([game.up_to(20), game])
    earlier = [short, whole._replace(log="KS f;" + whole.log), whole._replace(deck="x")]
    assert listed(attempts(tappers_win(), tappers_win()), earlier) == {}
    assert listed(attempts(beginners_win(), beginners_win()), earlier) == {1: 0}


def test_a_card_sent_home_before_it_is_safe_is_only_a_swap():
    source = crowd()[13]
    steps = len(line_of(START.position, source.log).steps)
    copy = players.copy_of(source, random.Random(0), 15)
    assert len(line_of(START.position, copy.log).steps) > steps
    assert Field(START.position, attempts(source, copy)).closest(1).retraces


def test_the_coachs_moves_count_only_against_an_assisted_source(monkeypatch):
    game = START.tap(play_out(START.position, 300, PLAIN).moves)
    first, second = attempts(game.up_to(game.moves // 2), game)
    assert listed([first, second]) == {}
    assert listed([first._replace(assisted=True), second]) == {1: 0}
    monkeypatch.setattr(fields, "with_coach", lambda decisions, alone: alone)
    assert listed([first, second]) == {1: 0}


def test_a_line_knows_its_needless_draws_and_whether_it_won():
    game = tappers_win()
    line = line_of(START.position, game.log)
    round_the_stock = line_of(START.position, "d;" * 25 + game.log)
    assert line.won and round_the_stock.steps == line.steps
    assert round_the_stock.detours - line.detours == {(line.steps[0], 25)}
    assert not line_of(START.position, game.up_to(20).log).won


def test_a_loss_takes_more_evidence_unless_it_had_help():
    game = beginners_win()

    def needed(source, assisted):
        first, second = attempts(source, game)
        return Field(START.position, [first._replace(assisted=assisted), second]).closest(1).needed

    assert needed(game.up_to(40), False) > needed(game.up_to(40), True) == needed(game, False)


def test_how_the_moves_were_tapped_changes_nothing():
    game = beginners_win()
    one_by_one = "".join(f"{move};" for move in game.all_moves())
    assert decisions_of(START.position, one_by_one) == decisions_of(START.position, game.log)


def test_a_source_that_stops_half_way_is_enough():
    game = beginners_win()
    assert listed(attempts(game.up_to(game.moves // 2), game)) == {1: 0}


@pytest.mark.parametrize(
    ("source", "counts"),
    [
        ({"began": 1, "last_tap": 2}, True),
        ({"began": 1, "last_tap": 99}, True),
        ({"began": 11, "last_tap": 19}, True),
        ({"began": 11, "last_tap": 21}, False),
        ({"began": 11, "last_tap": 21, "assisted": True}, True),
        ({"began": 21, "last_tap": 22, "assisted": True}, False),
        ({"began": 1, "last_tap": 2, "player": 1}, False),
        ({"began": 1, "last_tap": 2, "player": None}, True),
    ],
)
def test_which_attempts_could_have_been_followed(source, counts):
    mine = Attempt(1, 1, "", False, 10, 20)
    assert could_follow(mine, mine._replace(**{"id": 2, "player": 2, **source})) == counts


def test_a_damaged_or_cut_log_spoils_no_other():
    game = beginners_win()
    field = attempts(game, game, game, START)
    field[1] = field[1]._replace(log="KS f;" + game.log)
    assert listed(field) == {2: 0}
    cut = line_of(START.position, game.log[:101]).steps
    assert cut and cut == line_of(START.position, game.log).steps[: len(cut)]


def test_a_job_stops_when_its_time_is_up():
    assert list(find_copies(START.position, attempts(*crowd()[:3]), {2: [], 1: []}, -1)) == [2]


def test_the_nearest_is_one_that_may_be_shown():
    field = attempts(beginners_win(), *crowd(), beginners_win())
    nearest, usual, copied = compare(START.position, field, field[-1], [], range(1, 32))
    assert copied.source == 0 != nearest.source
    assert nearest.likeness.same / nearest.likeness.choices < 0.9
    assert 0.5 < usual <= 1
    assert compare(START.position, field, field[-1], [], {1, 31}).usual is None
