"""Asking Discord what it does not announce."""

import discord

from bot.play.services import Services


async def take_first_roll(client: discord.Client, services: Services) -> None:
    async def connected_to() -> set[int]:
        return {guild.id for guild in client.guilds}

    await services.presence.take_roll(connected_to)


async def take_roll(client: discord.Client, services: Services) -> None:
    """After a lost session. discord.py keeps a server in memory that was left meanwhile."""

    async def listed() -> set[int]:
        return {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}

    await services.presence.take_roll(listed)
