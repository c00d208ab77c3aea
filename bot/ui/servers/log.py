"""Who did what: the log of admins' decisions, in words."""

from bot.facts.servers import AdminAction, LogEntry, Purpose
from bot.pages.page import Button, Page, Row
from bot.ui.core.actions import ShowLog
from bot.ui.request import ChatRequest
from bot.ui.servers.mentions import channel_list, channel_mention, role_mention
from bot.ui.servers.permission import need_admin
from bot.words.figures import dotted, moment
from bot.words.languages import NAMES
from bot.words.saying import say, say_as, verbatim
from bot.words.servers import purpose_name
from bot.words.zones import on_the_hour, zone_name


async def page(request: ChatRequest, action: ShowLog) -> Page:
    """Show a page of the log. The first opens below the status, and the others replace it."""
    before = action.before
    found = await request.services.admin_log.page(need_admin(request).id, before or None)
    buttons = [Button(say_as("page", "Latest"), ShowLog(0), enabled=bool(before))]
    if found.more:
        buttons.append(Button(say_as("page", "Earlier"), ShowLog(found.entries[-1].id)))
    lines = [*map(entry_line, found.entries)] or [say("The log is empty.")]
    heading = say("**Who did what**")
    return Page(heading, [], [buttons], rows=[*map(Row, lines)], in_place=before is not None)


def entry_line(entry: LogEntry) -> str:
    admin = say("An admin who erased their data") if entry.admin is None else verbatim(entry.admin)
    return dotted(moment(entry.at), f"**{admin}**", _action_text(entry))


def _action_text(entry: LogEntry) -> str:
    name = say("an unknown player") if entry.player is None else verbatim(entry.player)
    number, detail = entry.number, entry.detail
    result = f"#{number}"
    match entry.action:
        case AdminAction.REMOVED:
            return say("Removed result {result}, played by {name}", result=result, name=name)
        case AdminAction.RESTORED:
            return say("Restored result {result}, played by {name}", result=result, name=name)
        case AdminAction.INSPECTED:
            return say("Inspected result {result}, played by {name}", result=result, name=name)
        case AdminAction.BARRED:
            return say("Barred {name}", name=name)
        case AdminAction.UNBARRED:
            return say("Unbarred {name}", name=name)
        case AdminAction.LISTED_COPIES:
            return say("Viewed the list of unusually similar results")
        case AdminAction.EVENT_CREATED:
            return say("Created the event {event}", event=verbatim(detail))
        case AdminAction.EVENT_CANCELLED:
            return say("Cancelled the event {event}", event=verbatim(detail))
        case AdminAction.EVENT_REPEAT_STOPPED:
            return say("Stopped {event} from repeating", event=verbatim(detail))
        case AdminAction.EVENT_DOWNLOADED:
            return say("Downloaded the results of {event}", event=verbatim(detail))
        case AdminAction.POST_CHANNEL:
            if number is None:
                return say("Turned the daily post off")
            return say("Put the daily post in {channel}", channel=channel_mention(number))
        case AdminAction.POST_HOUR:
            return say("Set the daily post to {time}", time=on_the_hour(number or 0))
        case AdminAction.TIME_ZONE:
            return say("Set the time zone to {zone}", zone=zone_name(detail))
        case AdminAction.LANGUAGE:
            language = NAMES.get(detail) or say("As in Discord")
            return say("Chose the server's language: {language}", language=language)
        case AdminAction.PUBLIC_CHANNELS:
            if not detail:
                return say("Made boards public everywhere")
            channels = channel_list(map(int, detail.split()))
            return say("Made boards public only in {channels}", channels=channels)
        case AdminAction.ROLE_CONFIRMED:
            return say("Confirmed that {role} is safe to give out", role=role_mention(number or 0))
        case AdminAction.ROLE:
            purpose = purpose_name(Purpose(detail))
            if number is None:
                return say("Turned off the {purpose} role", purpose=purpose)
            return say(
                "Set the {purpose} role to {role}", role=role_mention(number), purpose=purpose
            )
