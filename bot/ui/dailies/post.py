"""Writing and sending a server's daily post, once a day whatever happens."""

import asyncio
import hashlib
import logging
from datetime import date, timedelta

import aiohttp
import discord

from bot.play.dailies.days import day_name, difficulty_on
from bot.play.dailies.posts import Post
from bot.play.ranking.leaderboards import Entry, Page
from bot.play.services import Services
from bot.store.ranking.periods import ONE_DAY, Leaderboard, Period, day_of
from bot.store.servers import Server
from bot.ui.core.ids import Route, action
from bot.ui.core.permissions import missing_permissions
from bot.ui.core.screen import BLUE, GREEN, Button, Screen
from bot.ui.core.words import count, place
from bot.ui.together.race import podium
from bot.words.ranking import entry_text, heading
from render.podium import Placing

log = logging.getLogger(__name__)

# Discord drops a repeated nonce for "a few minutes".
NONCE_SECONDS = 120
_BAD_REQUEST = 400


def compose(post: Post) -> Screen:
    """Call this off the event loop."""
    yesterday = post.day - ONE_DAY
    lines = [f"🃏 **Daily challenge · {day_name(post.day)}** · {difficulty_on(post.day)}"]
    for page in post.yesterday:
        lines.append(f"**Yesterday, Draw {page.query.draw}** · {count(page.players, 'player')}")
        lines += _top_three(page)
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
        weekly += _top_three(page)
    first = post.yesterday[0] if post.yesterday else None
    placings = [_placing(entry) for entry in first.entries[:3]] if first else []
    draw = first.query.draw if first else 1
    buttons = [
        Button("Play", action(Route.POST, 1, post.day), GREEN),
        Button("Play Draw 3", action(Route.POST, 3, post.day), BLUE),
        Button("Leaderboard", action(Route.BOARD, Leaderboard.DAY, Period.WEEK, 1, None, 1, 0)),
    ]
    if first:
        in_full = action(Route.BOARD, Leaderboard.DAY, Period.WEEK, draw, yesterday, 1, 0)
        buttons.append(Button("Yesterday in full", in_full))
    return Screen(
        "\n".join(lines),
        [buttons],
        podium("Daily challenge", f"{day_name(yesterday)} · Draw {draw}", placings),
        details="\n".join(["🏆 **Last week's winners**", *weekly]) if weekly else "",
        private=False,
    )


def _top_three(page: Page) -> list[str]:
    lines = [entry_text(page.query.board, entry) for entry in page.entries[:3]]
    if page.medals > 3:
        lines.append(f"…and {page.medals - 3:,} more in {place(page.entries[2].place)} place.")
    return lines


def _placing(entry: Entry) -> Placing:
    # Without the mark, a lower score on a higher step would look like a fault.
    mark = (" points", ", assisted", ", not won")[entry.line.tier]
    return Placing(entry.place, entry.name, f"{abs(entry.line.minus_points):.0f}{mark}")


async def send(client: discord.Client, services: Services, server_id: int) -> None:
    """Post in a server if it is still due: its turn may have come late, even after midnight."""
    today = services.today
    due, guild = await services.posts.due(server_id), client.get_guild(server_id)
    if not due or services.today != today or guild is None or guild.unavailable:
        return
    server = due[0]
    channel = guild.get_channel(server.channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        await _pause(services, server, "its channel was deleted")
        return
    if missing := missing_permissions(channel.permissions_for(guild.me)):
        await _pause(services, server, f"I lost permissions in {channel.mention} ({missing})")
        return
    try:
        await _send_once(services, server, channel, today)
    except discord.NotFound:
        await _pause(services, server, "its channel was deleted")
        return
    except discord.Forbidden:
        await _pause(services, server, f"Discord forbids me to post in {channel.mention}")
        return
    except discord.HTTPException as error:
        if error.status != _BAD_REQUEST:
            raise
        # The same post would be refused all day, and tomorrow's is another.
        log.error("Discord refused today's post for server %d: %s", server_id, error)
    await services.servers.posted(server_id, today)


async def _send_once(
    services: Services, server: Server, channel: discord.TextChannel, day: date
) -> None:
    """The attempt is noted first, so that a crash before the success is noted leaves a trace."""
    doubt = server.sending_since
    if doubt is not None and day_of(doubt) != day:
        doubt = None
    can_look = channel.permissions_for(channel.guild.me).read_message_history
    if doubt is not None and can_look:
        if await _arrived(channel, day, services.clock() - doubt):
            return
        doubt = None
    screen = await asyncio.to_thread(compose, await services.posts.write(server, day))
    if doubt is not None and services.clock() - doubt > NONCE_SECONDS:
        # With no way to look, only the nonce could have ruled out a second post.
        log.warning("Can't tell whether server %d got today's post; not sent again.", server.id)
        return
    await services.servers.sending(server.id, doubt or services.clock())
    nonce = hashlib.sha256(f"{server.id} {day}".encode()).hexdigest()[:25]
    try:
        await channel.send(**screen.as_new(), nonce=nonce)
    except (discord.HTTPException, aiohttp.ClientConnectorError) as error:
        if not can_look and not isinstance(error, discord.DiscordServerError):
            await services.servers.sending(server.id, doubt)  # refused or never sent: no new doubt
        raise


async def _arrived(channel: discord.TextChannel, day: date, seconds_ago: float) -> bool:
    mark = action(Route.POST, 1, day).id
    began = discord.utils.utcnow() - timedelta(seconds=seconds_ago + 60)
    async for message in channel.history(after=began, limit=500):
        buttons = (item for row in message.components for item in getattr(row, "children", ()))
        if message.author == channel.guild.me and any(item.custom_id == mark for item in buttons):
            return True
    return False


async def _pause(services: Services, server: Server, why: str) -> None:
    log.info("Paused the daily post of server %d: %s", server.id, why)
    await services.servers.pause(server, why)
