import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Position, Rules, deck_text, parse_move, read_deck
from tests.bot.cli.printed import results
from tests.engine.solver.samples import DEALS
from tests.engine.tables import WINS

ROOT = Path(__file__).parents[3]
WIN = WINS[0]


def line(**keys):
    return json.dumps({"deck": WIN["deck"], "draw": 1} | keys) + "\n"


def test_each_game_gets_its_verdict_and_a_win_its_line(klondike):
    games = [(deck, truth[1]) for deck, truth in DEALS[20:26]]
    run = klondike("solve", stdin="".join(line(deck=deck_text(deck)) for deck, _ in games))
    assert (run.exit_code, run.stderr) == (0, "")
    assert {verdict for _, verdict in games} == {"win", "loss"}
    for (deck, verdict), result in zip(games, results(run), strict=True):
        assert list(result) == ["verdict", "moves", "ms"] and result["ms"] > 0
        end = Position.deal(deck, Rules()).play_all(map(parse_move, result["moves"]))
        assert (result["verdict"], end.won) == (verdict, verdict == "win")


@pytest.mark.parametrize("made", [40, len(WIN["moves"])])
def test_the_line_goes_on_from_the_moves_given(klondike, tmp_path, made):
    (tmp_path / "games.jsonl").write_text(line(moves=WIN["moves"][:made]))
    (result,) = results(klondike("solve", "games.jsonl"))
    moves = map(parse_move, WIN["moves"][:made] + result["moves"])
    assert result["verdict"] == "win"
    assert Position.deal(read_deck(WIN["deck"]), Rules()).play_all(moves).won


def test_the_pass_limit_counts(klondike):
    games = line(moves=["d"] * 24, scoring="vegas") + line(moves=["d"] * 24)
    assert [r["verdict"] for r in results(klondike("solve", stdin=games))] == ["loss", "win"]


def test_out_of_time_is_unknown(klondike):
    (result,) = results(klondike("solve", "--seconds", "1e-9", stdin=line()))
    assert (result["verdict"], result["moves"]) == ("unknown", [])


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_bad_seconds_are_refused(klondike, seconds):
    run = klondike("solve", f"--seconds={seconds}", stdin=line())
    assert (run.exit_code, run.stdout) == (2, "") and "--seconds" in run.stderr


def test_a_refused_move_gets_no_verdict(klondike):
    run = klondike("solve", stdin=line(moves=["d", "KS f"]))
    (result,) = results(run)
    assert (run.exit_code, result["verdict"]) == (0, "unknown")
    assert result["error"].startswith("Move 2")


def test_a_bad_line_stops_no_other_and_fails_the_run(klondike):
    run = klondike("solve", stdin="not json\n" + line())
    assert [result["verdict"] for result in results(run)] == ["unknown", "win"]
    assert run.exit_code == 1 and "Line 1" in run.stderr and "Line 1" in results(run)[0]["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_apart_from_the_results(tmp_path):
    import termios

    (tmp_path / "games.jsonl").write_text(line() * 2)
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    run = subprocess.run(
        [sys.executable, "-c", "from bot.cli import main; main()", "solve", "games.jsonl"],
        cwd=tmp_path,
        env=os.environ | {"KLONDIKE_FAST": "0", "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=terminal,
        check=True,
    )
    shown = os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert b"2/2" in shown and b"verdict" not in shown
    assert [result["verdict"] for result in results(run)] == ["win", "win"]
