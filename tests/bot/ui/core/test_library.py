"""discord.py's undocumented parts. After an upgrade, a failure here names the one that changed."""

import ast
import inspect
import re
import tomllib
from pathlib import Path

import discord
import pytest
from discord.app_commands import Group
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route, handle_message_parameters
from discord.webhook.async_ import AsyncWebhookAdapter, interaction_message_response_params

from bot.ui.core import library

ROOT = Path(__file__).parents[4]
SELDOM_USED = ["proxy", "proxy_auth", "files", "reason", "auth_token", "params"]
PARTS = [
    (Route, "BASE", None),
    (DiscordWebSocket, "DEFAULT_GATEWAY", None),
    (discord.VoiceClient, "warn_nacl", None),
    (discord.VoiceClient, "warn_dave", None),
    (HTTPClient, "request", ["route", "files", "form", "kwargs"]),
    (HTTPClient, "get_bot_gateway", []),
    (HTTPClient, "ws_connect", ["url", "compress"]),
    (discord.Guild, "_add_role", ["role"]),
    (discord.Interaction, "_session", None),
    (AsyncWebhookAdapter, "request", ["route", "session", "payload", "multipart", *SELDOM_USED]),
    (discord.ui.View, "to_components", []),
    (discord.ui.View, "is_finished", []),
    (Group, "to_dict", ["tree"]),
    (Group, "get_translated_payload", ["tree", "translator"]),
]


@pytest.mark.parametrize(("owner", "name", "parameters"), PARTS, ids=[p[1] for p in PARTS])
def test_the_part_is_there_and_is_used(owner, name, parameters):
    part = getattr(owner, name)
    if parameters is not None:
        assert list(inspect.signature(part).parameters)[1:] == parameters
    assert name in inspect.getsource(library)


def test_components_are_sent_as_they_are_given():
    view = library.Components([[{"type": 2}], []])
    rows = [{"type": 1, "components": [{"type": 2}]}]
    assert handle_message_parameters(view=view).payload["components"] == rows
    answer = interaction_message_response_params(type=4, view=view)
    assert answer.payload["data"]["components"] == rows


def reaches_inside(node):
    if isinstance(node, ast.ImportFrom):
        return re.match(r"discord\.(http|gateway|state|webhook\.)", node.module or "")
    return isinstance(node, ast.Attribute) and node.attr in ("http", "_http", "_state", "ws")


def test_no_other_file_reaches_inside():
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "bot").rglob("*.py")}
    found = [
        path
        for path, source in sources.items()
        if re.search(r"^(import|from) discord\b", source, re.MULTILINE)
        and any(map(reaches_inside, ast.walk(ast.parse(source))))
    ]
    assert found == [ROOT / "bot/ui/core/library.py"]


def test_only_the_tested_minor_version_is_allowed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (wanted,) = (each for each in project["dependencies"] if each.startswith("discord.py"))
    assert wanted.endswith(f",<{discord.version_info.major}.{discord.version_info.minor + 1}")
