"""Creating roles, giving them to members and taking them back."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.facts.servers import Holder, Purpose, RoleStage
from bot.play.servers.refusals import Reason
from bot.play.servers.roles import Reach, RoleFacts, why_not_take
from bot.play.services import Services
from bot.ui.core.library import cache_role
from bot.ui.core.permissions import is_hidden
from bot.words.servers import MODERATOR_POWERS

log = logging.getLogger(__name__)

NEEDS_TWO_FACTOR = 60003


def role_facts(role: discord.Role) -> RoleFacts:
    guild = role.guild
    added = role.permissions & ~guild.default_role.permissions
    for channel in guild.channels:
        added |= channel.overwrites_for(role).pair()[0]
    powers = tuple(flag for flag in MODERATOR_POWERS if getattr(added, flag))
    automatic, hidden = role.managed or role.is_default(), any(map(is_hidden, guild.channels))
    return RoleFacts(role.id, automatic, powers, reach(guild.me, role), hidden)


async def why_not_set(services: Services, role: discord.Role, on: bool) -> Reason | None:
    """Say why the bot may not give a role, or take it away, if so."""
    facts = role_facts(role)
    return await services.roles.why_not_give(role.guild.id, facts) if on else why_not_take(facts)


def reach(member: discord.Member, role: discord.Role) -> Reach:
    owner = member.id == role.guild.owner_id
    return Reach(member.guild_permissions.manage_roles, owner or member.top_role > role)


async def move(client: discord.Client, services: Services, server_id: int) -> None:
    """Move a server's winners' roles. Each step is stored first, and is safe to repeat."""
    guild, roles = client.get_guild(server_id), services.roles
    if guild is None or guild.unavailable:
        roles.retry_later(server_id)
        return
    await roles.award(server_id)
    for holder in await roles.moving(server_id):
        role, giving = guild.get_role(holder.role_id), holder.stage is RoleStage.GIVING
        if role is None:
            await roles.settle(holder, has_it=False)
        elif await why_not_set(services, role, giving):
            roles.retry_later(server_id)
        else:
            try:
                await set_role(services, await guild.fetch_member(holder.player_id), role, giving)
            except discord.NotFound:  # the member has left, or the role has just gone
                await roles.settle(holder, has_it=False)
            except discord.Forbidden as error:
                log.info("Server %d won't let a role be moved: %s", server_id, error)
                roles.retry_later(server_id)
                return
            else:
                await roles.settle(holder, has_it=giving)


async def take_back(client: discord.Client, services: Services, holders: Iterable[Holder]) -> None:
    """Remove the roles of a player who has erased their data. Nothing is left to retry with."""
    for holder in holders:
        guild = client.get_guild(holder.server_id)
        role = guild.get_role(holder.role_id) if guild else None
        if role is not None and not why_not_take(role_facts(role)):
            with suppress(discord.HTTPException, aiohttp.ClientError):
                member = await role.guild.fetch_member(holder.player_id)
                await set_role(services, member, role, False)


async def set_role(
    services: Services, member: discord.Member, role: discord.Role, on: bool
) -> None:
    with _noting_two_factor(services, role.guild.id):
        await (member.add_roles(role) if on else member.remove_roles(role))


async def create_role(
    services: Services, guild: discord.Guild, purpose: Purpose, name: str
) -> discord.Role:
    """Create a role with no permissions, and store that the bot made it."""
    with _noting_two_factor(services, guild.id):
        role = await guild.create_role(
            name=name, permissions=discord.Permissions.none(), mentionable=purpose is Purpose.PING
        )
    cache_role(role)
    await services.roles.add_made(guild.id, purpose, role.id)
    return role


@contextmanager
def _noting_two_factor(services: Services, server_id: int) -> Iterator[None]:
    """Note for `status` whether a change of a role is refused for want of 2FA, and log it once."""
    refused = services.roles.need_two_factor
    try:
        yield
    except discord.HTTPException as error:
        if error.code == NEEDS_TWO_FACTOR and server_id not in refused:
            refused.add(server_id)
            log.warning(
                "Server %d lets the bot manage roles only if the Discord account that owns the "
                "bot uses two-factor authentication. Turn it on in that account's settings.",
                server_id,
            )
        raise
    refused.discard(server_id)
