"""A player's statistics."""

from bot.pages import actions as do
from bot.pages.page import Audience, Page
from bot.pages.request import Request
from bot.pictures.stats import CALENDAR_DAYS, stats_in_words, stats_picture
from bot.words.event_standings import wins_line
from bot.words.habits import habit_text
from bot.words.saying import say, verbatim
from bot.words.stats import stats_lines


async def show(request: Request, action: do.ShowStats) -> Page:
    services, who = request.services, request.who
    profile = await services.lookups.stats(who, action.player_id, CALENDAR_DAYS)
    record, name = profile.stats, say("**{name}**", name=verbatim(profile.name))
    page = Page(name, stats_lines(record), audience=Audience.PUBLIC)
    if profile.events_won:
        page.lines.append(wins_line(profile.events_won, who.server_id))
    if profile.habit:
        page.lines.append(habit_text(profile.habit))
    viewer = await services.players.settings_of(who)
    if viewer.text_only:
        page.lines.append(stats_in_words(record.dailies, record.scores, profile.accuracy))
    else:
        page.picture = await stats_picture(
            profile.name,
            profile.today,
            record.dailies,
            record.scores,
            viewer.theme,
            accuracy=profile.accuracy,
            username=profile.username,
        )
    return page
