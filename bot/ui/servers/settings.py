"""An admin's commands for the daily post."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.play.servers.zones import post_time
from bot.ui.core.permissions import need_to_post_in
from bot.ui.core.request import Request
from bot.ui.core.screen import MOST_OPTIONS, Screen
from bot.ui.servers.mentions import local_time
from bot.ui.servers.summary import hour_advice
from bot.words.saying import say
from bot.words.zones import hour_text, zone_label, zones_like


async def set_channel(
    request: Request, channel: discord.TextChannel, hour: int | None, zone: str | None
) -> Screen:
    server_id, services = request.need_server(), request.services
    need_to_post_in(channel)
    server = await services.servers.set_channel(server_id, channel.id, hour, zone, request.who)
    lines = [
        say(
            "I'll post in {channel} each day at {time} ({local_time} your time). "
            "If that has passed today and no post has gone out, one follows in a moment.",
            channel=channel.mention,
            time=hour_text(server.hour, server.time_zone),
            local_time=local_time(post_time(services.today, server.hour, server.time_zone)),
        ),
        hour_advice(server, services.today),
    ]
    if not channel.permissions_for(channel.guild.me).read_message_history:
        advice = say(
            "With Read Message History there, I could check whether a post arrived during an "
            "outage. Without it I skip that day's, rather than post twice."
        )
        lines.append(f"-# {advice}")
    return Screen("\n".join(filter(None, lines)))


async def stop_posts(request: Request) -> Screen:
    await request.services.servers.stop_posts(request.need_server(), request.who)
    return Screen(say("The daily post is off."))


async def offered_zones(typed: str, now: float) -> list[Choice[str]]:
    found: list[str | None] = [None] if "utc".startswith(typed.strip().casefold()) else []
    found += await asyncio.to_thread(zones_like, typed)  # the first search reads every zone's file
    return [Choice(name=zone_label(one, now), value=one or "UTC") for one in found[:MOST_OPTIONS]]
