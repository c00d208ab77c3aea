"""Leaderboards as text that a screen reader can read."""

import math

from bot.play.ranking.choices import Mismatch, When
from bot.play.ranking.leaderboards import Entry, OwnRecord
from bot.play.ranking.lookups import Standings, Unplaced
from bot.play.ranking.refusals import Reason, WhyNot
from bot.store.ranking.lines import Line, Query
from bot.store.ranking.order import Tier
from bot.store.ranking.periods import Leaderboard, Period
from bot.words.figures import day_name, dotted, duration, month_name, ordinal, with_medal
from bot.words.games import draw_name
from bot.words.saying import number, say, say_as, say_count, shortened, translatable

_LONGEST_NAME = 68  # once escaped, so that a full page fits a message

BOARD_NAMES = {
    Leaderboard.DAILIES: translatable("Dailies"),
    Leaderboard.FREE: translatable("Free games"),
    Leaderboard.HARD: translatable("Hard deals"),
    Leaderboard.STREAKS: translatable("Streaks"),
    Leaderboard.RACES: translatable("Race wins"),
}


def refusal(reason: Reason) -> str:
    match reason:
        case WhyNot.OTHERS_NEED_A_SERVER:
            return say("Others' stats show only in a server that has added this bot.")
        case WhyNot.NOT_PLAYED_HERE:
            return say("You can see the stats of those who have played in this server only.")


def board_name(board: Leaderboard) -> str:
    return say_as("leaderboard", "Daily") if board is Leaderboard.DAY else say(BOARD_NAMES[board])


def heading(query: Query) -> str:
    board, period, draw, day = query
    if board is Leaderboard.STREAKS:
        return dotted(board_name(board), say("days won, with never two missed in a row"))
    if board is Leaderboard.DAY:
        when = day_name(day)
    elif period is Period.WEEK:
        when = say("week of {day}", day=day_name(period.span(day)[0]))
    else:
        when = month_name(day) if period is Period.MONTH else say("all time")
    return dotted(board_name(board), when, draw_name(draw))


def mismatch_text(mismatch: Mismatch) -> str:
    match mismatch:
        case Mismatch.DAILIES_ADDED_UP:
            return say("all dailies added up, since you chose a period and today is one day")
        case Mismatch.ONE_DAY_ONLY:
            return say("one day only: choose the board Dailies for a period")
        case Mismatch.STREAKS_AS_THEY_STAND:
            return say("as they stand today, since a streak has no period and either draw counts")


def entry_text(board: Leaderboard, entry: Entry) -> str:
    place = with_medal(entry.place) if entry.has_medal else ordinal(entry.place)
    who = say("{place} **{name}**", place=place, name=shortened(entry.name, _LONGEST_NAME))
    return dotted(who, line_text(board, entry.line))


def points_text(points: float) -> str:
    return say_count("{points} point", "{points} points", math.ceil(points), points=number(points))


def line_text(board: Leaderboard, line: Line) -> str:
    if board is Leaderboard.DAY:
        return dotted(
            points_text(line.points),
            say_count("{n} move", "{n} moves", line.moves),
            duration(line.seconds),
            say("not won") if line.tier == Tier.NOT_WON else "",
            say("assisted") if line.assisted else "",
        )
    if board is Leaderboard.STREAKS:
        return dotted(say_count("{n} day", "{n} days", int(line.points)), best(line.best_streak))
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


def page_lines(standings: Standings) -> list[str]:
    """The page, and the asker's own line if that is on another."""
    page = standings.page
    lines = [entry_text(page.query.board, entry) for entry in page.entries]
    if page.own is not None and page.own not in page.entries:
        lines += ["…", entry_text(page.query.board, page.own)]
    return lines or [say("Nobody is on this board yet.")]


def footer(standings: Standings) -> str:
    page, counting = standings.page, standings.page.query.best_scores
    parts = [_own_place(standings)]
    if page.pages > 1:
        parts.append(say("page {page} of {pages}", page=page.number, pages=page.pages))
    if counting is not None:
        parts.append(
            say_count(
                "the best {n} score counts, an assisted one at half",
                "the best {n} scores count, assisted ones at half",
                counting,
            )
        )
    return dotted(*parts)


def _own_place(standings: Standings) -> str:
    name = shortened(standings.asker, _LONGEST_NAME)
    match standings.place:
        case Unplaced.BARRED:
            return say("{name} is not listed on this server's boards", name=name)
        case Unplaced.PLAYS_ELSEWHERE:
            return say(
                "{name} has yet to play here, which brings in their results from elsewhere",
                name=name,
            )
        case Unplaced.NO_RESULT:
            return say("{name} has no place here yet", name=name)
        case place:
            players = standings.page.players
            return say("{name}: {place} of {n}", name=name, place=ordinal(place), n=players)


def own_record_lines(record: OwnRecord) -> list[str]:
    result = line_text(Leaderboard.DAY, record.daily) if record.daily else say("no result yet")
    streak = say_count("Streak: {n} day", "Streak: {n} days", record.streak)
    return [
        dotted(say("**Your record**"), draw_name(record.draw)),
        say("Daily, {day}: {result}", day=day_name(record.day), result=result),
        dotted(streak, best(record.best_streak)),
        *(_total(*total) for total in record.totals),
    ]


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
