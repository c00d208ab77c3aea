"""Writing and sending a server's daily post, once a day whatever happens."""

import asyncio
import hashlib
import logging
from datetime import date

import discord

from bot.play.club import Club
from bot.play.days import day_name, difficulty_on
from bot.play.posts import Post
from bot.store.periods import ONE_DAY, Board, Period, day_of
from bot.store.servers import Server
from bot.ui.ids import Route, action
from bot.ui.leaderboard import entry_text, heading
from bot.ui.race import podium
from bot.ui.request import missing_permissions
from bot.ui.screen import BLUE, GREEN, Button, Screen
from bot.ui.words import count
from render.podium import Placing

log = logging.getLogger(__name__)

# Discord drops a repeated nonce for "a few minutes".
NONCE_SECONDS = 120


def compose(post: Post) -> Screen:
    """Call this off the event loop."""
    yesterday = post.day - ONE_DAY
    lines = [f"🃏 **Daily challenge · {day_name(post.day)}** · {difficulty_on(post.day)}"]
    for page in post.yesterday:
        lines.append(f"**Yesterday, Draw {page.query.draw}** · {count(page.players, 'player')}")
        lines += [entry_text(Board.DAY, entry) for entry in page.entries[:3]]
    if not post.yesterday:
        lines.append("Nobody here played yesterday. The podium is yours to take.")
    lines.append(
        f"🔥 Server streak: {count(post.streak, 'day')}."
        if post.streak
        else "Win today's to start this server's streak."
    )
    weekly = []
    for page in post.week:
        weekly.append(f"**{heading(page.query)}**")
        weekly += [entry_text(page.query.board, entry) for entry in page.entries[:3]]
    first = post.yesterday[0] if post.yesterday else None
    placings = [
        Placing(entry.place, entry.name, f"{abs(entry.line.minus_points):.0f} points")
        for entry in (first.entries[:3] if first else ())
    ]
    draw = first.query.draw if first else 1
    buttons = [
        Button("Play", action(Route.POST, 1, post.day), GREEN),
        Button("Play Draw 3", action(Route.POST, 3, post.day), BLUE),
        Button("Leaderboard", action(Route.BOARD, Board.DAY, Period.WEEK, 1, None, 1, 0)),
    ]
    return Screen(
        "\n".join(lines),
        [buttons],
        podium("Daily challenge", f"{day_name(yesterday)} · Draw {draw}", placings),
        details="\n".join(["🏆 **Last week's winners**", *weekly]) if weekly else "",
        private=False,
    )


async def send(client: discord.Client, club: Club, server_id: int) -> None:
    """Note the attempt, post, then note the success: a crash in between leaves a trace."""
    server, now, today = await club.servers.get(server_id), club.clock(), club.today
    guild = client.get_guild(server_id)
    if server.channel_id is None or server.paused or (server.posted_day or "") >= str(today):
        return
    if guild is None or guild.unavailable:
        return
    channel = guild.get_channel(server.channel_id)
    if not isinstance(channel, discord.TextChannel):
        await _pause(club, server, "its channel was deleted")
        return
    if missing := missing_permissions(channel.permissions_for(guild.me)):
        await _pause(club, server, f"I lost permissions in {channel.mention} ({missing})")
        return
    since = server.sending_since
    if since is not None and day_of(since) != today:
        since = None
    try:
        if since is None or not await _may_have_arrived(channel, today, now - since):
            screen = await asyncio.to_thread(compose, await club.posts.write(server, today))
            await club.servers.sending(server_id, since or now)
            nonce = hashlib.sha256(f"{server_id} {today}".encode()).hexdigest()[:25]
            await channel.send(**screen.as_new(), nonce=nonce)
    except discord.NotFound:
        await _pause(club, server, "its channel was deleted")
    except discord.Forbidden:
        await _pause(club, server, f"Discord forbids me to post in {channel.mention}")
    else:
        await club.servers.posted(server_id, today)


async def _may_have_arrived(channel: discord.TextChannel, day: date, seconds_ago: float) -> bool:
    me = channel.guild.me
    if not channel.permissions_for(me).read_message_history:
        # With no way to look, only the nonce can rule out a second post.
        return seconds_ago > NONCE_SECONDS
    mark = action(Route.POST, 1, day).id
    began = discord.utils.utcnow() - (seconds_ago + 60) / 86400 * ONE_DAY
    async for message in channel.history(after=began, limit=300):
        buttons = (item for row in message.components for item in getattr(row, "children", ()))
        if message.author.id == me.id and any(item.custom_id == mark for item in buttons):
            return True
    return False


async def _pause(club: Club, server: Server, why: str) -> None:
    log.info("Paused the daily post of server %d: %s", server.id, why)
    await club.servers.pause(server, why)
