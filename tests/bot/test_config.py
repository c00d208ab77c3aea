import os
import re
from pathlib import Path
from unittest import mock

import pytest

from bot.config import NAMES, ConfigError, Settings, load_settings, pass_on_solver_choice

ROOT = Path(__file__).parents[2]
TOKEN = "made-up.bot_token.for-these-tests"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def settings(content="", **environ):
        Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(environ)

    return settings


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("first", ["", "\n", "# Klondike ♠\n"])
def test_any_editors_file_is_read(read, encoding, ending, first):
    text = f"{first}DISCORD_TOKEN={TOKEN}\nKLONDIKE_DB=jeux/réussite.db".replace("\n", ending)
    assert read(text.encode(encoding)) == Settings(TOKEN, Path("jeux/réussite.db"))


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "  DISCORD_TOKEN = {}  ",
        'DISCORD_TOKEN = " {} "',
        "DISCORD_TOKEN=\u00a0{}\u200b\t",
        "DISCORD_TOKEN={} # mine",
        "export DISCORD_TOKEN={}",
        '"DISCORD_TOKEN={}" ',
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        "DISCORD_TOKEN=\nDISCORD_TOKEN={}",
    ],
)
def test_quotes_and_stray_spaces_are_dropped(read, line):
    assert read(line.format(TOKEN)) == Settings(TOKEN)


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\bots\new\table 1.db", r"\\host\a.db"])
def test_a_windows_path_keeps_its_backslashes(read, quote, path):
    assert read(f"KLONDIKE_DB={quote}{path}{quote}").database == Path(path)


def test_a_path_may_start_at_home(read):
    assert read("KLONDIKE_DB=~/k.db").database == Path.home() / "k.db"


def test_the_environment_wins_unless_it_is_empty(read):
    settings = read(
        "DISCORD_TOKEN=a\nKLONDIKE_WORKERS=3", DISCORD_TOKEN='"b"\r', KLONDIKE_WORKERS=""
    )
    assert (settings.token, settings.workers) == ("b", 3)


def test_every_setting_is_read(read):
    assert read(
        KLONDIKE_WORKERS="4",
        KLONDIKE_FAST="Off",
        KLONDIKE_SHARDS="3",
        KLONDIKE_LOG_LEVEL="debug",
        KLONDIKE_MONITOR_PORT="9108",
        KLONDIKE_MONITOR_HOST="::1",
        KLONDIKE_API_URL="http://127.0.0.1:8080/",
        KLONDIKE_GATEWAY_URL="ws://127.0.0.1:8081",
    ) == Settings(
        workers=4,
        fast=False,
        shards=3,
        log_level="DEBUG",
        monitor_port=9108,
        monitor_host="::1",
        api_url="http://127.0.0.1:8080/api/v10",
        gateway_url="ws://127.0.0.1:8081",
    )


def test_monitoring_is_off_and_on_loopback_by_default(read):
    assert (read().monitor_port, read().monitor_host) == (None, "127.0.0.1")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KLONDIKE_WORKERS", "0"),
        ("KLONDIKE_WORKERS", "two"),
        ("KLONDIKE_WORKERS", TOKEN),
        ("KLONDIKE_SHARDS", "-1"),
        ("KLONDIKE_MONITOR_PORT", "65536"),
        ("KLONDIKE_LOG_LEVEL", "loud"),
        ("KLONDIKE_FAST", "maybe"),
        ("KLONDIKE_API_URL", "127.0.0.1:8080"),
        ("KLONDIKE_API_URL", "http://127.0.0.1:port"),
        ("KLONDIKE_GATEWAY_URL", "http://127.0.0.1"),
    ],
)
def test_a_bad_value_names_its_setting(read, name, value):
    with pytest.raises(ConfigError, match=name) as error:
        read(f"{name}={value}")
    assert TOKEN[:10] not in str(error.value)


@pytest.mark.parametrize("line", [f'DISCORD_TOKEN="{TOKEN}', f"DISCORD_TOKEN: {TOKEN}"])
def test_an_unreadable_setting_is_named_by_its_line_alone(read, line):
    with pytest.raises(ConfigError, match=r"^Line 2 of \.env") as error:
        read(f"# first\n{line}")
    assert TOKEN not in str(error.value)


def test_a_path_in_another_encoding_is_refused_but_a_comment_is_not(read):
    assert read("# réussite\nDISCORD_TOKEN=a".encode("cp1252")).token == "a"
    with pytest.raises(ConfigError, match="UTF-8"):
        read("KLONDIKE_DB=réussite.db".encode("cp1252"))


def test_a_misspelt_setting_and_a_stray_line_get_warnings(read):
    misspelt, stray = read(f"KLONDIKE_WORKER=3\nOTHER_PROGRAM=1\n{TOKEN}").warnings
    assert "Did you mean KLONDIKE_WORKERS?" in misspelt
    assert stray.startswith("Line 3")
    assert TOKEN not in stray


def test_a_missing_or_mangled_token_says_what_to_do(read):
    with pytest.raises(ConfigError, match=r"into a file named \.env"):
        load_settings({}).required_token()
    Path(".env.example").touch()
    with pytest.raises(ConfigError, match=r"Copy \.env\.example"):
        load_settings({}).required_token()
    Path(".env.txt").touch()
    with pytest.raises(ConfigError, match=r"Rename \.env\.txt"):
        load_settings({}).required_token()
    with pytest.raises(ConfigError, match="Copy it again"):
        read("DISCORD_TOKEN=your token…").required_token()


def test_settings_never_print_the_token(read):
    assert TOKEN not in repr(read(DISCORD_TOKEN=TOKEN))


def test_the_solvers_setting_reaches_the_environment(read):
    read("KLONDIKE_FAST=false")
    with mock.patch.dict(os.environ, KLONDIKE_FAST=""):
        pass_on_solver_choice()
        assert os.environ["KLONDIKE_FAST"] == "0"


def test_the_example_and_the_manual_hold_every_setting(read):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    assert read(example) == Settings()
    assert read(example.replace("# KLONDIKE", "KLONDIKE")).warnings == ()
    assert set(re.findall(r"(\w+)=", example)) == set(NAMES)
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == set(NAMES)


def test_what_players_read_of_the_host(read):
    settings = read("KLONDIKE_PRIVACY_URL=https://example.org/p\nKLONDIKE_CONTACT=me@example.org")
    assert (settings.privacy_url, settings.contact) == ("https://example.org/p", "me@example.org")
    with pytest.raises(ConfigError, match="KLONDIKE_PRIVACY_URL is an address"):
        read("KLONDIKE_PRIVACY_URL=example.org")
    for contact in ("x" * 201, "two\nlines", "two\u2028lines", "a\x1b[0m", "bad \udcff byte"):
        with pytest.raises(ConfigError, match="KLONDIKE_CONTACT is one line"):
            read(KLONDIKE_CONTACT=contact)


@pytest.mark.parametrize("space", "\u00a0\u202f\u2009\u3000")
def test_any_space_suits_a_contact_and_none_an_address(read, space):
    contact = f"Écrivez à{space}: moi@example.org"
    assert read(f"KLONDIKE_CONTACT={contact}{space}").contact == contact
    with pytest.raises(ConfigError, match="KLONDIKE_PRIVACY_URL is an address"):
        read(f"KLONDIKE_PRIVACY_URL=https://example.org/my{space}policy")


def test_the_proxy_is_read_as_other_programs_read_it(read):
    found = read("HTTPS_PROXY=me:hush@proxy:3128", NO_PROXY="a", no_proxy="b")
    assert (found.proxy, found.no_proxy, found.warnings) == ("http://me:hush@proxy:3128", "b", ())
    assert "hush" not in repr(found)
    assert read(https_proxy="https://proxy/").proxy == "https://proxy/"


@pytest.mark.parametrize(
    "proxy", ["socks5://me:hush@proxy", "me:hush/1@proxy", "me:12#hush@proxy", "http://", "a:hush"]
)
def test_a_proxy_that_cannot_be_used_is_warned_of_and_not_quoted(read, proxy):
    found = read(HTTPS_PROXY=proxy)
    (warning,) = found.warnings
    assert found.proxy is None
    assert warning.startswith("HTTPS_PROXY is ignored") and "hush" not in warning


TABLE = {"KLONDIKE_WEB_PORT": "8321", "KLONDIKE_WEB_URL": "https://example.org/solitaire/"}


def test_the_table_has_a_port_and_an_address(tmp_path):
    found = load_settings(TABLE | {"DISCORD_CLIENT_SECRET": "hush"}, tmp_path / "none")
    assert (found.web_port, found.web_url) == (8321, "https://example.org/solitaire")
    assert (found.web_host, found.client_secret, found.warnings) == ("127.0.0.1", "hush", ())
    assert "hush" not in repr(found)
    for given, warning in (
        (TABLE | {"KLONDIKE_WEB_URL": "http://example.org"}, "is not https"),
        ({"DISCORD_CLIENT_SECRET": "hush"}, "does nothing without"),
    ):
        assert warning in load_settings(given, tmp_path / "none").warnings[0]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"KLONDIKE_WEB_PORT": ""}, "set KLONDIKE_WEB_PORT too"),
        ({"KLONDIKE_WEB_URL": ""}, "set KLONDIKE_WEB_URL too"),
        ({"KLONDIKE_MONITOR_PORT": "8321"}, "must differ"),
        ({"KLONDIKE_WEB_URL": "example.org"}, "starts with https://"),
        ({"KLONDIKE_WEB_URL": "https://example.org/#x"}, "a plain path"),
        ({"KLONDIKE_WEB_URL": "https://example.org/{x}"}, "a plain path"),
        ({"KLONDIKE_WEB_URL": "https://example.org/a/../b"}, "a plain path"),
    ],
)
def test_a_table_that_could_not_work_is_refused(tmp_path, change, fault):
    with pytest.raises(ConfigError, match=fault):
        load_settings(TABLE | change, tmp_path / "none")
