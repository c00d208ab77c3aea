"""Why an event was not set up, entered or shown."""

from datetime import datetime

from bot.play.events.refusals import (
    AccountTooNew,
    AmbiguousStart,
    EventRefusal,
    Limit,
    NeedsRole,
    NoSuchEvent,
    NotStarted,
    OutOfRange,
    PartOfName,
    PastStart,
    Reason,
    SecretUntil,
    SkippedStart,
    UnreadableStart,
    WhichEvent,
)
from bot.words.figures import day_name, either, moment
from bot.words.phrases import quoted
from bot.words.saying import say, say_count, translatable, verbatim
from engine.phrases import Quoted

_PLAIN = {
    EventRefusal.NO_NAME: translatable(
        "An event's name must contain at least one letter, digit or emoji."
    ),
    EventRefusal.WEEKLY_TOO_LONG: translatable(
        "A weekly event can't last more than 7 days. Set `days` to 7 or less, or make the event "
        "monthly."
    ),
    EventRefusal.NOT_A_GRADE: translatable("An event's difficulty must be easy, medium or hard."),
    EventRefusal.NAME_TAKEN: translatable(
        "This server already has a running or upcoming event with that name. Choose another name."
    ),
    EventRefusal.GONE: translatable("That event no longer exists."),
    EventRefusal.NONE_YET: translatable(
        "This server has no events yet. An admin can create one with `/solitaire-admin event "
        "create`."
    ),
    EventRefusal.OTHER_SERVER: translatable(
        "You can only enter that event from the server that is holding it. Use `/solitaire "
        "event` there."
    ),
    EventRefusal.OVER: translatable("That event has ended."),
    EventRefusal.CANCELLED: translatable("That event was cancelled."),
    EventRefusal.DOES_NOT_REPEAT: translatable(
        "That event doesn't repeat, so nothing has changed."
    ),
    EventRefusal.BARRED: translatable(
        "This server's admins have barred you from its leaderboards and events."
    ),
    EventRefusal.ALL_PLAYED: translatable(
        "You have already played every deal in this event. Each deal can be played only once."
    ),
    EventRefusal.NO_DEAL_READY: translatable(
        "I'm still preparing your deal. You haven't used up an attempt, so try again in a minute."
    ),
    EventRefusal.NO_HELP: translatable(
        "You can't use hints, the coach, the solver, restart or rewind in an event game."
    ),
    EventRefusal.NO_REVEALING_UNDO: translatable(
        "In an event, you can't undo a move that turned up a card."
    ),
}
_LIMITS = {
    Limit.NAME: translatable("An event's name can't be longer than {most} characters."),
    Limit.DEALS: translatable("An event must have between 1 and {most} deals."),
    Limit.DAYS: translatable("An event must last between 1 and {most} days."),
    Limit.ACCOUNT_AGE: translatable("`account_age` must be between 0 and {most} days."),
    Limit.AT_ONCE: translatable(
        "A server can't have more than {most} running or upcoming events. Cancel one, or wait "
        "for one to end."
    ),
    Limit.DAYS_AHEAD: translatable("An event can't start more than {most} days from now."),
}


def refusal(reason: Reason) -> str:
    match reason:
        case EventRefusal():
            return say(_PLAIN[reason])
        case OutOfRange(limit, most):
            return say(_LIMITS[limit], most=most)
        case UnreadableStart(typed):
            return say(
                "I don't understand {typed} as a start time. Try `friday 18:00`, `3 Jan 6pm`, "
                "`tomorrow` or `in 2 hours`.",
                typed=quoted(Quoted(typed)),
            )
        case AmbiguousStart(typed, readings):
            forms = [f"`{reading.isoformat(' ', 'minutes')}`" for reading in readings]
            return say(
                "{typed} is ambiguous: it could be {times}. Type {forms}.",
                typed=quoted(Quoted(typed)),
                times=either([local_time(reading) for reading in readings]),
                forms=either(forms),
            )
        case PastStart(start):
            return say(
                "{time} is in the past. Pick a later time, or leave out `starts` to start now.",
                time=local_time(start),
            )
        case SkippedStart(start):
            return say(
                "{time} doesn't exist, because the clocks go forward then. Pick another time.",
                time=local_time(start),
            )
        case NoSuchEvent(typed):
            return say(
                "This server has no event called {typed}. Pick one from the list.",
                typed=quoted(Quoted(typed)),
            )
        case WhichEvent(names):
            return say(
                "More than one event matches that name. Do you mean {names}?",
                names=either([verbatim(name) for name in names]),
            )
        case PartOfName(names):
            return say(
                "Cancelling can't be undone, so type the event's whole name or pick it from the "
                "list. Do you mean {names}?",
                names=either([verbatim(name) for name in names]),
            )
        case NotStarted(starts_at):
            return say("That event hasn't started. Start: {when}.", when=moment(starts_at))
        case NeedsRole():
            return say(
                "That event needs a role that you don't have. `/solitaire event` in its Discord "
                "server shows which one."
            )
        case AccountTooNew(days):
            return say_count(
                "That event is for Discord accounts that are at least {n} day old.",
                "That event is for Discord accounts that are at least {n} days old.",
                days,
            )
        case SecretUntil(ends_at):
            return say(
                "You can't see an event's cards, reviews or replays until the event ends. End: "
                "{when}.",
                when=moment(ends_at),
            )


def local_time(at: datetime) -> str:
    time, zone = f"{at:%H:%M}", at.tzname() or ""
    zone = say("UTC") if zone == "UTC" else zone  # as the daily post's hour has it
    return say("{day}, {time} {zone}", day=day_name(at.date()), time=time, zone=zone)
