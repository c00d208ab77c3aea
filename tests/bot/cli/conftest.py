import os
from unittest import mock

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.config import NAMES


@pytest.fixture
def klondike(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder and with none of the host's settings."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None, **settings):
        environment = {name: value for name, value in os.environ.items() if name not in NAMES}
        with mock.patch.dict(os.environ, environment | settings, clear=True):
            return CliRunner().invoke(
                main, list(map(str, arguments)), stdin, catch_exceptions=False
            )

    return invoke
