import pytest

from engine.coach import speed
from engine.solver import speed as solver_speed
from tests.engine.solver.test_speed import python


def test_importing_the_coach_loads_neither_numba_nor_numpy():
    code = """
import sys, bot.words.coach, engine.coach.playing
print({"numba", "numpy"} & set(sys.modules))
"""
    assert python(code).stdout == "set()\n"


def test_the_coach_is_plain_while_it_or_the_solver_compiles():
    for lock in (speed._loading, solver_speed._loading):
        with lock:
            assert speed.is_loading() and speed.fastest() is speed.PLAIN


def test_a_failed_compilation_is_reported_and_the_coach_is_plain(monkeypatch, caplog):
    pytest.importorskip("numba")
    monkeypatch.setattr(solver_speed, "compiled", lambda *_: 1 / 0)
    assert speed._compiled.__wrapped__(solver_speed.PLAIN) is speed.PLAIN
    assert "plain coach is used" in caplog.text
