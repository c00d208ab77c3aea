"""The host's settings, from the environment and a `.env` file. The environment wins."""

import difflib
import io
import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from yarl import URL

from bot.text_files import LONGEST_LINE, read_lines
from engine.errors import excerpt

NAMES = (
    "DISCORD_TOKEN",
    "KLONDIKE_DB",
    "KLONDIKE_WORKERS",
    "KLONDIKE_FAST",
    "KLONDIKE_SHARDS",
    "KLONDIKE_LOG_LEVEL",
    "KLONDIKE_MONITOR_PORT",
    "KLONDIKE_MONITOR_HOST",
    "KLONDIKE_WEB_PORT",
    "KLONDIKE_WEB_HOST",
    "KLONDIKE_WEB_URL",
    "DISCORD_CLIENT_SECRET",
    "KLONDIKE_PRIVACY_URL",
    "KLONDIKE_CONTACT",
    "KLONDIKE_API_URL",
    "KLONDIKE_GATEWAY_URL",
    "HTTPS_PROXY",
    "NO_PROXY",
)
ENV_FILE = Path(".env")

_LONGEST_SHOWN = 200  # of what players read, so that it fits a message
_LEVELS = {name.lower(): name for name in ("DEBUG", "INFO", "WARNING", "ERROR")}
_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), "1") | dict.fromkeys(
    ("0", "false", "no", "off"), "0"
)
_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_NOT_IN_A_LINE = {"Cc", "Cs", "Zl", "Zp"}  # Unicode's controls, bad bytes and line breaks
_QUOTED = re.compile(r"""["'`“”„‘’](.*)["'`“”‘’]""", re.DOTALL)


class ConfigError(Exception):
    """A setting that can't be used. Its text is one line, and never holds the token."""


@dataclass(frozen=True, slots=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    database: Path = Path("klondike.db")
    workers: int = 2
    fast: bool = True
    shards: int | None = None  # None lets Discord choose
    log_level: str = "INFO"
    monitor_port: int | None = None  # None is off
    monitor_host: str = "127.0.0.1"
    web_port: int | None = None  # None is no table
    web_host: str = "127.0.0.1"
    web_url: str | None = None  # where players' browsers find it, with no slash at the end
    client_secret: str | None = field(default=None, repr=False)  # None is no Activity
    privacy_url: str | None = None
    contact: str | None = None
    api_url: str | None = None  # None is Discord's own
    gateway_url: str | None = None
    proxy: str | None = field(default=None, repr=False)  # it may hold a password
    no_proxy: str = ""  # the hosts that are reached directly
    warnings: tuple[str, ...] = ()

    def required_token(self) -> str:
        """The bot token. Raises ConfigError if it is missing or can't be one."""
        if self.token is None:
            mend = "Write DISCORD_TOKEN= and your bot's token into a file named .env"
            if Path(".env.txt").exists():
                mend = "Rename .env.txt to .env"
            elif ENV_FILE.exists():
                mend = "Paste your bot's token into .env"
            elif Path(".env.example").exists():
                mend = "Copy .env.example to .env and paste your bot's token there"
            raise ConfigError(f"DISCORD_TOKEN is not set. {mend}, or try `klondike demo`.")
        if not re.fullmatch(r"[!-~]+", self.token):
            raise ConfigError(
                "DISCORD_TOKEN holds a space or a character that no token has. Copy it again."
            )
        return self.token


def load_settings(environ: Mapping[str, str] = os.environ, env_file: Path = ENV_FILE) -> Settings:
    """Read every setting. An empty value counts as left out. Raises ConfigError."""
    values, warnings = _values(environ, env_file)
    default = Settings()
    token = values.get("DISCORD_TOKEN")
    if values.get("KLONDIKE_SHARDS", "").lower() == "auto":
        del values["KLONDIKE_SHARDS"]
    for name in ("KLONDIKE_PRIVACY_URL", "KLONDIKE_CONTACT"):
        text = values.get(name, "")
        if len(text) > _LONGEST_SHOWN or _NOT_IN_A_LINE & {*map(unicodedata.category, text)}:
            raise ConfigError(f"{name} is one line of at most {_LONGEST_SHOWN} characters.")
    api_url = _address(values, "KLONDIKE_API_URL", "https", "http")
    if api_url and not urlsplit(api_url).path:
        api_url += "/api/v10"
    _check_table(values, warnings)
    return Settings(
        token=token and re.sub(r"^Bot\s+", "", token),
        database=_path(values.get("KLONDIKE_DB")) or default.database,
        workers=_number(values, "KLONDIKE_WORKERS", 60) or default.workers,
        fast=_choice(values, "KLONDIKE_FAST", _SWITCH) != "0",
        shards=_number(values, "KLONDIKE_SHARDS", 4096),
        log_level=_choice(values, "KLONDIKE_LOG_LEVEL", _LEVELS) or default.log_level,
        monitor_port=_number(values, "KLONDIKE_MONITOR_PORT", 65535),
        monitor_host=values.get("KLONDIKE_MONITOR_HOST", default.monitor_host),
        web_port=_number(values, "KLONDIKE_WEB_PORT", 65535),
        web_host=values.get("KLONDIKE_WEB_HOST", default.web_host),
        web_url=_address(values, "KLONDIKE_WEB_URL", "https", "http"),
        client_secret=values.get("DISCORD_CLIENT_SECRET") if "KLONDIKE_WEB_URL" in values else None,
        privacy_url=_address(values, "KLONDIKE_PRIVACY_URL", "https", "http"),
        contact=values.get("KLONDIKE_CONTACT"),
        api_url=api_url,
        gateway_url=_address(values, "KLONDIKE_GATEWAY_URL", "wss", "ws"),
        proxy=_proxy(values, warnings),
        no_proxy=values.get("NO_PROXY", ""),
        warnings=tuple(warnings),
    )


def pass_on_solver_choice() -> None:
    """Put KLONDIKE_FAST into the environment, where the solver and its workers read it."""
    values, _ = _values(os.environ, ENV_FILE, needed=("KLONDIKE_FAST",))
    if choice := _choice(values, "KLONDIKE_FAST", _SWITCH):
        os.environ["KLONDIKE_FAST"] = choice


def _proxy(values: Mapping[str, str], warnings: list[str]) -> str | None:
    """Read HTTPS_PROXY. A bad one is only warned of, as it may be meant for other programs."""
    if not (text := values.get("HTTPS_PROXY")):
        return None
    text = text if "://" in text else f"http://{text}"
    with suppress(ValueError):
        address = URL(text)
        # An unescaped / ? or # in a password would make a host of its first half.
        if address.scheme in ("http", "https") and str(address.relative()) in ("", "/"):
            return text
    warnings.append(
        "HTTPS_PROXY is ignored, as it is not like http://user:password@host:port. "
        "In a password, write / as %2F, ? as %3F and # as %23."
    )
    return None


def _check_table(values: Mapping[str, str], warnings: list[str]) -> None:
    port = _number(values, "KLONDIKE_WEB_PORT", 65535)
    url = _address(values, "KLONDIKE_WEB_URL", "https", "http")
    if port is None and url is None:
        if "DISCORD_CLIENT_SECRET" in values:
            warnings.append("DISCORD_CLIENT_SECRET does nothing without KLONDIKE_WEB_URL.")
        return
    if port is None or url is None:
        missing = "KLONDIKE_WEB_PORT" if url else "KLONDIKE_WEB_URL"
        raise ConfigError(f"The table needs both a port and an address: set {missing} too.")
    if port == _number(values, "KLONDIKE_MONITOR_PORT", 65535):
        raise ConfigError("KLONDIKE_WEB_PORT must differ from KLONDIKE_MONITOR_PORT.")
    parts = urlsplit(url)
    if len(url) > _LONGEST_SHOWN or re.search(r"[?#@]", url) or not _PATH.fullmatch(parts.path):
        raise ConfigError(
            f"KLONDIKE_WEB_URL is a host and a plain path, of at most {_LONGEST_SHOWN} characters, "
            "such as https://example.org/solitaire."
        )
    if parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        warnings.append("KLONDIKE_WEB_URL is not https, so sign-ins can be read on their way.")


def _values(
    environ: Mapping[str, str], env_file: Path, needed: tuple[str, ...] = NAMES
) -> tuple[dict[str, str], list[str]]:
    lower = {name.upper(): environ.get(name, "") for name in ("https_proxy", "no_proxy")}
    given = {name: _tidy(lower.get(name) or environ.get(name, "")) for name in NAMES}
    given = {name: value for name, value in given.items() if value}
    values, warnings = {}, []
    for number, line in enumerate(_lines(env_file), 1):
        where = f"Line {number} of {env_file}"
        binding = _binding(line)
        if binding is None:
            # The line may hold the token, so no message quotes it.
            problem = f"{where} can't be read. Write NAME=value, with any quotes in pairs."
            if any(name in line.upper() and name not in given for name in needed):
                raise ConfigError(problem)
            warnings.append(problem)
            continue
        name, value = binding
        if name in needed and name not in given and "\ufffd" in value:
            raise ConfigError(f"{where} is not UTF-8. Save the file as UTF-8.")
        if name in NAMES:
            if value:
                values[name] = value
        elif name.startswith(("KLONDIKE", "DISCORD", "TOKEN")):
            close = difflib.get_close_matches(name, NAMES, 1, cutoff=0.5)
            guess = f" Did you mean {close[0]}?" if close else ""
            warnings.append(f"{where} sets {excerpt(name)}, which is not a setting.{guess}")
    return values | given, warnings


def _lines(env_file: Path) -> list[str]:
    try:
        with env_file.open("rb") as source:
            lines: list[str] = []
            for number, line in enumerate(read_lines(source), 1):
                if line is None:
                    raise ConfigError(
                        f"Line {number} of {env_file} is over {LONGEST_LINE:,} characters long."
                    )
                lines.append(line)
            return lines
    except OSError as error:
        if isinstance(error, FileNotFoundError) or env_file.is_dir():  # a virtual environment
            return []
        raise ConfigError(f"Can't read {env_file}: {error.strerror}.") from None


def _binding(line: str) -> tuple[str, str] | None:
    """A line's name and value; both empty for a comment, and None if it can't be read."""
    # Backslashes are hidden from the parser, which would take a quoted Windows path for escapes.
    text = _tidy(line).replace("\\", "\0")
    for found in parse_stream(io.StringIO(text)):
        if found.error or (found.key and found.value is None) or "\0" in line:
            return None
        return (found.key or "").upper(), _tidy(found.value or "").replace("\0", "\\")
    return "", ""


def _tidy(text: str) -> str:
    """Without the spaces, quotes and unseen marks that come along with pasted text."""
    text = "".join(c for c in text if unicodedata.category(c) != "Cf").strip()
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].strip() if quoted else text


def _path(text: str | None) -> Path | None:
    return Path(os.path.expanduser(os.path.expandvars(text))) if text else None


def _number(values: Mapping[str, str], name: str, most: int) -> int | None:
    text = values.get(name)
    if text is None:
        return None
    if not (re.fullmatch(r"[0-9]{1,9}", text) and 1 <= int(text) <= most):
        raise ConfigError(f"{name} is a whole number from 1 to {most}, not {_shown(text)}.")
    return int(text)


def _choice(values: Mapping[str, str], name: str, choices: Mapping[str, str]) -> str | None:
    text = values.get(name)
    if text is None:
        return None
    if text.lower() not in choices:
        named = " or ".join(dict.fromkeys(choices.values()))
        raise ConfigError(f"{name} is {named}, not {_shown(text)}.")
    return choices[text.lower()]


def _address(values: Mapping[str, str], name: str, *schemes: str) -> str | None:
    text = values.get(name)
    if text is None:
        return None
    try:
        parts = urlsplit(text)
        spaced = any(map(str.isspace, text))
        if parts.scheme in schemes and parts.hostname and parts.port != 0 and not spaced:
            return text.rstrip("/")
    except ValueError:
        pass
    raise ConfigError(f"{name} is an address that starts with {':// or '.join(schemes)}://.")


def _shown(text: str) -> str:
    """A token pasted on the wrong line is not repeated."""
    return excerpt(text) if len(text) <= 20 else f"a text of {len(text)} characters"
