import pytest

from bot.store import database
from bot.ui.core import library, reply
from tests.standin.host import host  # noqa: F401
from tests.world import World


@pytest.fixture(scope="session")
def translated_once():
    """`command_payloads`, remembered, as translating the commands is most of a bot's start."""
    translate, known = library.command_payloads, {}

    async def command_payloads(tree):
        in_english = repr([command.to_dict(tree) for command in tree.get_commands()])
        if in_english not in known:
            known[in_english] = await translate(tree)
        return known[in_english]

    return command_payloads


@pytest.fixture
async def world(tmp_path, shared_workers, translated_once, monkeypatch):
    monkeypatch.setattr(library, "command_payloads", translated_once)
    # A slow machine must not turn answers into deferrals; the tests of deferring set this back.
    monkeypatch.setattr(reply, "DEFER_AFTER", 600)
    # simcord's clock stands still until the bot is idle, so writes that wait on it never end.
    monkeypatch.setattr(database, "GATHER_SECONDS", 0)
    async with World(tmp_path / "klondike.db", shared_workers).running(settle_timeout=60) as world:
        yield world


@pytest.fixture
def alice(world):
    return world.person("alice")


@pytest.fixture
def bob(world):
    return world.person("bob")
