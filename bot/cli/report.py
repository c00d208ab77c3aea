"""The lines that `klondike doctor` prints. They hold no secret, so a host can share them."""

import re
from base64 import b64encode
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

import click

from bot.config import Settings
from bot.logs import redact

REINSTALL = "Install Klondike again, in a new virtual environment."
_LONGEST = 600
_LEAST_TOKEN_PART = 20


class Fault(Exception):
    """What is wrong, and how to mend it."""


class Report:
    def __init__(self, settings: Settings) -> None:
        self.failed: set[str] = set()  # the names of the checks
        self._secrets = sorted(filter(None, _secrets(settings)), key=len, reverse=True)

    def add(self, verdict: str, name: str, text: str) -> None:
        for secret in self._secrets:
            text = redact(text, secret)
        # Shortened only now, or half a secret could be left.
        text = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)
        if len(text) > _LONGEST:
            text = f"{text[: _LONGEST // 2]} … {text[-_LONGEST // 2 :]}"
        click.echo(f"{verdict:<6}{name:<10}{text}")

    def fault(self, name: str, text: str) -> None:
        self.failed.add(name)
        self.add("FAULT", name, text)


def _secrets(settings: Settings) -> Iterator[str | None]:
    """Yield each secret in every form in which an error could quote it."""
    yield from (settings.token, settings.client_secret)
    # A token's last part is the one that can't be worked out.
    if len(last := (settings.token or "").rpartition(".")[2]) >= _LEAST_TOKEN_PART:
        yield last
    for address in map(urlsplit, filter(None, (settings.proxy, settings.api_url))):
        if address.password:
            yield from (address.password, unquote(address.password))
            yield b64encode(unquote(f"{address.username}:{address.password}").encode()).decode()
