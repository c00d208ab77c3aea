"""An admin's commands for the daily post."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.pages.page import Page, notice
from bot.play.servers.zones import post_time
from bot.ui.core.controls import MOST_OPTIONS
from bot.ui.core.permissions import need_to_post_in
from bot.ui.request import ChatRequest
from bot.ui.servers.mentions import local_time
from bot.ui.servers.summary import hour_advice, next_post
from bot.words.saying import say
from bot.words.zones import hour_text, zone_label, zones_like


async def set_channel(
    request: ChatRequest, channel: discord.TextChannel, hour: int | None, zone: str | None
) -> Page:
    server_id, services = request.need_server(), request.services
    need_to_post_in(channel)
    server = await services.servers.set_channel(server_id, channel.id, hour, zone, request.who)
    lines = [
        say(
            "I'll post in {channel} each day at {time} ({local_time} your time).",
            channel=channel.mention,
            time=hour_text(server.hour, server.time_zone),
            local_time=local_time(post_time(services.today, server.hour, server.time_zone)),
        ),
        next_post(server, services.clock()),
        hour_advice(server, services.today),
    ]
    page = Page("", lines)
    if not channel.permissions_for(channel.guild.me).read_message_history:
        advice = say(
            "Consider giving me the Read Message History permission in that channel. It lets me "
            "check after an outage whether my post arrived. Without it, I may skip that day's "
            "post to avoid posting twice."
        )
        page.notes.append(advice)
    return page


async def stop_posts(request: ChatRequest) -> Page:
    await request.services.servers.stop_posts(request.need_server(), request.who)
    return notice(say("The daily post is off."))


async def offered_zones(typed: str, now: float) -> list[Choice[str]]:
    found: list[str | None] = [None] if "utc".startswith(typed.strip().casefold()) else []
    found += await asyncio.to_thread(zones_like, typed)  # the first search reads every zone's file
    return [Choice(name=zone_label(one, now), value=one or "UTC") for one in found[:MOST_OPTIONS]]
