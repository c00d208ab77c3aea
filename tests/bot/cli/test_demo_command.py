import sys
from pathlib import Path
from types import SimpleNamespace

from bot.cli.run import serve


def test_the_options_reach_the_demo(klondike, monkeypatch):
    calls = []
    running = SimpleNamespace(run=lambda *arguments: calls.append(arguments))
    monkeypatch.setitem(sys.modules, "bot.demo.running", running)
    klondike("demo")
    klondike("demo", "--port", "8123", "--no-browser", "--db", "kept.db")
    assert calls == [(serve, 0, True, None), (serve, 8123, False, Path("kept.db"))]


def test_a_missing_extra_is_one_line(klondike, monkeypatch):
    monkeypatch.setitem(sys.modules, "regex", None)
    run = klondike("demo")
    assert (run.exit_code, len(run.stderr.splitlines())) == (1, 1)
    assert f"{sys.executable} -m pip install regex" in run.stderr
