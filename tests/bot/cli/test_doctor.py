import socket
from pathlib import Path

import pytest

from bot.cli import doctor
from tests.bot.cli import databases

SETTINGS = {"DISCORD_TOKEN": "made-up.bot_token.for-these-tests", "KLONDIKE_FAST": "0"}


@pytest.fixture
def quick(monkeypatch):
    """Leaves out the checks that take a second."""
    for name in ("_program", "_solver"):
        monkeypatch.setattr(doctor, name, lambda *_: "")


def faults(run):
    return [line for line in run.stdout.splitlines() if line.startswith("FAULT")]


def test_a_sound_installation_passes_and_is_left_as_it_was(klondike):
    Path(".env").write_text("".join(f"{name}={value}\n" for name, value in SETTINGS.items()))
    run = klondike("doctor")
    assert [line.split()[:2] for line in run.stdout.splitlines()] == [
        ["ok", name] for name in ("settings", "database", "program", "font", "solver")
    ]
    assert run.exit_code == 0
    assert "plain search is in use" in run.stdout
    assert SETTINGS["DISCORD_TOKEN"] not in run.output
    assert [path.name for path in Path().iterdir()] == [".env"]


@pytest.mark.parametrize(
    ("change", "mend"),
    [
        ({"DISCORD_TOKEN": ""}, "into a file named .env"),
        ({"DISCORD_TOKEN": "0123456789abcdef"}, "client secret"),
        ({"KLONDIKE_WORKERS": "many"}, "KLONDIKE_WORKERS is a whole number"),
        ({"KLONDIKE_DB": "nowhere/k.db"}, "Make it, or change KLONDIKE_DB"),
    ],
)
def test_a_bad_setting_comes_with_its_mend(klondike, quick, change, mend):
    run = klondike("doctor", **SETTINGS | change)
    (fault,) = faults(run)
    assert (run.exit_code, mend in fault) == (1, True)


@pytest.mark.parametrize(
    "make",
    [
        databases.newer,
        databases.foreign,
        databases.text,
        databases.damaged,
        databases.without_games,
    ],
)
def test_a_bad_database_is_found_and_left_untouched(klondike, quick, make):
    path = Path("klondike.db")
    make(path)
    before = path.read_bytes()
    (fault,) = faults(klondike("doctor", **SETTINGS))
    assert "klondike restore" in fault
    assert path.read_bytes() == before


def test_a_sound_database_passes(klondike, quick):
    databases.sound(Path("klondike.db"))
    assert "klondike.db is sound" in klondike("doctor", **SETTINGS).stdout


def test_a_missing_font_is_found(klondike, quick, monkeypatch):
    def no_font(view):
        raise OSError("cannot open resource")

    monkeypatch.setattr("render.board.draw_board", no_font)
    (fault,) = faults(klondike("doctor", **SETTINGS))
    assert fault.split()[1] == "font"
    assert "Install Klondike again" in fault


@pytest.mark.parametrize("installed", [True, False])
def test_a_host_without_fribidi_is_advised_but_passes(klondike, quick, monkeypatch, installed):
    monkeypatch.setattr("render.fonts.can_shape", lambda: installed)
    run = klondike("doctor", **SETTINGS)
    assert (run.exit_code, "install FriBiDi" in run.stdout) == (0, not installed)


def test_the_tables_settings_are_checked(klondike, quick, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        table = SETTINGS | {"KLONDIKE_WEB_PORT": port, "KLONDIKE_WEB_URL": "https://example.org/k"}
        assert f"port {port}, which is in use" in klondike("doctor", **table).stdout
    run = klondike("doctor", **table)
    assert run.exit_code == 0 and "https://example.org/k/ must lead to 127.0.0.1" in run.stdout
    monkeypatch.setattr("bot.web.files.find_sdk", lambda: None)
    (fault,) = faults(klondike("doctor", DISCORD_CLIENT_SECRET="s", **table))
    assert "npm install" in fault


def test_an_old_sqlite_comes_with_its_mend(klondike, quick, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    run = klondike("doctor", **SETTINGS)
    (fault,) = faults(run)
    assert run.exit_code == 1 and "needs 3.34 or later. Upgrade the system's SQLite" in fault
