import sys
from pathlib import Path
from types import SimpleNamespace


def test_the_options_reach_the_demo(klondike, monkeypatch):
    calls = []
    monkeypatch.setitem(
        sys.modules, "bot.demo.room", SimpleNamespace(run=lambda *a: calls.append(a))
    )
    klondike("demo")
    klondike("demo", "--port", "8123", "--no-browser", "--db", "kept.db")
    assert calls == [(0, True, None), (8123, False, Path("kept.db"))]


def test_a_missing_extra_is_one_line(klondike, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    run = klondike("demo")
    assert (run.exit_code, len(run.stderr.splitlines())) == (1, 1)
    assert '".[demo]"' in run.stderr
