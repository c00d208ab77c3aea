"""A player's statistics."""

from bot.pages import actions as do
from bot.pages.page import Audience, Page
from bot.pages.progress import progress_button
from bot.pages.request import Request
from bot.pictures.stats import stats_in_words, stats_picture
from bot.words.event_standings import wins_line
from bot.words.habits import habit_text
from bot.words.progress import month_line, trophies_line
from bot.words.saying import say, verbatim
from bot.words.stats import stats_lines


async def show(request: Request, action: do.ShowStats) -> Page:
    services, who = request.services, request.who
    profile = await services.lookups.stats(who, action.player_id)
    record, name = profile.stats, say("**{name}**", name=verbatim(profile.name))
    progress, buttons = profile.progress, [[progress_button(profile.player_id)]]
    page = Page(name, stats_lines(record), buttons, audience=Audience.PUBLIC)
    if progress.month.stars:
        page.lines.append(month_line(progress.month, is_open=True))
    page.lines.append(trophies_line(progress.totals.values()))
    if profile.events_won:
        page.lines.append(wins_line(profile.events_won, who.server_id))
    if profile.habit:
        page.lines.append(habit_text(profile.habit))
    viewer = await services.players.settings_of(who)
    if viewer.text_only:
        page.lines.append(stats_in_words(progress.badges, record.scores, profile.accuracy))
    else:
        page.picture = await stats_picture(
            profile.name,
            progress.badges,
            record.scores,
            viewer.theme,
            accuracy=profile.accuracy,
            username=profile.username,
        )
    return page
