"""Setup's offer to create the roles, which gives a server ones that are known to be safe."""

import discord

from bot.facts.servers import Purpose
from bot.pages.request import Declined
from bot.play.refusals import Refusal
from bot.play.servers.refusals import AdminRefusal
from bot.ui.request import ChatRequest
from bot.ui.servers.roles import NEEDS_TWO_FACTOR, create_role, reach, role_facts, why_not_set
from bot.words.saying import say
from bot.words.servers import purpose_name

_TOO_MANY_ROLES = 30005


def missing(guild: discord.Guild, chosen: dict[Purpose, int]) -> list[Purpose]:
    """List the purposes that have no role, or one that was deleted."""
    return [purpose for purpose in Purpose if guild.get_role(chosen.get(purpose, 0)) is None]


async def create_missing(request: ChatRequest, admin: discord.Member) -> None:
    """Give each purpose that lacks a role one of the bot's making. Raises Refusal or Declined."""
    guild, roles = admin.guild, request.services.roles
    if not admin.guild_permissions.manage_roles:
        raise Refusal(AdminRefusal.ADMIN_CANNOT_MANAGE_ROLES)
    if not guild.me.guild_permissions.manage_roles:
        raise Refusal(AdminRefusal.BOT_CANNOT_MANAGE_ROLES)
    async with roles.creating(guild.id):
        for purpose in missing(guild, await roles.of(guild.id)):
            try:
                role = await _made_for(request, guild, purpose)
            except discord.HTTPException as error:
                if error.code == NEEDS_TWO_FACTOR:
                    return  # the page explains that
                if error.code == _TOO_MANY_ROLES:
                    why = say("A server can have at most 250 roles. Delete one and try again.")
                    raise Declined(why) from None
                raise Declined(say("Discord didn't let me create a role. Try again.")) from None
            await roles.choose(guild.id, purpose, role_facts(role), request.who, reach(admin, role))


async def _made_for(request: ChatRequest, guild: discord.Guild, purpose: Purpose) -> discord.Role:
    """Find a free and fit role that the bot made for this purpose earlier, or create one."""
    services = request.services
    in_use = (await services.roles.of(guild.id)).values()
    for role in filter(None, map(guild.get_role, await services.roles.made(guild.id, purpose))):
        if role.id not in in_use and not await why_not_set(services, role, True):
            return role
    async with request.for_everyone(guild.id):
        name = purpose_name(purpose)
    return await create_role(services, guild, purpose, name)
