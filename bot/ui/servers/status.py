"""A server's status: its settings, what admins have taken off its boards, and who did what."""

from bot.ui.core.ids import Route, Setup, action
from bot.ui.core.request import Request
from bot.ui.core.screen import MOST_DETAILS, Button, Screen, fits
from bot.ui.events.admin import troubles
from bot.ui.servers import moderation, summary
from bot.ui.servers.language import language_line
from bot.ui.servers.log import entry_line
from bot.ui.servers.pages import need_admin
from bot.words.saying import say

_ENTRIES_SHOWN = 5


async def status(request: Request) -> Screen:
    services, guild = request.services, need_admin(request)
    decisions = await services.moderation.decisions(guild.id)
    chosen = await services.public_channels.of(guild.id)
    language = await services.servers.language(guild.id)
    lines = [
        summary.post_line(await services.servers.get(guild.id)),
        *moderation.summary(decisions),
    ]
    details = [
        summary.boards_line(guild, chosen) if chosen else "",
        *(await summary.role_lines(services, guild)).values(),
        language_line(language) if language else "",
        *await troubles(request),
        moderation.whose_removed(decisions),
    ]
    buttons = [Button(say("Setup"), action(Route.SETUP, Setup.TAB, ""))]
    if entries := (await services.admin_log.page(guild.id)).entries:
        details += [say("**Who did what**"), *map(entry_line, entries[:_ENTRIES_SHOWN])]
        buttons.append(Button(say("The whole log"), action(Route.LOG, None)))
    while not fits(text := "\n".join(filter(None, details)), MOST_DETAILS):
        details.pop()
    return Screen("\n".join(lines), [buttons], details=text)
