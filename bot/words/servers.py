"""Words for a server's admins."""

from bot.play.servers.refusals import NoSuchZone, Reason, WhyNot
from bot.store.ranking.moderation import Ranked
from bot.store.ranking.periods import Leaderboard
from bot.words.phrases import quoted
from bot.words.ranking import draw_name, points_text
from bot.words.saying import say, say_as
from engine.phrases import Quoted


def refusal(reason: Reason) -> str:
    match reason:
        case WhyNot.NO_SUCH_HOUR:
            return say("The hour is 0 to 23, in UTC.")
        case WhyNot.NOTHING_TO_REMOVE:
            return say("That player has no ranked result in this server.")
        case WhyNot.NOTHING_TO_RESTORE:
            return say("That player has no removed result in this server.")
        case WhyNot.NOT_A_RANKED_RESULT:
            return say("That is none of their ranked results. Pick one from the list.")
        case WhyNot.NOT_A_REMOVED_RESULT:
            return say("That is none of their removed results. Pick one from the list.")
        case WhyNot.ALREADY_BARRED:
            return say("That player is already barred.")
        case WhyNot.NOT_BARRED:
            return say("That player isn't barred.")
        case NoSuchZone(typed):
            return say(
                "I know no time zone called {typed}. Type a large city near you and pick from the "
                "list, such as Europe/Berlin, or give UTC.",
                typed=quoted(Quoted(typed)),
            )


def result_text(result: Ranked) -> str:
    """It begins with the result's number in every language, so that it can be pasted back."""
    if result.board == Leaderboard.DAILIES:
        kind = say_as("kind of result", "daily")
    elif result.event is not None:
        kind = say_as("kind of result", "event game")
    elif result.race_won:
        kind = say_as("kind of result", "race win")
    else:
        kind = say_as("kind of result", "free game")
    facts = say(
        "{day} {kind}, {draw}, {points}, {outcome}",
        day=result.day,
        kind=kind,
        draw=draw_name(result.draw),
        points=points_text(result.score),
        outcome=say("won") if result.won else say("not won"),
    )
    return f"#{result.game_id}: {facts}"
