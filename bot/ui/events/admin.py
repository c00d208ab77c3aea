"""What an admin does with events: create, cancel, download results, and see what is wrong."""

import asyncio
from datetime import datetime

import discord

from bot.play.events.standings import Stage
from bot.play.servers.zones import clock_of
from bot.store.events.events import Event, Terms
from bot.ui.core.errors import Declined
from bot.ui.core.permissions import need_to_post_in
from bot.ui.core.request import Request
from bot.ui.core.screen import Attachment, Screen
from bot.ui.core.trouble import why_no_post
from bot.ui.events.standings import about, role_deleted
from bot.words import event_standings as words
from bot.words.event_results import results_csv
from bot.words.events import local_time
from bot.words.figures import dotted
from bot.words.saying import say, verbatim
from bot.words.typed import phrasebook


async def create(request: Request, terms: Terms, starts: str) -> Screen:
    request.need_server()
    services, channel = request.services, _channel(request)
    event = await services.events.create(request.who, terms, starts, phrasebook())
    lines = [
        say("Created. I'll announce it here in a moment, and post the podium here at the end."),
        *about(event, services.event_standings.stage(event)),
    ]
    if starts.strip():
        start = datetime.fromtimestamp(event.starts_at, clock_of(event.zone))
        lines.append(say("I read its start as {time}.", time=local_time(start)))
    trade = _trade(terms.own_deals)
    lines.append(f"-# {trade}")
    if not channel.permissions_for(channel.guild.me).read_message_history:
        advice = say(
            "With Read Message History here, I could check whether a post arrived during an "
            "outage. Without it I skip that post, rather than make it twice."
        )
        lines.append(f"-# {advice}")
    return Screen("\n".join(lines))


async def cancel(request: Request, typed: str, let_finish: bool) -> Screen:
    events = request.services.events
    event = await events.find_exactly(request.need_server(), typed.strip() or "?")
    name = verbatim(event.terms.name)
    if let_finish:
        await events.stop_repeating(request.who, event)
        return Screen(say("**{name}** runs to its end, and is not held again.", name=name))
    await events.cancel(request.who, event)
    return Screen(
        say("**{name}** is cancelled. Its open games end now, and it has no winner.", name=name)
    )


async def results(request: Request, typed: str) -> Screen:
    services = request.services
    event = await services.events.find(request.need_server(), typed, past_first=True)
    found = await services.event_standings.results(request.who, event)
    stage = services.event_standings.stage(event)
    lines = [dotted(words.heading(event), words.players_count(len(found)))]
    lines.append(words.stage_line(event, stage))
    if stage is not Stage.ENDED:
        lines.append(say("These results are not final."))
    file = Attachment(await asyncio.to_thread(results_csv, event, found), "results.csv")
    no_file = say("Discord won't take a file from me here just now. Try again later.")
    return Screen("\n".join(lines), attachment=file, without_file=no_file)


async def troubles(request: Request) -> list[str]:
    """For the server's status: whatever hinders its current events or its last."""
    events, server_id, guild = (
        request.services.events,
        request.need_server(),
        request.interaction.guild,
    )
    lines = []
    for event in [*await events.current(server_id), *await events.past(server_id, 1)]:
        if told := _trouble(event, guild):
            lines.append(dotted(words.heading(event), " ".join(told)))
    return lines


def _trouble(event: Event, guild: discord.Guild | None) -> list[str]:
    told, role_id = [], event.terms.role_id
    if event.trouble is not None:
        then = say("I'll keep trying to post.") if event.owed else say("A post was not made.")
        told += [why_no_post(event.trouble, f"<#{event.channel_id}>"), then]
    if role_id and guild and not event.closed and guild.get_role(role_id) is None:
        told.append(role_deleted())
    return told


def _channel(request: Request) -> discord.TextChannel:
    guild = request.interaction.guild
    channel = guild.get_channel(request.who.channel_id) if guild else None
    if not isinstance(channel, discord.TextChannel):
        raise Declined(
            say("Create an event in a text channel, not a thread: its podium is posted there.")
        )
    need_to_post_in(channel)
    return channel


def _trade(own_deals: bool) -> str:
    if own_deals:
        return say(
            "With own deals, a second account can scout nothing, but some get kinder cards than "
            "others. Luck is large in any format, so for a prize use 10 deals or more."
        )
    return say(
        "With shared deals, all face the same cards, but a second account or a friend can scout "
        "them. For a prize, consider `own_deals`, and 10 deals or more against luck."
    )
