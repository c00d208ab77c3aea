import pytest

from engine import BadRules, Position, Rules, numbered_deck, parse_move, read_deck
from engine.moves import DRAW
from tests.engine.tables import WINS, moves, table

SCORINGS = ("standard", "timed", "vegas", "relaxed")


@pytest.mark.parametrize(
    ("line", "gains"),
    [
        ("3S 1", (5, 5, 0, 0)),
        ("3S f", (10, 10, 5, 0)),
        ("3S 1, 3S f", (15, 15, 5, 0)),
        ("8S 3", (5, 5, 0, 0)),
        ("AD f", (15, 15, 5, 0)),
        ("2S 5", (-15, -15, -5, 0)),
        ("3H 6", (0, 0, 0, 0)),
    ],
)
def test_what_each_event_scores(line, gains):
    for scoring, gain in zip(SCORINGS, gains, strict=True):
        columns = ("4H", "KC | 8S", "9H", "KD | AD", "3H", "4C")
        position = table(*columns, waste="3S", home="2S", score=200, scoring=scoring)
        assert position.play_all(moves(line)).score == 200 + gain, scoring


@pytest.mark.parametrize(("draw", "costs"), [(1, (100, 100, 0, 0)), (3, (20, 20, 0, 0))])
def test_what_a_recycle_costs(draw, costs):
    for scoring, cost in zip(SCORINGS, costs, strict=True):
        position = table(waste="9C", score=200, draw=draw, passes=3, scoring=scoring)
        assert position.play(DRAW).score == 200 - cost, scoring


def test_the_floor_of_zero_applies_after_each_event():
    position = table(waste="AC", score=30).play(DRAW)
    assert position.score == 0
    assert position.play_all(moves("d, AC f")).score == 10


def test_vegas_buys_in_and_may_stay_below_zero():
    position = Position.deal(numbered_deck(1), Rules.of(scoring="vegas"))
    assert position.score == -52
    assert table("AC", score=-52, scoring="vegas").play(parse_move("AC f")).score == -47


@pytest.mark.parametrize(("scoring", "score"), [("vegas", 208), ("relaxed", 0)])
def test_a_whole_win_in_the_other_scorings(scoring, score):
    win = WINS[0]
    position = Position.deal(read_deck(win["deck"]), Rules.of(win["draw"], 3, scoring))
    for move in map(parse_move, win["moves"]):
        position = position.play(move)._replace(recycles=0)  # the line needs unlimited passes
    assert (position.won, position.score) == (True, score)


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("score", [0, 500])
@pytest.mark.parametrize("cycle", ["2S 1, 2S f", "8S 3, 8S 2"])
def test_no_cycle_of_moves_earns_points(scoring, score, cycle):
    position = table("3H", "KC | 9D 8S", "9H", home="2S", score=score, scoring=scoring)
    once = position.play_all(moves(cycle))
    assert once.columns == position.columns
    assert once.play_all(moves(cycle) * 99).score <= once.score


@pytest.mark.parametrize(("seconds", "bonus"), [(0, 0), (30, 0), (31, 22580), (300, 2333)])
def test_only_timed_games_get_a_time_bonus(seconds, bonus):
    assert [Rules.of(scoring=name).time_bonus(seconds) for name in SCORINGS] == [0, bonus, 0, 0]


def test_passes_default_to_the_scorings_own():
    assert Rules.of().passes is Rules.of(passes=0).passes is None
    assert Rules.of(1, None, "vegas").passes == 1
    assert Rules.of(3, None, " Vegas ").passes == 3
    assert Rules.of(1, 3, "vegas").passes == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"draw": 2}, "draw must be 1 or 3"),
        ({"draw": 7, "scoring": "vegas"}, "draw must be 1 or 3"),
        ({"passes": 4}, "passes must be"),
        ({"passes": -1}, "passes must be"),
        ({"scoring": "golf"}, "standard, timed, vegas, relaxed"),
        ({"scoring": "vegas", "passes": 0}, "Vegas games can't have unlimited"),
    ],
)
def test_options_that_make_no_game_are_refused(options, cause):
    with pytest.raises(BadRules, match=cause):
        Rules.of(**options)
