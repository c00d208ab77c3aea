"""A player's progress: a month's calendar of stars, their trophies and their badges."""

from datetime import date

from bot.facts.progress import Progress, next_badge
from bot.pages import actions as do
from bot.pages.page import GREEN, Button, Page
from bot.pages.request import Request
from bot.pictures.calendar import calendar_picture
from bot.words import progress as words
from bot.words.figures import day_name, dotted
from bot.words.saying import say, say_as, verbatim


def progress_button(player_id: int | None = None) -> Button:
    """Open a player's progress, or with None, that of whoever taps."""
    return Button(say("Progress"), do.ShowProgress(player_id))


async def show(request: Request, action: do.ShowProgress) -> Page:
    services, who, today = request.services, request.who, request.services.today
    day = min(action.month or today, today)
    name, progress = await services.lookups.progress(who, action.player_id, day)
    viewer, month = await services.players.settings_of(who), progress.month
    is_open = month.first == today.replace(day=1)
    page = Page(
        dotted(say("**{name}**", name=verbatim(name)), say("Progress")),
        [words.month_line(month, is_open)],
        in_place=action.month is not None,
    )
    calendar = words.calendar_lines(month, today)
    if viewer.text_only:
        page.lines += calendar
    else:
        page.picture = await calendar_picture(month, today, viewer.theme)
        page.without_file = "\n".join(calendar)
    page.lines += [
        words.trophies_line(progress.totals.values()),
        dotted(words.badges_count(progress.badges), words.goal_text(next_badge(progress.badges))),
    ]
    buttons = _paging(progress, action.player_id, today)
    if is_open and action.player_id in (None, who.id):
        page.notes.append(
            say(
                "A daily earns ⭐ for a win, ⭐⭐ without help, and ⭐⭐⭐ if you also reach par "
                "(the coach's score). A second try earns ⭐ at most. You can play missed days "
                "until the month ends."
            )
        )
        if missing := month.missing_day(today):
            label = say("Play {day}", day=day_name(missing))
            buttons.append(Button(label, do.Daily(viewer.draw, missing, again=True), GREEN))
    page.buttons = [buttons]
    return page


def _paging(progress: Progress, player_id: int | None, today: date) -> list[Button]:
    """Make Previous and Next, which lead through this month and those with a daily played."""
    shown, months = progress.month.first, {*progress.totals, today.replace(day=1)}
    earlier = max((first for first in months if first < shown), default=None)
    later = min((first for first in months if first > shown), default=None)
    if not (earlier or later):
        return []
    return [
        Button(label, do.ShowProgress(player_id, first or shown), enabled=first is not None)
        for label, first in ((say_as("page", "Previous"), earlier), (say_as("page", "Next"), later))
    ]
