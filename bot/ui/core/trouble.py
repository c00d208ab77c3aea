"""Why a post could not be made, for a server's admins."""

from bot.facts.servers import Cause, Pause
from bot.ui.core.permissions import permission_names
from bot.words.saying import say


def why_no_post(pause: Pause, channel: str) -> str:
    match pause.cause:
        case Cause.DELETED:
            return say("Its channel was deleted.")
        case Cause.FORBIDDEN:
            return say("Discord won't let me post in {channel}.", channel=channel)
        case Cause.LACKING:
            missing = permission_names(pause.lacking)
            return say(
                "I lost permissions in {channel} ({missing}).", channel=channel, missing=missing
            )
