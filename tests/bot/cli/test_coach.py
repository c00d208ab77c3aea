import json

from engine import Position, Rules, numbered_deck, parse_move
from engine.moves import DRAW
from tests.bot.cli.printed import results


def lines(*games):
    return "".join(json.dumps(game) + "\n" for game in games)


def test_each_game_is_played_on_from_its_moves_under_its_rules(klondike):
    games = {"deck": "2", "draw": 1}, {"deck": "2", "draw": 3, "scoring": "vegas", "moves": ["d"]}
    starts = (
        Position.deal(numbered_deck(2), Rules()),
        Position.deal(numbered_deck(2), Rules.of(3, None, "vegas")).play(DRAW),
    )
    run = klondike("coach", stdin=lines(*games))
    assert run.exit_code == 0
    for start, result in zip(starts, results(run), strict=True):
        assert list(result) == ["moves", "won", "score", "ms"] and result["ms"] > 0
        end = start.play_all(map(parse_move, result["moves"]))
        assert result["moves"] and (end.won, end.score) == (result["won"], result["score"])


def test_a_refused_move_and_a_bad_line_get_errors_and_no_play(klondike):
    run = klondike("coach", stdin=lines({"deck": "2", "draw": 1, "moves": ["KS f"]}, {"draw": 1}))
    refused, bad = results(run)
    assert (refused["moves"], refused["score"], bad["moves"], bad["score"]) == ([], 0, [], None)
    assert "K♠" in refused["error"] and '"deck" is missing' in bad["error"]
    assert run.exit_code == 1 and "Line 2" in run.stderr


def test_the_plain_coach_says_that_it_thinks_less(klondike):
    run = klondike("coach", stdin="", KLONDIKE_FAST="0")
    assert (run.exit_code, run.stdout) == (0, "") and "plays less well" in run.stderr
