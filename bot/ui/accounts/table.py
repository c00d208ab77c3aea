"""The way from chat to the table in the browser."""

from collections.abc import Sequence

from bot.play.accounts.sign_ins import BROWSER_DAYS, LINK_MINUTES
from bot.ui.core.errors import Declined
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import ROW, ROWS, Button, Link, Row, Screen
from bot.words.saying import say, say_as, say_count


async def link(request: Request, shared: bool) -> Screen:
    """`shared` opens the channel's co-op game, and not the player's own."""
    host = request.services.host
    if host.table_url is None:
        raise Declined(
            say("Whoever runs this bot hasn't turned the table on. `/solitaire play` works here.")
        )
    # After the #, the secret is in no request, and so in no log and no preview.
    secret = await request.services.sign_ins.new_link(request.who)
    address = f"{host.table_url}/{'?coop=1' if shared else ''}#{secret}"
    buttons: list[Button | Link] = [Link(say("Open the table"), address)]
    if host.activity:
        buttons.append(Button(say("Open inside Discord"), action(Route.ACTIVITY)))
    told = [
        say("**The table** shows this same game in your browser, where you can drag the cards."),
        say_count(
            "The link works once, within {n} minute. Don't pass it on.",
            "The link works once, within {n} minutes. Don't pass it on.",
            LINK_MINUTES,
        ),
        say_count(
            "It signs that browser in as you for {n} day.",
            "It signs that browser in as you for {n} days.",
            BROWSER_DAYS,
        ),
    ]
    return Screen(" ".join(told), [buttons])


async def activity(request: Request) -> Screen:
    text = say("I couldn't open the table inside Discord. `/solitaire table` gives you a link.")
    return Screen(text, launches=request.services.host.activity)


def table_button(shared: bool) -> Button:
    return Button(say_as("button: play in the browser", "Table"), action(Route.TABLE, shared))


def with_table_button(rows: Sequence[Row], shared: bool) -> Sequence[Row]:
    """In a last row of its own, so that no other button moves for it."""
    button = table_button(shared)
    *above, last = rows
    if len(rows) < ROWS:
        return [*rows, [button]]
    fits = len(last) < ROW and all(isinstance(item, Button) for item in last)
    return [*above, [*last, button]] if fits else rows
