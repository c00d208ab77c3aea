"""Leaderboards as text that a screen reader can read."""

import math

from bot.facts.ranking import (
    FORM_DAYS,
    FORM_GAMES,
    FORM_LEAST_GAMES,
    Excluded,
    Leaderboard,
    Line,
    Period,
    Query,
)
from bot.play.ranking.choices import Day, Mismatch, When
from bot.play.ranking.leaderboards import Entry, OwnRecord
from bot.play.ranking.lookups import Standings, Unplaced
from bot.play.ranking.refusals import Reason, StatsRefusal
from bot.words.figures import day_name, dotted, duration, month_name, ordinal, with_medal
from bot.words.games import draw_name
from bot.words.saying import number, say, say_as, say_count, shortened, translatable

_LONGEST_NAME = 68  # once escaped, so that a full page fits a message

BOARD_NAMES: dict[str, str] = {
    Leaderboard.DAILIES: translatable("Dailies"),
    Leaderboard.FORM: translatable("Form"),
    Leaderboard.FREE: translatable("Free play"),
    Leaderboard.HARD: translatable("Hard deals"),
    Leaderboard.STREAKS: translatable("Streaks"),
    Leaderboard.RACES: translatable("Race wins"),
}
BOARD_CHOICES: dict[str, str] = {
    Day.TODAY: translatable("Today's daily"),
    Day.YESTERDAY: translatable("Yesterday's daily"),
    **BOARD_NAMES,
}
PERIOD_NAMES = {
    When.THIS_WEEK: translatable("This week"),
    When.LAST_WEEK: translatable("Last week"),
    When.THIS_MONTH: translatable("This month"),
    When.ALL_TIME: translatable("All time"),
}


def refusal(reason: Reason) -> str:
    match reason:
        case StatsRefusal.OTHERS_NEED_A_SERVER:
            return say("You can see other players' stats only in a server that has added this bot.")
        case StatsRefusal.NOT_PLAYED_HERE:
            return say(
                "That player hasn't played in this server, so you can't see their stats here."
            )
        case StatsRefusal.PRIVATE:
            return say("That player keeps their stats private.")


def board_name(board: Leaderboard) -> str:
    return say_as("leaderboard", "Daily") if board is Leaderboard.DAY else say(BOARD_NAMES[board])


def heading(query: Query) -> str:
    board, period, draw, day = query
    if board is Leaderboard.STREAKS:
        return dotted(
            board_name(board),
            say("days with a daily won or the puzzles finished, until two in a row are missed"),
        )
    if board is Leaderboard.FORM:
        when = say("recent dailies, as a share of par")
    elif board is Leaderboard.DAY:
        when = day_name(day)
    elif period is Period.WEEK:
        when = say("week of {day}", day=day_name(period.span(day)[0]))
    else:
        when = month_name(day) if period is Period.MONTH else say("all time")
    return dotted(board_name(board), when, draw_name(draw))


def mismatch_text(mismatch: Mismatch) -> str:
    match mismatch:
        case Mismatch.DAILIES_ADDED_UP:
            return say(
                "you chose a period of time, so this leaderboard adds up the dailies played in it"
            )
        case Mismatch.ONE_DAY_ONLY:
            return say(
                "this leaderboard covers one day only; for a week or a month, choose the Dailies "
                "leaderboard"
            )
        case Mismatch.STREAKS_AS_THEY_STAND:
            return say("these are the current streaks; the period and draw options don't apply")
        case Mismatch.FORM_AS_IT_STANDS:
            return say("this is the current form; the period option doesn't apply")


def entry_parts(board: Leaderboard, entry: Entry) -> tuple[str, str, str]:
    """Word a line of a leaderboard as its figures, its player's name and its place."""
    place = with_medal(entry.place) if entry.has_medal else ordinal(entry.place)
    name = say("**{name}**", name=shortened(entry.name, _LONGEST_NAME))
    return line_text(board, entry.line), name, place


def points_text(points: float) -> str:
    return say_count("{points} point", "{points} points", math.ceil(points), points=number(points))


def line_text(board: Leaderboard, line: Line) -> str:
    if board is Leaderboard.DAY:
        return dotted(
            points_text(line.points),
            say_count("{n} move", "{n} moves", line.moves),
            duration(line.seconds),
            "" if line.stars else say("not won"),
            say("assisted") if line.assisted else "",
        )
    if board is Leaderboard.STREAKS:
        return dotted(say_count("{n} day", "{n} days", int(line.points)), best(line.best_streak))
    if board is Leaderboard.FORM:
        share = say("{n}% of par", n=number(line.points))
        return dotted(share, say_count("{n} daily", "{n} dailies", line.counted))
    if board is Leaderboard.RACES:
        return _wins(line.counted, line.assisted)
    return dotted(points_text(line.points), _games(line.counted, line.assisted))


def best(streak: int) -> str:
    return say_as("the longest streak, in days", "best {n}", n=streak)


def _wins(wins: int, helped: int) -> str:
    if not helped:
        return say_count("{n} win", "{n} wins", wins)
    return say_count("{n} win, {some} assisted", "{n} wins, {some} assisted", wins, some=helped)


def _games(games: int, helped: int) -> str:
    if not helped:
        return say_count("{n} game", "{n} games", games)
    return say_count("{n} game, {some} assisted", "{n} games, {some} assisted", games, some=helped)


def footer(standings: Standings) -> str:
    page, counting = standings.page, standings.page.query.best_scores
    parts = [_own_place(standings)]
    if page.pages > 1:
        parts.append(say("page {page} of {pages}", page=page.number, pages=page.pages))
    if counting is not None:
        parts.append(
            say_count(
                "each player's best {n} score is used",
                "each player's best {n} scores are added up",
                counting,
            )
        )
    if page.query.board is Leaderboard.FORM:
        parts.append(
            say(
                "from each player's last {most} dailies within {days} days, once they have {least}",
                most=FORM_GAMES,
                days=FORM_DAYS,
                least=FORM_LEAST_GAMES,
            )
        )
    return dotted(*parts)


def _own_place(standings: Standings) -> str:
    name = shortened(standings.asker, _LONGEST_NAME)
    match standings.place:
        case Excluded() as why:
            return excluded_text(why)
        case Unplaced.PLAYS_ELSEWHERE:
            return say(
                "{name} hasn't played in this server yet; once they do, their other results "
                "count here too",
                name=name,
            )
        case Unplaced.NO_RESULT:
            return say("{name} isn't on this leaderboard yet", name=name)
        case place:
            players = standings.page.players
            return say("{name}: {place} of {n}", name=name, place=ordinal(place), n=players)


def excluded_text(why: Excluded) -> str:
    """Tell a player of an admin's decision. It is for their eyes only."""
    if why is Excluded.BARRED:
        return say("An admin has barred you from the server's leaderboards and events.")
    return say("An admin removed your result from the server's leaderboards.")


def own_record_lines(record: OwnRecord) -> list[str]:
    result = line_text(Leaderboard.DAY, record.daily) if record.daily else say("no result yet")
    streak = say_count("Streak: {n} day", "Streak: {n} days", record.streak)
    return [
        dotted(say("**Your record**"), draw_name(record.draw)),
        say("Daily, {day}: {result}", day=day_name(record.day), result=result),
        dotted(streak, best(record.best_streak)),
        *([form_text(record.draw, record.form)] if record.form else []),
        *(_total(*total) for total in record.totals),
    ]


def form_text(draw: int, line: Line) -> str:
    return say("Form in Draw {n}: {form}", n=draw, form=line_text(Leaderboard.FORM, line))


def _total(board: Leaderboard, when: When, line: Line) -> str:
    name, total = board_name(board), line_text(board, line)
    match when:
        case When.THIS_WEEK:
            return say("{board}, this week: {total}", board=name, total=total)
        case When.LAST_WEEK:
            return say("{board}, last week: {total}", board=name, total=total)
        case When.THIS_MONTH:
            return say("{board}, this month: {total}", board=name, total=total)
        case When.ALL_TIME:
            return say("{board}, all time: {total}", board=name, total=total)
