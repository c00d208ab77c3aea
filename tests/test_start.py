import shutil

import pytest

import start


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """What pip is asked for, in a checkout of its own. Here numba never installs."""
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(start.ROOT / name, tmp_path)
    places = {"ROOT": "", "VENV": ".venv", "PYTHON": "python", "STAMP": "installed.txt"}
    for name, place in places.items():
        monkeypatch.setattr(start, name, tmp_path / place)
    asked = []

    def run(*command):
        start.PYTHON.touch()
        if "pip" in command and "constraints.txt" in command:
            asked.append(command[-1])
        return command[-1] != ".[fast]"

    monkeypatch.setattr(start, "quietly", run)
    return asked


def test_an_install_is_repeated_only_for_a_new_extra_or_new_pins(installs):
    for extras in ({"demo"}, {"demo"}, set(), {"test"}, {"demo", "test"}):
        start.install(extras)
    assert installs == [".[demo]", ".[test]"]
    (start.ROOT / "constraints.txt").write_text("pillow==99")
    start.install({"demo"})
    assert installs == [".[demo]", ".[test]", ".[demo]"]


def test_the_bot_runs_where_numba_does_not_install(installs, capsys):
    start.install({"fast"})
    start.install({"fast"})
    assert installs == [".", ".[fast]"]
    assert "solver will be slower" in capsys.readouterr().err


def test_a_failed_install_is_tried_again(installs, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(SystemExit, match="install failed"):
        broken.setattr(start, "pip", lambda *_: False)
        start.install({"demo"})
    start.install({"demo"})
    assert installs == [".[demo]"]


def test_every_klondike_command_is_offered():
    from bot.cli import main

    assert set(start.EXTRAS) == {*main.list_commands(None), "test", "lint"}


@pytest.mark.parametrize(("ci", "code"), [("", 0), ("true", 1)])
def test_without_npm_the_javascript_is_skipped_aloud_except_in_ci(monkeypatch, capsys, ci, code):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CI", ci)
    assert start.lint_javascript() == code
    assert "needs Node.js" in capsys.readouterr().err
