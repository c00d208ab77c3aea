"""An event's standings, its next deal, and the hall of fame."""

from functools import partial

from bot.facts.events import Event
from bot.facts.ranking import Excluded
from bot.pages import actions as do
from bot.pages.page import BLUE, GREEN, Button, Page, Row, paging, with_own_row
from bot.pages.request import Request
from bot.play.events.refusals import EventRefusal
from bot.play.events.standings import Stage
from bot.play.games.boards import Board
from bot.play.refusals import Refusal
from bot.words import event_standings as words
from bot.words.figures import dotted
from bot.words.markup import PLAIN
from bot.words.ranking import excluded_text
from bot.words.saying import say, say_count, speaking, verbatim

_MOST_LISTED = 10


async def find(request: Request, action: do.FindEvent) -> Page | do.ShowEvent:
    """Find an event by its name. With none, offer those that are open, or else show the last."""
    services, name = request.services, action.name
    if not name.strip() and (found := await services.event_standings.open_to(request.who)):
        return do.ShowEvent(found[0].id) if len(found) == 1 else _which(request, found)
    return do.ShowEvent((await services.events.find(request.need_server(), name)).id)


async def show(request: Request, action: do.ShowEvent) -> Page:
    found = await request.services.event_standings.page(request.who, action.event_id, action.page)
    event, buttons = found.event, []
    heading, *lines = words.about(event, found.stage)
    if found.next_deal is not None:
        buttons.append(Button(words.play_label(found), do.PlayEvent(event.id), GREEN))
    elif found.stage is Stage.RUNNING and not found.barred:
        lines.append(say("You have played every deal."))
    if found.barred:
        lines.append(excluded_text(Excluded.BARRED))
    elif found.removed:
        lines.append(
            say_count(
                "An admin removed your result for deal {deals}.",
                "An admin removed your results for deals {deals}.",
                len(found.removed),
                deals=", ".join(map(str, found.removed)),
            )
        )
    buttons += paging(found.page, found.page < found.pages, partial(do.ShowEvent, event.id))
    buttons += [hall_button()] if request.who.server_id == event.server_id else []
    rows = with_own_row(
        found.entrants,
        found.own,
        found.near,
        lambda one: Row(*words.entrant_parts(one, event.terms.deals)),
    )
    rows.append(Row(words.footer(found)))
    return Page(heading, lines, [buttons], rows=rows, in_place=action.page > 0)


async def play(request: Request, action: do.PlayEvent) -> Board | do.ShowEvent:
    try:
        return await request.services.entries.play(request.who, action.event_id, request.roles)
    except Refusal as refusal:
        if refusal.reason is EventRefusal.ALL_PLAYED:
            return do.ShowEvent(action.event_id)
        raise


async def hall(request: Request, action: do.HallOfFame) -> Page:
    found = await request.services.event_standings.hall(request.need_server(), action.page)
    rows = [Row(words.won_text(won)) for won in found.won] or [
        Row(say("No event has ended here yet."))
    ]
    buttons = paging(found.page, found.more, do.HallOfFame)
    return Page(say("🏆 **Hall of fame**"), [], [buttons], rows=rows, in_place=action.page > 0)


def hall_button() -> Button:
    return Button(say("Hall of fame"), do.HallOfFame())


def _which(request: Request, events: list[Event]) -> Page:
    stage, events = request.services.event_standings.stage, events[:_MOST_LISTED]
    rows = [
        Row(dotted(words.heading(one), words.terms_line(one), words.stage_line(one, stage(one))))
        for one in events
    ]
    with speaking(markup=PLAIN):
        buttons = [
            Button(verbatim(one.terms.name), do.ShowEvent(one.id, 1), BLUE) for one in events
        ]
    buttons += [hall_button()] if request.who.server_id else []
    return Page(say("Which event?"), [], [buttons], rows=rows)
