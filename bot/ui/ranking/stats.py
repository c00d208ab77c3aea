"""A player's statistics."""

from bot.pictures.stats import CALENDAR_DAYS, stats_in_words, stats_picture
from bot.ui.core.request import Request
from bot.ui.core.screen import Attachment, Screen
from bot.words.event_standings import wins_line
from bot.words.saying import verbatim
from bot.words.stats import stats_lines


async def stats(request: Request, player_id: int | None) -> Screen:
    services, who = request.services, request.who
    profile = await services.lookups.stats(who, player_id, CALENDAR_DAYS)
    record = profile.stats
    lines = [f"**{verbatim(profile.name)}**", *stats_lines(record)]
    if profile.events_won:
        lines.append(wins_line(profile.events_won, who.server_id))
    viewer = await services.players.settings_of(who)
    if viewer.text_only:
        lines.append(stats_in_words(record.dailies, record.scores, profile.accuracy))
        return Screen("\n".join(lines), private=False)
    picture = await stats_picture(
        profile.name,
        profile.today,
        record.dailies,
        record.scores,
        viewer.theme,
        accuracy=profile.accuracy,
        username=profile.username,
    )
    return Screen("\n".join(lines), attachment=Attachment(*picture), private=False)
