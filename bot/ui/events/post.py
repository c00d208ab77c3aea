"""An event's posts: those that invite players in, and its podium or word that it was cancelled."""

import logging
from functools import partial

import discord

from bot.facts.events import Event, EventPost
from bot.facts.servers import Pause
from bot.pages.actions import ShowEvent
from bot.pages.events import hall_button
from bot.pages.page import BLUE, GREEN, Audience, Button, Page, Row
from bot.pictures.podium import Placing, podium_picture
from bot.play.services import Services
from bot.ui.core.actions import EventPostButton
from bot.ui.core.language import for_everyone
from bot.ui.core.message import Message, row_text
from bot.ui.core.once import Delivery, OnePost, post_once
from bot.words import event_standings as words
from bot.words.figures import dotted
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
        partial(_ending if event.owed is EventPost.ENDING else _invitation, services, event),
        partial(posts.sending, event),
    )
    async with for_everyone(client, services, event.server_id):
        delivery = await post_once(client, services, one)
    if isinstance(delivery, Pause):
        log.info("Could not post for event %d: %s", event.id, delivery.cause)
        await posts.failed(event, delivery)
    elif delivery is Delivery.DONE:
        await posts.posted(event)


def _mark(event: Event) -> EventPostButton:
    assert event.owed is not None
    return EventPostButton(event.id, event.owed)


async def _invitation(services: Services, event: Event) -> Message:
    heading, *lines = words.about(event, services.event_standings.stage(event))
    if event.owed is EventPost.OPENING:
        lines.insert(0, say("The event has started, and you can play now."))
    elif event.owed is EventPost.LAST_ROUND:
        lines.insert(0, say("This is the last round. The event won't repeat after it ends."))
    buttons = [
        Button(say("Play"), _mark(event), GREEN),
        Button(say("Standings"), ShowEvent(event.id)),
    ]
    return Message(Page(heading, lines, [buttons], audience=Audience.CHANNEL))


async def _ending(services: Services, event: Event) -> Message:
    heading, *lines = words.about(event, services.event_standings.stage(event))
    buttons = [Button(say("Standings"), _mark(event), BLUE), hall_button()]
    if event.cancelled:
        return Message(Page(heading, lines, [buttons], audience=Audience.CHANNEL))
    best, more, total = await services.event_standings.podium(event)
    lines[0] = dotted(say("Final standings"), words.players_count(total))
    lines += [row_text(Row(*words.entrant_parts(one, event.terms.deals))) for one in best]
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
    picture = await podium_picture(
        event.terms.name, words.local_day(event, event.ends_at), placings
    )
    return Message(Page(heading, lines, [buttons], picture, audience=Audience.CHANNEL))
