"""The bot is removed from a server, and Discord never says so."""

import pytest

from tests.faults.scene import dealt, query

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_removal_during_a_lost_session_is_noticed(bot, discord, channel, ann):
    other = discord.add_server()
    await dealt(ann)
    await dealt(discord.player("Bob", other.channel))

    def removed():
        return query(bot, "SELECT id FROM servers WHERE removed_at IS NOT NULL")

    discord.gateway.reconnect(resumable=False)
    channel.server.has_bot = False
    await discord.until(removed, timeout=60)
    assert removed() == [(channel.server.id,)]
