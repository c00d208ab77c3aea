import pytest

from tests.bot.ui.servers.hall import Hall


@pytest.fixture
async def hall(host):
    hall = Hall(host)
    await hall.changed()
    yield hall
    assert not host.discord.violations and "error" not in host.outcomes
