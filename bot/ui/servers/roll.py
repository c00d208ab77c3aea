"""Asking Discord what it does not announce: servers that the bot has left, and members who have."""

import discord

from bot.play.services import Services

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


async def take_first_roll(client: discord.Client, services: Services) -> None:
    async def connected_to() -> set[int]:
        return {guild.id for guild in client.guilds}

    await services.presence.take_roll(connected_to)


async def take_roll(client: discord.Client, services: Services) -> None:
    """After a lost session. discord.py keeps a server in memory that was left meanwhile."""

    async def listed() -> set[int]:
        return {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}

    await services.presence.take_roll(listed)


async def check_members(client: discord.Client, services: Services, server_id: int) -> None:
    guild = client.get_guild(server_id)
    if guild is None:
        services.members.skip(server_id)
        return

    async def is_member(player_id: int) -> bool:
        return await find_member(guild, player_id) is not None

    await services.members.check(server_id, is_member)


async def find_member(guild: discord.Guild, player_id: int) -> discord.Member | None:
    """Ask Discord for a member, and return None if they have left."""
    try:
        return await guild.fetch_member(player_id)
    except discord.NotFound as error:
        if error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            raise
        return None
