"""Why a post could not be made, for a server's admins."""

from bot.store.servers.settings import Cause, Pause
from bot.ui.core.permissions import permission_names
from bot.words.saying import say


def why_no_post(pause: Pause, channel: str) -> str:
    match pause.cause:
        case Cause.DELETED:
            return say("Its channel was deleted.")
        case Cause.FORBIDDEN:
            return say("Discord forbids me to post in {channel}.", channel=channel)
        case Cause.LACKING:
            missing = permission_names(pause.lacking)
            return say(
                "I lost permissions in {channel} ({missing}).", channel=channel, missing=missing
            )
