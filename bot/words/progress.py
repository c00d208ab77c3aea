"""Badges, trophies and a month's stars in words."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date

from bot.facts.progress import (
    STREAK_DAYS,
    TROPHY_STARS,
    Badge,
    Earned,
    Month,
    Trophy,
    next_trophy,
    trophy_for,
)
from bot.words.dailies import stars_sign
from bot.words.figures import dotted, month_name
from bot.words.saying import number, say, say_as, say_count, translatable

_BADGE_NAMES = {
    Badge.WIN: translatable("First win"),
    Badge.OWN_WIN: translatable("Win without help"),
    Badge.DAILY_WIN: translatable("Daily win"),
    Badge.DRAW_3: translatable("Draw 3 win"),
    Badge.NO_RECYCLE: translatable("Win with no recycle or help"),
    Badge.PAR: translatable("Three stars in a daily"),
    Badge.HARD: translatable("Hard deal won without help"),
    Badge.TROPHY: translatable("First trophy"),
    Badge.RACE: translatable("Race win"),
    Badge.GOLD: translatable("First gold trophy"),
}
_TROPHY_NAMES = {
    Trophy.BRONZE: translatable("Bronze trophy"),
    Trophy.SILVER: translatable("Silver trophy"),
    Trophy.GOLD: translatable("Gold trophy"),
}
_TROPHY_SIGNS = {Trophy.BRONZE: "🥉", Trophy.SILVER: "🥈", Trophy.GOLD: "🥇"}


def badge_name(badge: Badge) -> str:
    if badge in STREAK_DAYS:
        return say_count("Streak of {n} day", "Streak of {n} days", STREAK_DAYS[badge])
    return say(_BADGE_NAMES[badge])


def earned_lines(earned: Earned) -> list[str]:
    """Say what a game has just earned, and the next goal."""
    new = [_trophy_text(earned.trophy)] if earned.trophy else []
    new += map(badge_name, earned.badges)
    lines = [say("🏅 **Earned:** {things}", things=dotted(*new))] if new else []
    if earned.month_stars is not None and (trophy := next_trophy(earned.month_stars)):
        lines.append(
            say_count(
                "Next goal: {trophy} ({have} of {n} star)",
                "Next goal: {trophy} ({have} of {n} stars)",
                TROPHY_STARS[trophy],
                trophy=say(_TROPHY_NAMES[trophy]),
                have=earned.month_stars,
            )
        )
    elif earned.goal and earned.known_deal:
        lines.append(say("Next goal, on a new deal: {goal}", goal=badge_name(earned.goal)))
    elif earned.goal:
        lines.append(goal_text(earned.goal))
    return lines


def goal_text(badge: Badge | None) -> str:
    return say("Next goal: {goal}", goal=badge_name(badge)) if badge else ""


def month_line(month: Month, is_open: bool) -> str:
    """Give a month's stars and trophy, and while it is open, the stars that the next one needs."""
    trophy, goal = trophy_for(month.stars), next_trophy(month.stars)
    parts = [
        say("{month}: {stars}", month=month_name(month.first), stars=stars_count(month.stars)),
        _trophy_text(trophy) if trophy else "",
    ]
    if goal and is_open:
        more = TROPHY_STARS[goal] - month.stars
        parts.append(
            say_count(
                "{trophy} needs {n} more star",
                "{trophy} needs {n} more stars",
                more,
                trophy=say(_TROPHY_NAMES[goal]),
            )
        )
    return dotted(*parts)


def stars_count(stars: int) -> str:
    return say_count("{n} star", "{n} stars", stars)


def trophies_line(totals: Iterable[int]) -> str:
    """Count the trophies that these months' stars have won, or return nothing if there are none."""
    won = Counter(map(trophy_for, totals))
    counts = [f"{_TROPHY_SIGNS[one]} {number(won[one])}" for one in reversed(Trophy) if won[one]]
    return say("Trophies: {counts}", counts=dotted(*counts)) if counts else ""


def badges_count(earned: Collection[Badge]) -> str:
    return say("Badges: {n} of {all}", n=len(earned), all=len(Badge))


def badge_lines(earned: Collection[Badge]) -> list[str]:
    """Name the badges that a player has, and then those that they lack."""
    have = [badge_name(badge) for badge in Badge if badge in earned]
    lack = [badge_name(badge) for badge in Badge if badge not in earned]
    lines = [say("🏅 **Earned:** {things}", things=dotted(*have))] if have else []
    return lines + ([say("**Still to earn:** {things}", things=dotted(*lack))] if lack else [])


def calendar_lines(month: Month, today: date) -> list[str]:
    """List a month's days so far by their stars, for alt text and for text-only players."""
    comma, lines = say_as("between facts in a list", ", "), []
    for stars in (3, 2, 1, 0, None):
        days = [day for day in month.all_days if day <= today and month.days.get(day) == stars]
        if not days:
            continue
        listed = comma.join(str(day.day) for day in days)
        if stars is None:
            lines.append(say("Days not played: {days}", days=listed))
        else:
            lines.append(say("Days with {stars}: {days}", stars=stars_sign(stars), days=listed))
    return lines


def _trophy_text(trophy: Trophy) -> str:
    return f"{_TROPHY_SIGNS[trophy]} {say(_TROPHY_NAMES[trophy])}"
