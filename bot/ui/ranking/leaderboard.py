"""A leaderboard's message and its buttons."""

from datetime import date

from bot.play.ranking.choices import Choice, Day, When
from bot.play.ranking.leaderboards import OwnRecord, Page
from bot.store.ranking.lines import Query
from bot.store.ranking.periods import Leaderboard, Period
from bot.ui.core.ids import Action, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREY, Button, Screen
from bot.words import ranking as words
from bot.words.figures import dotted
from bot.words.games import draw_name
from bot.words.saying import say, say_as


async def command(
    request: Request, board: str | None, period: str | None, draw: int | None
) -> Screen:
    board = board or Day.TODAY
    choice = await request.services.lookups.choose(
        request.who,
        Day(board) if board in tuple(Day) else Leaderboard(board),
        When(period) if period else None,
        draw,
    )
    return await _show(request, choice, 1, private=False, in_place=False)


async def leaderboard(
    request: Request,
    board: Leaderboard,
    period: Period,
    draw: int,
    day: date | None,
    number: int,
    asker: int,
) -> Screen:
    """Whoever taps another's board gets a private copy, with their own place on it."""
    query, mine = Query(board, period, draw, day or request.services.today), asker == request.who.id
    return await _show(request, Choice(query), number, private=not mine, in_place=mine)


async def _show(
    request: Request, choice: Choice, number: int, private: bool, in_place: bool
) -> Screen:
    query = choice.query
    found = await request.services.lookups.leaderboard(request.who, query, number)
    play = Button(say("Play the daily"), action(Route.TODAY, query.draw), BLUE)
    if isinstance(found, OwnRecord):
        note = say("Each server that has added this bot has boards of its own.")
        return Screen("\n".join([*words.own_record_lines(found), f"-# {note}"]), [[play]])
    why = words.mismatch_text(choice.mismatch) if choice.mismatch else ""
    lines = [
        dotted(f"**{words.heading(query)}**", why),
        *words.page_lines(found),
        f"-# {words.footer(found)}",
    ]
    buttons = [play, *_paging(found.page, request.who.id)]
    return Screen("\n".join(lines), [buttons], private=private, in_place=in_place)


def _paging(page: Page, asker: int) -> list[Button]:
    board, period, draw, day = page.query

    def turned(number: int, draw: int = draw) -> Action:
        return action(Route.BOARD, board, period, draw, day, number, asker)

    buttons = []
    if page.pages > 1:
        buttons += [
            Button(say_as("page", "Previous"), turned(page.number - 1), GREY, page.number > 1),
            Button(say_as("page", "Next"), turned(page.number + 1), GREY, page.number < page.pages),
        ]
    if board is not Leaderboard.STREAKS:
        other = 3 if draw == 1 else 1
        buttons.append(Button(draw_name(other), turned(1, other)))
    return buttons
