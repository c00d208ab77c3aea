"""How a server is set up, a line for each setting, with whatever keeps it from working."""

from datetime import date

import discord

from bot.play.servers.roles import why_not_give
from bot.play.servers.zones import post_time
from bot.play.services import Services
from bot.store.ranking.periods import ONE_DAY, start_of
from bot.store.servers.roles import Purpose
from bot.store.servers.settings import Server
from bot.ui.core.permissions import roles_link
from bot.ui.core.trouble import why_no_post
from bot.ui.servers.mentions import channel_list, channel_mention, local_time, role_mention
from bot.ui.servers.roles import role_facts
from bot.words.saying import say, say_count
from bot.words.servers import purpose_name, refusal
from bot.words.zones import hour_text

_LATE_SECONDS = 3 * 3600


def post_line(server: Server) -> str:
    if server.channel_id is None:
        return say("Daily post: off.")
    channel = channel_mention(server.channel_id)
    if server.paused is None:
        time = hour_text(server.hour, server.time_zone)
        return say("Daily post: {channel} at {time}.", channel=channel, time=time)
    why = why_no_post(server.paused, channel)
    return " ".join([say("Daily post: **paused**."), why, say("Set the channel again to resume.")])


def hour_advice(server: Server, today: date) -> str:
    """The daily changes at 00:00 UTC whatever the zone, which matters near that hour."""
    at, end = post_time(today, server.hour, server.time_zone), start_of(today + ONE_DAY)
    if at - start_of(today) < 3600:
        return say(
            "While someone here is still playing yesterday's, it waits, until 01:00 UTC at most."
        )
    if end - at <= _LATE_SECONDS:
        return say(
            "That is late in the daily's day: the next one begins at {time} your time.",
            time=local_time(end),
        )
    return ""


def boards_line(guild: discord.Guild, chosen: tuple[int, ...]) -> str:
    if not chosen:
        return say("Boards: public in every channel.")
    if present := [one for one in chosen if guild.get_channel(one)]:
        return say("Boards: public only in {channels}.", channels=channel_list(present))
    return say("Boards: **private everywhere**, as the chosen channels were deleted.")


async def role_lines(services: Services, guild: discord.Guild) -> dict[Purpose, str]:
    """Of the roles that have been chosen."""
    chosen, moving = await services.roles.of(guild.id), await services.roles.moving(guild.id)
    lines = {}
    for purpose in filter(chosen.__contains__, Purpose):
        name, role = purpose_name(purpose), guild.get_role(chosen[purpose])
        if role is None:
            lines[purpose] = say("{purpose}: **its role was deleted**.", purpose=name)
            continue
        line = say("{purpose}: {role}.", purpose=name, role=role_mention(role.id))
        waiting = sum(holder.role_id == role.id for holder in moving)
        lines[purpose] = f"{line} {_role_trouble(role, purpose, waiting)}".strip()
    return lines


def ask_for_manage_roles(guild: discord.Guild) -> str:
    link = f"<{roles_link(guild.me.id, guild.id)}>"
    return say("This link grants me Manage Roles: {link}", link=link)


def _role_trouble(role: discord.Role, purpose: Purpose, waiting: int) -> str:
    if reason := why_not_give(role_facts(role)):
        return f"⚠️ {refusal(reason)}"
    may_ping = role.mentionable or role.guild.me.guild_permissions.mention_everyone
    if purpose is Purpose.PING and not may_ping:
        return "⚠️ " + say("It pings nobody until its settings allow anyone to mention it.")
    if waiting:
        return say_count("{n} change is waiting.", "{n} changes are waiting.", waiting)
    return ""
