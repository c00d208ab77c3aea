"""/solitaire event: the standings, the next deal, and the hall of fame."""

import discord

from bot.play.events.refusals import NeedsRole, WhyNot
from bot.play.events.standings import EventPage, Stage
from bot.play.refusals import Refusal
from bot.store.events.events import Event
from bot.ui.core.errors import Declined
from bot.ui.core.ids import Action, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREEN, GREY, Button, Screen, in_rows
from bot.ui.games.playing import show
from bot.words import event_standings as words
from bot.words.figures import dotted
from bot.words.markup import PLAIN
from bot.words.saying import say, say_as, say_count, speaking, verbatim

_MOST_LISTED = 10


async def command(request: Request, name: str) -> Screen | Action:
    services, who = request.services, request.who
    if not name.strip() and (found := await services.event_standings.open_to(who)):
        return action(Route.EVENT, found[0].id, 0) if len(found) == 1 else _list(request, found)
    return action(Route.EVENT, (await services.events.find(request.need_server(), name)).id, 0)


async def page(request: Request, event_id: int, number: int) -> Screen:
    """Page 0 is the first, as a new message: its button is under something worth keeping."""
    found = await request.services.event_standings.page(request.who, event_id, number)
    event = found.event
    lines = about(event, found.stage)
    if found.stage is Stage.RUNNING and found.next_deal is None:
        lines.append(say("You have played every deal."))
    deals = event.terms.deals
    entrants = [words.entrant_text(one, deals) for one in found.entrants]
    if found.own is not None and found.own not in found.entrants:
        entrants += ["…", words.entrant_text(found.own, deals)]
    details = "\n".join([*entrants, words.footer(found)])
    buttons = _buttons(found, here=request.who.server_id == event.server_id)
    return Screen("\n".join(lines), in_rows(buttons), details=details, in_place=number > 0)


async def play(request: Request, event_id: int) -> Screen | Action:
    user, guild = request.interaction.user, request.interaction.guild
    roles = [role.id for role in user.roles] if isinstance(user, discord.Member) else []
    try:
        return await show(
            request, await request.services.entries.play(request.who, event_id, roles)
        )
    except Refusal as refusal:
        if refusal.reason is WhyNot.ALL_PLAYED:
            return action(Route.EVENT, event_id, 0)
        if not isinstance(refusal.reason, NeedsRole) or guild is None:
            raise
        role = guild.get_role(refusal.reason.role_id)
        if role is None:
            raise Declined(role_deleted()) from None
        raise Declined(say("That event is for members with {role}.", role=role.mention)) from None


async def hall(request: Request, number: int) -> Screen:
    found = await request.services.event_standings.hall(request.need_server(), number)
    lines = [words.won_text(won) for won in found.won] or [say("No event has ended here yet.")]
    buttons = [
        Button(
            say_as("page", "Previous"), action(Route.HALL, found.page - 1), GREY, found.page > 1
        ),
        Button(say_as("page", "Next"), action(Route.HALL, found.page + 1), GREY, found.more),
    ]
    rows = [buttons] if found.more or found.page > 1 else []
    return Screen(say("🏆 **Hall of fame**"), rows, details="\n".join(lines), in_place=number > 0)


def about(event: Event, stage: Stage) -> list[str]:
    lines = [dotted(words.heading(event), words.terms_line(event)), words.stage_line(event, stage)]
    if stage not in (Stage.COMING, Stage.RUNNING):
        return lines
    lines.append(words.rules_line(event))
    if event.terms.role_id is not None:
        role = f"<@&{event.terms.role_id}>"
        lines.append(say("For members with {role}.", role=role))
    if days := event.terms.account_age:
        lines.append(
            say_count(
                "For Discord accounts that are at least {n} day old.",
                "For Discord accounts that are at least {n} days old.",
                days,
            )
        )
    return lines


def role_deleted() -> str:
    return say(
        "That event's role was deleted, so nobody new can enter. Those who have entered play on. "
        "An admin can cancel it and create another."
    )


def hall_button() -> Button:
    return Button(say("Hall of fame"), action(Route.HALL, 0))


def _buttons(found: EventPage, here: bool) -> list[Button]:
    event_id, number, buttons = found.event.id, found.page, []
    if found.next_deal is not None:
        buttons.append(Button(words.play_label(found), action(Route.EVENT_PLAY, event_id), GREEN))
    if found.pages > 1:
        before, after = (action(Route.EVENT, event_id, number + step) for step in (-1, 1))
        buttons.append(Button(say_as("page", "Previous"), before, GREY, number > 1))
        buttons.append(Button(say_as("page", "Next"), after, GREY, number < found.pages))
    return [*buttons, hall_button()] if here else buttons


def _list(request: Request, events: list[Event]) -> Screen:
    stage, events = request.services.event_standings.stage, events[:_MOST_LISTED]
    lines = [
        dotted(words.heading(one), words.terms_line(one), words.stage_line(one, stage(one)))
        for one in events
    ]
    with speaking(markup=PLAIN):
        buttons = [
            Button(verbatim(one.terms.name), action(Route.EVENT, one.id, 1), BLUE) for one in events
        ]
    buttons += [hall_button()] if request.who.server_id else []
    return Screen(say("Which event?"), in_rows(buttons), details="\n".join(lines))
