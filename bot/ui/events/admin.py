"""What an admin does with events: create, cancel, download results, and see what is wrong."""

import asyncio
from datetime import datetime

import discord

from bot.facts.events import Event, Terms
from bot.pages.page import Page, notice
from bot.pages.request import Declined
from bot.play.events.standings import Stage
from bot.play.servers.zones import clock_of
from bot.ui.core.permissions import need_to_post_in
from bot.ui.core.trouble import why_no_post
from bot.ui.events.entering import role_deleted
from bot.ui.request import ChatRequest
from bot.words import event_standings as words
from bot.words.event_results import results_csv
from bot.words.events import local_time
from bot.words.figures import dotted
from bot.words.saying import say, verbatim
from bot.words.typed import phrasebook


async def create(request: ChatRequest, terms: Terms, starts: str) -> Page:
    request.need_server()
    services, channel = request.services, _channel(request)
    event = await services.events.create(request.who, terms, starts, phrasebook())
    lines = [
        say(
            "I've created the event. I'll announce it in this channel in a moment, and post the "
            "top three here when it ends."
        ),
        *words.about(event, services.event_standings.stage(event)),
    ]
    if starts.strip():
        start = datetime.fromtimestamp(event.starts_at, clock_of(event.zone))
        lines.append(say("I understood the start time as {time}.", time=local_time(start)))
    notes = [_trade(terms.own_deals)]
    if not channel.permissions_for(channel.guild.me).read_message_history:
        advice = say(
            "Consider giving me the Read Message History permission in this channel. It lets me "
            "check after an outage whether my post arrived. Without it, I may skip that post to "
            "avoid posting twice."
        )
        notes.append(advice)
    return Page("", lines, notes=notes)


async def cancel(request: ChatRequest, typed: str, let_finish: bool) -> Page:
    events = request.services.events
    found = await events.find_exactly(request.need_server(), typed.strip())
    event = await events.cancel(request.who, found.id, let_finish)
    name = verbatim(event.terms.name)
    if not event.cancelled:
        return notice(
            say(
                "**{name}** will run until its scheduled end, and won't repeat after that.",
                name=name,
            )
        )
    if event.is_later_round:
        return Page("", words.about(event, Stage.CANCELLED))
    return notice(
        say(
            "**{name}** is cancelled and has no winner. Any of its games that are still being "
            "played end now.",
            name=name,
        )
    )


async def results(request: ChatRequest, typed: str) -> Page:
    services = request.services
    event = await services.events.find(request.need_server(), typed, past_first=True)
    found = await services.event_standings.results(request.who, event)
    stage = services.event_standings.stage(event)
    lines = [dotted(words.heading(event), words.players_count(len(found)))]
    lines.append(words.stage_line(event, stage))
    if not event.closed:
        lines.append(say("These results are not final."))
    table = await asyncio.to_thread(results_csv, event, found)
    return Page("", lines, file=(table, "results.csv"))


async def troubles(request: ChatRequest) -> list[str]:
    """List what is wrong with a server's current events and its last one, for its status."""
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
        then = (
            say("I'll keep trying to post.")
            if event.owed
            else say("I couldn't send one of this event's posts, and I won't try again.")
        )
        told += [why_no_post(event.trouble, f"<#{event.channel_id}>"), then]
    if role_id and guild and not event.closed and guild.get_role(role_id) is None:
        told.append(role_deleted())
    return told


def _channel(request: ChatRequest) -> discord.TextChannel:
    guild = request.interaction.guild
    channel = guild.get_channel(request.who.channel_id) if guild else None
    if not isinstance(channel, discord.TextChannel):
        raise Declined(
            say(
                "You can't create an event here. Run the command in a text channel (not a "
                "thread), where I can post the announcement and the winners."
            )
        )
    need_to_post_in(channel)
    return channel


def _trade(own_deals: bool) -> str:
    if own_deals:
        return say(
            "Each player gets different cards, so nobody can preview them with a second account, "
            "but some players will get easier cards than others. If there is a prize, use 10 or "
            "more deals so that luck matters less."
        )
    return say(
        "Everyone gets the same cards, so a player could learn them in advance from a friend or "
        "a second account. If there is a prize, consider `own_deals` to prevent that, and use 10 "
        "or more deals so that luck matters less."
    )
