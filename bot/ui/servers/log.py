"""Who did what: the log of admins' decisions, in words."""

from bot.store.servers.log import Deed, Entry
from bot.store.servers.roles import Purpose
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import Button, Screen
from bot.ui.servers.mentions import channel_list, channel_mention, role_mention
from bot.ui.servers.pages import need_admin
from bot.words.figures import dotted, moment
from bot.words.languages import NAMES
from bot.words.saying import say, say_as, verbatim
from bot.words.servers import purpose_name
from bot.words.zones import on_the_hour, zone_name


async def page(request: Request, before: int | None) -> Screen:
    """The first opens below the status, and the others take its place."""
    found = await request.services.admin_log.page(need_admin(request).id, before or None)
    buttons = [Button(say_as("page", "Latest"), action(Route.LOG, 0), enabled=bool(before))]
    if found.more:
        buttons.append(Button(say_as("page", "Earlier"), action(Route.LOG, found.entries[-1].id)))
    lines = [*map(entry_line, found.entries)] or [say("Nothing is in the log.")]
    heading = say("**Who did what**")
    return Screen(heading, [buttons], details="\n".join(lines), in_place=before is not None)


def entry_line(entry: Entry) -> str:
    admin = say("An admin who erased their data") if entry.admin is None else verbatim(entry.admin)
    return dotted(moment(entry.at), f"**{admin}**", _deed(entry))


def _deed(entry: Entry) -> str:
    name = say("a player with no data") if entry.player is None else verbatim(entry.player)
    number, detail = entry.number, entry.detail
    result = f"#{number}"
    match entry.deed:
        case Deed.REMOVED:
            return say("Removed result {result} of {name}", result=result, name=name)
        case Deed.RESTORED:
            return say("Restored result {result} of {name}", result=result, name=name)
        case Deed.INSPECTED:
            return say("Inspected result {result} of {name}", result=result, name=name)
        case Deed.BARRED:
            return say("Barred {name}", name=name)
        case Deed.UNBARRED:
            return say("Unbarred {name}", name=name)
        case Deed.LISTED_COPIES:
            return say("Listed the results that look copied")
        case Deed.EVENT_CREATED:
            return say("Created the event {event}", event=verbatim(detail))
        case Deed.EVENT_CANCELLED:
            return say("Cancelled the event {event}", event=verbatim(detail))
        case Deed.EVENT_REPEAT_STOPPED:
            return say("Stopped {event} from repeating", event=verbatim(detail))
        case Deed.EVENT_DOWNLOADED:
            return say("Downloaded the results of {event}", event=verbatim(detail))
        case Deed.POST_CHANNEL:
            if number is None:
                return say("Turned the daily post off")
            return say("Put the daily post in {channel}", channel=channel_mention(number))
        case Deed.POST_HOUR:
            return say("Set the daily post to {time}", time=on_the_hour(number or 0))
        case Deed.TIME_ZONE:
            return say("Set the time zone to {zone}", zone=zone_name(detail))
        case Deed.LANGUAGE:
            language = NAMES.get(detail) or say("As in Discord")
            return say("Chose the server's language: {language}", language=language)
        case Deed.PUBLIC_CHANNELS:
            if not detail:
                return say("Made boards public everywhere")
            channels = channel_list(map(int, detail.split()))
            return say("Made boards public only in {channels}", channels=channels)
        case Deed.ROLE:
            purpose = purpose_name(Purpose(detail))
            if number is None:
                return say("Cleared a role: {purpose}", purpose=purpose)
            return say(
                "Chose {role} as a role: {purpose}", role=role_mention(number), purpose=purpose
            )
