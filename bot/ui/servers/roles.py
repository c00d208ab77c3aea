"""Giving and taking roles: winners' by the timer, and the daily ping's by its button."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import aiohttp
import discord

from bot.play.servers.roles import Reach, RoleFacts, why_not_give, why_not_take
from bot.play.services import Services
from bot.store.servers.roles import Holder, Purpose, Stage
from bot.ui.core.errors import Declined
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import Button, Screen
from bot.ui.servers.mentions import role_mention
from bot.words.saying import say
from bot.words.servers import MODERATOR_POWERS, refusal

log = logging.getLogger(__name__)


def role_facts(role: discord.Role) -> RoleFacts:
    guild = role.guild
    added = role.permissions & ~guild.default_role.permissions
    for channel in guild.channels:
        added |= channel.overwrites_for(role).pair()[0]
    powers = tuple(flag for flag in MODERATOR_POWERS if getattr(added, flag))
    return RoleFacts(role.id, role.managed or role.is_default(), powers, reach(guild.me, role))


def reach(member: discord.Member, role: discord.Role) -> Reach:
    owner = member.id == role.guild.owner_id
    return Reach(member.guild_permissions.manage_roles, owner or member.top_role > role)


async def move(client: discord.Client, services: Services, server_id: int) -> None:
    """Each step is noted before it is asked for, and asking twice does no harm."""
    guild, roles = client.get_guild(server_id), services.roles
    if guild is None or guild.unavailable:
        roles.retry_later(server_id)
        return
    await roles.award(server_id)
    for holder in await roles.moving(server_id):
        role, giving = guild.get_role(holder.role_id), holder.stage is Stage.GIVING
        if role is None:
            await roles.settle(holder, has_it=False)
        elif (why_not_give if giving else why_not_take)(role_facts(role)):
            roles.retry_later(server_id)
        else:
            try:
                await _set(await guild.fetch_member(holder.player_id), role, giving)
            except discord.NotFound:  # the member has left, or the role has just gone
                await roles.settle(holder, has_it=False)
            except discord.Forbidden as error:
                log.info("Server %d won't let a role be moved: %s", server_id, error)
                roles.retry_later(server_id)
                return
            else:
                await roles.settle(holder, has_it=giving)


async def take_back(client: discord.Client, holders: Iterable[Holder]) -> None:
    """From someone who has erased their data. There is one try, as the bot has forgotten them."""
    for holder in holders:
        guild = client.get_guild(holder.server_id)
        role = guild.get_role(holder.role_id) if guild else None
        if role is not None and not why_not_take(role_facts(role)):
            with suppress(discord.HTTPException, aiohttp.ClientError):
                await _set(await role.guild.fetch_member(holder.player_id), role, False)


async def ping(request: Request, wanted: bool | None) -> Screen:
    """Take or drop the role. The post's own button says neither, and changes what they have."""
    role_id = (await request.services.roles.of(request.need_server())).get(Purpose.PING)
    member = request.interaction.user
    assert isinstance(member, discord.Member)
    role = member.guild.get_role(role_id or 0)
    if role is None:
        raise Declined(say("This server no longer has a role to ping with the daily post."))
    if wanted is None:
        wanted = member.get_role(role.id) is None
    failed = say("I can't change {role} for you. Tell an admin.", role=role_mention(role.id))
    if reason := (why_not_give if wanted else why_not_take)(role_facts(role)):
        raise Declined(f"{failed}\n-# {refusal(reason)}")
    try:
        await _set(member, role, wanted)
    except (discord.Forbidden, discord.NotFound):
        why = say("Discord refused the change.")
        raise Declined(f"{failed}\n-# {why}") from None
    if wanted:
        text = say("You have {role}, so the daily post will ping you.", role=role_mention(role.id))
    else:
        text = say("The daily post won't ping you.")
    undo = Button(
        say("Stop pinging me") if wanted else say("Ping me"), action(Route.PING, not wanted)
    )
    return Screen(text, [[undo]], in_place=True)


async def _set(member: discord.Member, role: discord.Role, on: bool) -> None:
    await (member.add_roles(role) if on else member.remove_roles(role))
