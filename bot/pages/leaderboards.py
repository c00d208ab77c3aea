"""A server's leaderboards, or outside a server the player's own record."""

from dataclasses import replace
from datetime import date

from bot.facts.clock import ONE_DAY
from bot.facts.ranking import TOTALS, Excluded, Leaderboard, Query
from bot.pages import actions as do
from bot.pages.page import BLUE, Audience, Button, Field, Page, Row, paging, with_own_row
from bot.pages.request import Request
from bot.play.ranking.choices import Choice, Day, When
from bot.play.ranking.leaderboards import OwnRecord
from bot.words import ranking as words
from bot.words.figures import dotted
from bot.words.games import draw_name
from bot.words.saying import said, say


async def choose(request: Request, action: do.ChooseLeaderboard) -> Page:
    board = Day(action.board) if action.board in tuple(Day) else Leaderboard(action.board)
    choice = await request.services.lookups.choose(request.who, board, action.period, action.draw)
    return await _page(request, choice, 1, Audience.PUBLIC)


async def show(request: Request, action: do.ShowLeaderboard) -> Page:
    """Turn the asker's own leaderboard. Anyone else gets a private copy, with their own place."""
    query = Query(action.board, action.period, action.draw, action.day or request.services.today)
    own = action.asker == request.who.id
    audience = Audience.PUBLIC if own else Audience.PLAYER
    page = await _page(request, Choice(query), action.page, audience)
    page.in_place = own and request.who.server_id is not None
    return page


async def _page(request: Request, choice: Choice, number: int, audience: Audience) -> Page:
    query, who = choice.query, request.who
    found = await request.services.lookups.leaderboard(who, query, number)
    buttons = [Button(say("Play the daily"), do.TodaysDaily(query.draw), BLUE)]
    other = 3 if query.draw == 1 else 1
    if isinstance(found, OwnRecord):
        heading, *lines = words.own_record_lines(found)
        note = say("To see leaderboards, ask for them in a server that has added this bot.")
        page = Page(heading, lines, notes=[note])
        if who.at_table:
            buttons.append(Button(draw_name(other), do.ChooseLeaderboard(draw=other)))
    else:
        shown, why = found.page, words.mismatch_text(choice.mismatch) if choice.mismatch else ""
        if isinstance(found.place, Excluded):
            audience = Audience.PLAYER
        heading = dotted(say("**{name}**", name=words.heading(query)), why)
        page = Page(heading, notes=[words.footer(found)], audience=audience, boxed=False)
        page.lines = [] if shown.entries else [say("Nobody is on this leaderboard yet.")]
        page.rows = with_own_row(
            shown.entries,
            shown.own,
            shown.near,
            lambda entry: Row(*words.entry_parts(query.board, entry)),
        )
        this = do.ShowLeaderboard(*shown.query, asker=who.id)
        buttons += paging(shown.number, shown.number < shown.pages, lambda n: replace(this, page=n))
        if query.board is not Leaderboard.STREAKS:
            buttons.append(Button(draw_name(other), replace(this, draw=other)))
        if query.board is Leaderboard.DAY and shown.entries:
            watch = do.ChooseWatched(query.draw, query.day, shown.number)
            buttons.append(Button(say("Watch a game"), watch))
    if who.at_table:
        page.fields = _options(query, request.services.today)
        buttons.insert(0, Button(say("Show"), do.ChooseLeaderboard(draw=query.draw)))
    page.buttons = [buttons]
    return page


def _options(query: Query, today: date) -> list[Field]:
    """Make the form that stands in for the options of `/solitaire leaderboard`."""
    board: str = query.board
    if query.board is Leaderboard.DAY:
        board = Day.YESTERDAY if query.day == today - ONE_DAY else Day.TODAY
    shown = (when for when in When if when.of(query.board, query.draw, today).key == query.key)
    period = next(shown, None) if query.board in TOTALS else None
    return [
        Field("board", say("Leaderboard"), board, said(words.BOARD_CHOICES)),
        Field("period", say("Period"), period, {None: "–", **said(words.PERIOD_NAMES)}),
    ]
