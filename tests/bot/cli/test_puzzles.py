import json
import os
import subprocess
import sys
from itertools import count, cycle
from pathlib import Path

import pytest

from engine.puzzles.finding import find_puzzle
from engine.puzzles.puzzle import Level
from tests.bot.cli.printed import results
from tests.engine.puzzles.test_finding import SEEDS
from tests.stacked_puzzles import PUZZLES

ROOT = Path(__file__).parents[3]
# The command with ready-made puzzles, for tests that need a process of its own.
STACKED = f"""
from unittest import mock
from bot.cli import main
from engine.puzzles.puzzle import Puzzle
puzzle = Puzzle.from_text({PUZZLES[0].text()!r})
with mock.patch("bot.cli.puzzles.find_puzzle", return_value=puzzle):
    main()
"""


def test_a_new_puzzle_replays_with_each_of_its_choices(klondike, monkeypatch):
    seeds = count(SEEDS[Level.EASY])
    monkeypatch.setattr(
        "bot.cli.puzzles.find_puzzle", lambda level, avoid: find_puzzle(level, avoid, next(seeds))
    )
    run = klondike("puzzles", 1)
    [puzzle] = results(run)
    assert (run.exit_code, run.stderr) == (0, "")
    assert list(puzzle) == ["deck", "draw", "moves", "choices", "answer"]
    assert puzzle["answer"] in range(len(puzzle["choices"]))
    games = [puzzle | {"moves": puzzle["moves"] + choice} for choice in puzzle["choices"]]
    replayed = results(klondike("replay", stdin="\n".join(map(json.dumps, games))))
    assert [game["error"] for game in replayed] in ([None] * 3, [None] * 4)


def test_levels_take_turns_and_ideas_vary(klondike, monkeypatch):
    asked, given = [], cycle([one for puzzle in PUZZLES for one in (None, puzzle)])

    def find(level, avoid):
        asked.append((level, list(avoid)))
        return next(given)

    monkeypatch.setattr("bot.cli.puzzles.find_puzzle", find)
    assert results(klondike("puzzles", 4)) == [puzzle.fields() for puzzle in PUZZLES[:4]]
    a, b, c = (puzzle.idea for puzzle in PUZZLES[:3])
    assert asked[::2] == [("easy", []), ("medium", [a]), ("hard", [a, b]), ("easy", [b, c])]
    assert asked[::2] == asked[1::2]


@pytest.mark.parametrize("typed", ["-1", "1.5", "three", "", "9" * 30])
def test_a_bad_count_is_a_usage_error(klondike, typed):
    run = klondike("puzzles", typed)
    assert (run.exit_code, run.stdout) == (2, "") and "how many puzzles" in run.stderr


def test_no_puzzles_is_no_output(klondike):
    run = klondike("puzzles", 0)
    assert (run.exit_code, run.output) == (0, "")


def started(total, stderr):
    command = [sys.executable, "-c", STACKED, "puzzles", str(total)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=stderr)


def test_a_closed_pipe_is_quiet():
    with started(100_000, subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline()) == PUZZLES[0].fields()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_apart_from_the_puzzles():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    printed, _ = started(2, terminal).communicate()
    shown = os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert b"2/2" in shown and b"deck" not in shown
    assert list(map(json.loads, printed.splitlines())) == [PUZZLES[0].fields()] * 2
