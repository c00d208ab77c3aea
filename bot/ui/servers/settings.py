"""An admin's commands for the daily post, and the server's status."""

import discord

from bot.store.ranking.periods import start_of
from bot.store.servers.settings import Server
from bot.ui.core.errors import Declined
from bot.ui.core.permissions import missing_permissions
from bot.ui.core.request import Request
from bot.ui.core.screen import Screen
from bot.ui.core.trouble import why_no_post
from bot.ui.events.admin import troubles
from bot.ui.servers import moderation
from bot.words.saying import say


async def set_channel(request: Request, channel: discord.TextChannel, hour: int | None) -> Screen:
    server_id = request.need_server()
    granted = channel.permissions_for(channel.guild.me)
    if missing := missing_permissions(granted):
        raise Declined(
            say(
                "I can't post in {channel}. Grant me these there first: {missing}.",
                channel=channel.mention,
                missing=missing,
            )
        )
    hour = await request.services.servers.set_channel(server_id, channel.id, hour)
    local_time = f"<t:{int(start_of(request.services.today)) + hour * 3600}:t>"
    lines = [
        say(
            "I'll post in {channel} each day at {time} UTC ({local_time} your time). "
            "If that has passed today and no post has gone out, one follows in a moment.",
            channel=channel.mention,
            time=_on_the_hour(hour),
            local_time=local_time,
        )
    ]
    if hour == 0:
        lines.append(
            say("While someone here is still playing yesterday's, it waits, until 01:00 at most.")
        )
    if not granted.read_message_history:
        advice = say(
            "With Read Message History there, I could check whether a post arrived during an "
            "outage. Without it I skip that day's, rather than post twice."
        )
        lines.append(f"-# {advice}")
    return Screen("\n".join(lines))


async def stop_posts(request: Request) -> Screen:
    await request.services.servers.stop_posts(request.need_server())
    return Screen(say("The daily post is off."))


async def status(request: Request) -> Screen:
    services, server_id = request.services, request.need_server()
    decisions = await services.moderation.decisions(server_id)
    lines = [_post_line(await services.servers.get(server_id)), *moderation.summary(decisions)]
    details = "\n".join(
        filter(None, [*await troubles(request), moderation.whose_removed(decisions)])
    )
    return Screen("\n".join(lines), details=details)


def _post_line(server: Server) -> str:
    if server.channel_id is None:
        return say("Daily post: off. Turn it on with `/solitaire-admin channel`.")
    channel, time = f"<#{server.channel_id}>", _on_the_hour(server.hour)
    if server.paused is None:
        return say("Daily post: {channel} at {time} UTC.", channel=channel, time=time)
    why = why_no_post(server.paused, channel)
    return " ".join([say("Daily post: **paused**."), why, say("Set the channel again to resume.")])


def _on_the_hour(hour: int) -> str:
    return f"{hour:02}:00"
