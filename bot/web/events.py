"""Events at the table: their standings, and the next deal."""

from bot.play.accounts.players import Caller
from bot.play.services import Services
from bot.web.asks import Fields
from bot.web.menus import opens
from bot.web.messages import Button, Panel, Row, Tone
from bot.words import event_standings as words
from bot.words.saying import say, say_as, verbatim


async def panel(services: Services, who: Caller, ask: Fields) -> Panel:
    """Without an id: the one event that there is, or a choice of them."""
    event_id = ask.number("id", default=0)
    if not event_id:
        found = await services.event_standings.open_to(who)
        if len(found) != 1:
            none = [] if found else [say("No event is running in your server.")]
            buttons = [opens(verbatim(one.terms.name), "event", id=one.id) for one in found]
            return Panel(say("Events"), none, buttons)
        event_id = found[0].id
    page = await services.event_standings.page(who, event_id, ask.number("page", default=1))
    event, buttons = page.event, []
    lines = [words.terms_line(event), words.stage_line(event, page.stage)]
    if page.next_deal is not None:
        lines.append(words.rules_line(event))
        buttons.append(
            Button(words.play_label(page), {"do": "event", "id": event_id}, Tone.PRIMARY)
        )
    for label, step in ((say_as("page", "Previous"), -1), (say_as("page", "Next"), 1)):
        if 1 <= page.page + step <= page.pages:
            buttons.append(opens(label, "event", id=event_id, page=page.page + step))
    own = [page.own] if page.own is not None and page.own not in page.entrants else []
    rows = [
        Row(
            [words.place_of(one), verbatim(one.name), words.feat(one, event.terms.deals)],
            one.player_id == who.id,
        )
        for one in page.entrants + own
    ]
    return Panel(words.heading(event), [*lines, words.footer(page)], buttons, rows)
