"""Leaderboards, as text that a screen reader can read."""

import unicodedata
from datetime import date

from bot.play.allowances import Cost
from bot.play.dailies.days import day_name
from bot.play.ranking.leaderboards import Entry, OwnRecord, Page
from bot.store.ranking.periods import ONE_DAY, Leaderboard, Period
from bot.store.ranking.standings import Line, Query
from bot.ui.core.ids import Action, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREY, Button, Screen
from bot.ui.core.words import count, duration, place, plain

NAMES = {
    Leaderboard.DAY: "Daily",
    Leaderboard.DAILIES: "Dailies",
    Leaderboard.FREE: "Free games",
    Leaderboard.STREAKS: "Streaks",
    Leaderboard.RACES: "Race wins",
}
_PERIODS = {Period.WEEK: "this week", Period.MONTH: "this month", Period.ALL: "all time"}
_LONGEST_NAME = 68  # once escaped


async def command(request: Request, board: str | None, period: str | None, draw: int) -> Action:
    day = request.services.today
    if board == "yesterday":
        board, day = Leaderboard.DAY, day - ONE_DAY
    # A single day has no week or month, so a period asks for the dailies added up.
    if board in (None, "today"):
        board = Leaderboard.DAILIES if period else Leaderboard.DAY
    return action(Route.BOARD, Leaderboard(board), Period(period or "week"), draw, day, 1, 0)


async def leaderboard(
    request: Request,
    board: Leaderboard,
    period: Period,
    draw: int,
    day: date | None,
    number: int,
    asker: int,
) -> Screen:
    services, who = request.services, request.who
    services.allowances.take(who.id, Cost.REPORT)
    query = Query(board, period, draw, day or services.today)
    if who.server_id is None:
        record = await services.ranking.own_record(who.id, draw, query.day)
        return Screen(_own_record(query, record), [[_play(draw)]])
    page = await services.ranking.page(who.server_id, query, who.id, number)
    lines = [f"**{heading(query)}**", *(entry_text(board, entry) for entry in page.entries)]
    if not page.entries:
        lines.append("Nobody is on this board yet.")
    if page.own is not None and page.own not in page.entries:
        lines += ["…", entry_text(board, page.own)]
    lines.append(await _footer(request, page))

    def turned(number: int, draw: int = draw) -> Action:
        return action(Route.BOARD, board, period, draw, query.day, number, who.id)

    buttons = [_play(draw)]
    if page.pages > 1:
        buttons += [
            Button("Previous", turned(page.number - 1), GREY, page.number > 1),
            Button("Next", turned(page.number + 1), GREY, page.number < page.pages),
        ]
    if board is not Leaderboard.STREAKS:
        buttons.append(Button(f"Draw {4 - draw}", turned(1, 4 - draw)))
    # Whoever else taps gets a copy of their own, with their own place on it.
    mine = asker == who.id
    public = mine or request.interaction.message is None
    return Screen("\n".join(lines), [buttons], private=not public, in_place=mine)


def _play(draw: int) -> Button:
    return Button("Play the daily", action(Route.TODAY, draw), BLUE)


def heading(query: Query) -> str:
    board, period, draw, day = query
    if board is Leaderboard.STREAKS:
        return "Streaks · days in a row with a daily won"
    if board is Leaderboard.DAY:
        when = day_name(day)
    elif period is Period.WEEK:
        when = f"week of {day_name(period.span(day)[0])}"
    else:
        when = f"{day:%B %Y}" if period is Period.MONTH else "all time"
    return f"{NAMES[board]} · {when} · Draw {draw}"


def entry_text(board: Leaderboard, entry: Entry) -> str:
    return f"{place(entry.place)} **{_name(entry.name)}** · {line_text(board, entry.line)}"


def _name(name: str) -> str:
    """Safe, short enough for a full page to fit a message, and unable to reorder its line."""
    text = plain(name)
    while len(text.encode("utf-16-le")) > 2 * _LONGEST_NAME:
        name = name[:-1]
        text = plain(f"{name}…")
    # Without a left-to-right mark, the figures after a Hebrew or Arabic name jump before it.
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"\u200e{text}\u200e" if backwards else text


def line_text(board: Leaderboard, line: Line) -> str:
    points = f"{abs(line.minus_points):,.1f}".removesuffix(".0")
    if board is Leaderboard.DAY:
        parts = [f"{points} points", count(line.moves, "move"), duration(line.extra)]
        return " · ".join(parts + ["not won"] * (line.tier == 2) + ["assisted"] * line.assisted)
    if board is Leaderboard.STREAKS:
        return f"{count(int(-line.minus_points), 'day')} · best {line.extra}"
    assisted = f", {line.assisted} assisted" if line.assisted else ""
    if board is Leaderboard.RACES:
        return count(line.extra, "win") + assisted
    return f"{points} points · {count(line.extra, 'game')}{assisted}"


async def _footer(request: Request, page: Page) -> str:
    who, (board, period, *_) = request.who, page.query
    assert who.server_id is not None
    name, player = _name(who.nick), await request.services.players.find(who.id)
    if page.own is not None:
        parts = [f"{name}: {place(page.own.place).split()[-1]} of {page.players:,}"]
    elif await request.services.servers.is_barred(who.server_id, who.id):
        parts = [f"{name} is not listed on this server's boards"]
    elif player is not None and who.server_id not in player.servers:
        parts = [f"{name} has yet to play here, which brings in their results from elsewhere"]
    else:
        parts = [f"{name} has no place here yet"]
    if page.pages > 1:
        parts.append(f"page {page.number} of {page.pages}")
    if board in (Leaderboard.DAILIES, Leaderboard.FREE):
        parts.append(f"the best {period.best} scores count, assisted ones at half")
    return f"-# {' · '.join(parts)}"


def _own_record(query: Query, record: OwnRecord) -> str:
    today = line_text(Leaderboard.DAY, record.day) if record.day else "no result yet"
    lines = [
        f"**Your record** · Draw {query.draw}",
        f"Daily, {day_name(query.day)}: {today}",
        f"Streak: {count(record.streak, 'day')} · best {record.best_streak}",
    ]
    for (board, period), line in record.totals.items():
        lines.append(f"{NAMES[board]}, {_PERIODS[period]}: {line_text(board, line)}")
    return "\n".join([*lines, "-# Each server that has added this bot has boards of its own."])
