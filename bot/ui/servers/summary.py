"""How a server is set up, a line for each setting, with whatever keeps it from working."""

from datetime import date

import discord

from bot.facts.clock import ONE_DAY, day_of, start_of
from bot.facts.servers import Purpose, Server
from bot.play.servers.refusals import AdminRefusal, Reason
from bot.play.servers.zones import post_time
from bot.play.services import Services
from bot.ui.core.permissions import roles_link
from bot.ui.core.trouble import why_no_post
from bot.ui.servers.mentions import channel_list, channel_mention, local_time, role_mention
from bot.ui.servers.roles import why_not_set
from bot.words.figures import moment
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
    return " ".join(
        [
            say("Daily post: **paused**."),
            why,
            say("To restart the daily post, choose its channel again in `/solitaire-admin setup`."),
        ]
    )


def next_post(server: Server, now: float) -> str:
    """Say when the next daily post comes, unless the post is off or paused."""
    if server.channel_id is None or server.paused:
        return ""
    today = day_of(now)
    if server.posted_day == today.isoformat():
        when = moment(post_time(today + ONE_DAY, server.hour, server.time_zone))
        return say("I've already posted today's daily. Next post: {when}.", when=when)
    if (at := post_time(today, server.hour, server.time_zone)) > now:
        return say("Next post: {when}.", when=moment(at))
    return say("Today's post is due now, and will appear shortly.")


def hour_advice(server: Server, today: date) -> str:
    """Warn about a post's hour that is close to 00:00 UTC, when the daily changes."""
    at, end = post_time(today, server.hour, server.time_zone), start_of(today + ONE_DAY)
    if server.channel_id is None:
        return ""
    if at - start_of(today) < 3600:
        return say(
            "If someone in this server is still playing yesterday's daily at that hour, the post "
            "waits for them until 01:00 UTC at the latest."
        )
    if end - at <= _LATE_SECONDS:
        return say(
            "You may want an earlier hour for the daily post. This one leaves three hours or "
            "less to play, because the next daily starts at {time} your time.",
            time=local_time(end),
        )
    return ""


def boards_line(guild: discord.Guild, chosen: tuple[int, ...]) -> str:
    if not chosen:
        return say("Boards: public in every channel.")
    if present := [one for one in chosen if guild.get_channel(one)]:
        return say("Boards: public only in {channels}.", channels=channel_list(present))
    return say(
        "Game boards are **private everywhere**, because the channels chosen for them were deleted."
    )


async def role_lines(services: Services, guild: discord.Guild) -> dict[Purpose, str]:
    """Describe each role that has been chosen."""
    chosen, moving = await services.roles.of(guild.id), await services.roles.moving(guild.id)
    lines = {}
    for purpose in filter(chosen.__contains__, Purpose):
        name, role = purpose_name(purpose), guild.get_role(chosen[purpose])
        if role is None:
            lines[purpose] = say("{purpose}: **its role was deleted**.", purpose=name)
            continue
        line = say("{purpose}: {role}.", purpose=name, role=role_mention(role.id))
        waiting = sum(holder.role_id == role.id for holder in moving)
        reason = await why_not_set(services, role, True)
        lines[purpose] = f"{line} {_role_trouble(role, purpose, reason, waiting)}".strip()
    return lines


async def unconfirmed_roles(services: Services, guild: discord.Guild) -> dict[Purpose, int]:
    """Find the chosen roles that are not given out until an admin confirms them."""
    return {
        purpose: role_id
        for purpose, role_id in (await services.roles.of(guild.id)).items()
        if (role := guild.get_role(role_id))
        and await why_not_set(services, role, True) is AdminRefusal.UNKNOWN_POWERS
    }


def ask_to_confirm(unconfirmed: dict[Purpose, int]) -> str:
    if not unconfirmed:
        return ""
    return say(
        "Some channels are hidden from me, so I can't check what members could do there with "
        "{roles}. Confirm a role in the Roles tab of `/solitaire-admin setup` only if it gives no "
        "moderator permissions or private access in any channel. Or clear it, and let me create "
        "a new one in that tab.",
        roles=", ".join(map(role_mention, unconfirmed.values())),
    )


def two_factor_line(services: Services, guild: discord.Guild) -> str:
    if guild.id not in services.roles.need_two_factor:
        return ""
    return "⚠️ " + say(
        "Discord refused my last change to a role, because this server requires two-factor "
        "authentication (2FA) for moderation. Ask whoever hosts me to turn on 2FA for the Discord "
        "account that owns this bot."
    )


def ask_for_manage_roles(guild: discord.Guild) -> str:
    link = f"<{roles_link(guild.me.id, guild.id)}>"
    return say("Use this link to give me the Manage Roles permission: {link}", link=link)


def _role_trouble(role: discord.Role, purpose: Purpose, reason: Reason | None, waiting: int) -> str:
    if reason:
        return f"⚠️ {refusal(reason)}"
    may_ping = role.mentionable or role.guild.me.guild_permissions.mention_everyone
    if purpose is Purpose.PING and not may_ping:
        return "⚠️ " + say(
            'Nobody will be pinged until you turn on "Allow anyone to @mention this role" in the '
            "role's settings."
        )
    if waiting:
        return say_count(
            "I still have to add or remove this role for {n} member.",
            "I still have to add or remove this role for {n} members.",
            waiting,
        )
    return ""
