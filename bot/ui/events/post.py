"""An event's two posts: its announcement, and its podium or word that it was cancelled."""

import logging
from functools import partial

import discord

from bot.pictures.podium import Placing, podium_picture
from bot.play.services import Services
from bot.store.events.events import Event, Owed
from bot.store.ranking.periods import day_of
from bot.store.servers.settings import Pause
from bot.ui.core.ids import Action, Route, action
from bot.ui.core.language import for_everyone
from bot.ui.core.once import OnePost, Went, post_once
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREEN, Attachment, Button, Screen
from bot.ui.events.standings import about, hall_button
from bot.words import event_standings as words
from bot.words.figures import day_name, dotted
from bot.words.games import points_count
from bot.words.saying import say, say_count

log = logging.getLogger(__name__)


async def send(client: discord.Client, services: Services, event_id: int) -> None:
    posts = services.event_posts
    event = await posts.owing(event_id)
    if event is None:
        return
    one = OnePost(
        event.server_id,
        event.channel_id,
        f"event {event.id} {event.owed}",
        _mark(event),
        event.sending_since,
        partial(_announcement if event.owed is Owed.ANNOUNCEMENT else _ending, services, event),
        partial(posts.sending, event),
    )
    async with for_everyone(client, services, event.server_id):
        went = await post_once(client, services, one)
    if isinstance(went, Pause):
        log.info("Could not post for event %d: %s", event.id, went.cause)
        await posts.failed(event, went)
    elif went is Went.DONE:
        await posts.posted(event)


async def tapped(_: Request, event_id: int, post: Owed) -> Action:
    """A post's first button."""
    if post is Owed.ANNOUNCEMENT:
        return action(Route.EVENT_PLAY, event_id)
    return action(Route.EVENT, event_id, 0)


def _mark(event: Event) -> Action:
    return action(Route.EVENT_POST, event.id, event.owed)


async def _announcement(services: Services, event: Event) -> Screen:
    lines = about(event, services.event_standings.stage(event))
    buttons = [
        Button(say("Play"), _mark(event), GREEN),
        Button(say("Standings"), action(Route.EVENT, event.id, 0)),
    ]
    return Screen("\n".join(lines), [buttons], private=False)


async def _ending(services: Services, event: Event) -> Screen:
    lines = about(event, services.event_standings.stage(event))
    buttons = [Button(say("Standings"), _mark(event), BLUE), hall_button()]
    if event.cancelled:
        return Screen("\n".join(lines), [buttons], private=False)
    best, more, total = await services.event_standings.podium(event)
    lines[1] = dotted(say("Final standings"), words.players_count(total))
    lines += [words.entrant_text(one, event.terms.deals) for one in best]
    if more:
        tied = say_count(
            "…and {n} more in {place} place.",
            "…and {n} more in {place} place.",
            more,
            place=words.place_of(best[-1]),
        )
        lines.append(tied)
    if not best:
        lines.append(say("Nobody scored a point."))
    placings = [
        Placing(one.place, one.name, points_count(one.points), one.username) for one in best
    ]
    picture = await podium_picture(event.terms.name, day_name(day_of(event.ends_at)), placings)
    return Screen("\n".join(lines), [buttons], Attachment(*picture), private=False)
