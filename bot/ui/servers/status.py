"""A server's status: its settings, what admins have taken off its boards, and who did what."""

from bot.pages.page import Button, Page, Row
from bot.ui.core.actions import Setting, Setup, ShowLog
from bot.ui.core.message import MOST_BOXED, fits, texts_of
from bot.ui.events.admin import troubles
from bot.ui.request import ChatRequest
from bot.ui.servers import moderation, summary
from bot.ui.servers.language import language_line
from bot.ui.servers.log import entry_line
from bot.ui.servers.permission import need_admin
from bot.words.saying import say

_ENTRIES_SHOWN = 5


async def status(request: ChatRequest) -> Page:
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
        summary.ask_to_confirm(await summary.unconfirmed_roles(services, guild)),
        summary.two_factor_line(services, guild),
        language_line(language) if language else "",
        *await troubles(request),
        moderation.whose_removed(decisions),
    ]
    buttons = [Button(say("Setup"), Setup(Setting.TAB))]
    if entries := (await services.admin_log.page(guild.id)).entries:
        details += [say("**Who did what**"), *map(entry_line, entries[:_ENTRIES_SHOWN])]
        buttons.append(Button(say("The whole log"), ShowLog(None)))
    rows = [*map(Row, details)]
    page = Page("", lines, [buttons], rows=rows)
    while not fits(texts_of(page)[1], MOST_BOXED):
        rows.pop()
    return page
