"""Registering the commands, and daily posts while Discord turns the bot away."""

import asyncio
import math

import pytest

from bot.ui.timer import TICK_SECONDS
from tests.faults.forked import ForkedBot
from tests.faults.scene import SMALL, dealt, plays_on, posts_daily
from tests.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin
    assert standin.violations == []


@pytest.fixture
def bot(discord, tmp_path):
    return ForkedBot(discord, tmp_path, **SMALL)


async def test_a_failed_registration_is_tried_again_while_the_old_commands_serve(discord, bot):
    async with bot:
        old = discord.commands
    discord.fail("put_commands", 503, times=math.inf)
    async with bot:
        ann = discord.player("Ann")
        await plays_on(bot, ann, await dealt(ann))
        assert discord.commands is old
        discord.mend()
        await discord.until(lambda: discord.commands is not old)
        assert "Could not register the commands" in bot.output


async def test_after_a_refused_registration_the_bot_runs_on_the_old_commands(discord, bot):
    async with bot:
        old = discord.commands
    discord.fail("put_commands", 400, 50035, times=math.inf)
    async with bot:
        await dealt(discord.player("Ann"))
    assert discord.commands is old and discord.calls["put_commands"] == 2
    assert "its old ones stay: 400 Bad Request (error code: 50035)" in bot.output


async def test_the_bot_stops_cleanly_while_it_waits_to_register(discord, bot):
    discord.fail("get_commands", 503, times=math.inf)
    async with bot:
        assert await bot.stop() == 0
    assert discord.commands == [] and "ERROR" not in bot.output


async def test_an_activitys_entry_point_is_kept_as_it_is(discord, bot):
    launch = discord.enable_activities()
    async with bot:
        by_name = {command["name"]: command for command in discord.commands}
    assert by_name.keys() == {"launch", "solitaire", "solitaire-admin"}
    assert by_name["launch"] | {"id": launch["id"]} == launch


async def test_a_ban_stops_all_daily_posts_together(discord, bot):
    servers = [discord.add_server() for _ in range(40)]
    async with bot:
        discord.ban(600)
        posts_daily(bot, *servers)
        await discord.until(lambda: discord.calls["post"])
        await asyncio.sleep(TICK_SECONDS + 1)
    assert discord.calls["post"] <= 8  # those that were under way together
    assert bot.output.count("Daily posts wait") == 1
