"""The daily challenge."""

from bot.play.dailies.refusals import Reason, StillOpen, WhyNot
from bot.words.figures import moment
from bot.words.saying import say


def refusal(reason: Reason) -> str:
    match reason:
        case StillOpen(until):
            return say(
                "A daily's deal can be tried once its day is over. End of the day: {when}",
                when=moment(until),
            )
        case WhyNot.NOT_YOURS_TO_SHARE:
            return say("Only your own finished daily can be shared.")
