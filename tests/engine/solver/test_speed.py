import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.solver import speed

ROOT = Path(__file__).parents[3]
SOLVE = """
import sys
from engine import Position, Rules, numbered_deck
from engine.solver import solve
print(solve(Position.deal(numbered_deck(2), Rules())).verdict, bool(sys.modules.get("numba")))
"""


def python(code, **settings):
    environment = os.environ | {"KLONDIKE_FAST": "1"} | settings
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, check=True
    )


def test_what_the_bot_itself_runs_loads_neither_numba_nor_numpy():
    code = """
import sys
import bot.cli.solve, bot.workers.pool
import engine.solver.dealing, engine.hints, engine.solver.review
from engine.finish import finishing_line
from engine.stuck import is_stuck
from tests.engine.tables import table
position = table("KS", waste="QS KH", home="KC KD QH JS", draw=3)
print(len(finishing_line(position)), is_stuck(position), {"numba", "numpy"} & set(sys.modules))
"""
    assert python(code).stdout == "3 False set()\n"


def test_the_switch_forces_the_plain_search():
    assert python(SOLVE, KLONDIKE_FAST="0").stdout == "win False\n"


def test_without_numba_the_search_is_plain_and_says_nothing():
    run = python("import sys; sys.modules['numba'] = None" + SOLVE)
    assert (run.stdout, run.stderr) == ("win False\n", "")


def test_a_broken_numba_is_reported_and_the_search_is_plain(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('needs another NumPy')")
    run = python(SOLVE, PYTHONPATH=str(tmp_path))
    assert run.stdout == "win False\n"
    assert "plain search is used" in run.stderr and "needs another NumPy" in run.stderr


def test_searches_are_plain_while_another_thread_compiles():
    with speed._loading:
        assert speed.fastest() is speed.PLAIN


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_the_spare_cache_folder_must_be_private(tmp_path, monkeypatch):
    monkeypatch.setattr(speed.tempfile, "gettempdir", lambda: str(tmp_path))
    usual, spare = speed._cache_folders("")
    assert (usual, Path(spare).parent) == ("", tmp_path)
    Path(spare).chmod(0o777)
    assert list(speed._cache_folders("")) == [""]


def add_one(number):
    return number + 1


@pytest.mark.parametrize("kind", ["nbi", "nbc"])  # the index, and the code
@pytest.mark.parametrize(
    "damage",
    [lambda good: b"", lambda good: good[: len(good) // 2], lambda good: bytes(len(good))],
    ids=["emptied", "cut short", "zeroed"],
)
def test_a_damaged_cache_is_compiled_again_and_then_serves(tmp_path, monkeypatch, kind, damage):
    numba = pytest.importorskip("numba")
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    speed.compiled(add_one, "(int64,)")
    (file,) = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(damage(file.read_bytes()))
    again, later = (speed.compiled(add_one, "(int64,)") for _ in range(2))
    assert (again(1), later(2)) == (2, 3)
    assert (len(again.stats.cache_hits), len(later.stats.cache_hits)) == (0, 1)
