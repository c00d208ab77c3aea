"""Why an event was not set up, entered or shown."""

from datetime import datetime

from bot.play.events.refusals import (
    AccountTooNew,
    AmbiguousStart,
    Limit,
    NeedsRole,
    NoSuchEvent,
    NotStarted,
    OutOfRange,
    PastStart,
    Reason,
    SecretUntil,
    SkippedStart,
    UnreadableStart,
    WhichEvent,
    WhyNot,
)
from bot.words.figures import day_name, either, moment
from bot.words.phrases import quoted
from bot.words.saying import say, say_count, translatable, verbatim
from engine.phrases import Quoted

_PLAIN = {
    WhyNot.NO_NAME: translatable("An event's name needs a letter, a digit or an emoji."),
    WhyNot.WEEKLY_TOO_LONG: translatable(
        "A weekly event lasts 7 days at most. Lower `days`, or make it monthly."
    ),
    WhyNot.NOT_A_GRADE: translatable("An event's deals are easy, medium or hard."),
    WhyNot.NAME_TAKEN: translatable("An event with that name is already running or coming here."),
    WhyNot.GONE: translatable("That event no longer exists."),
    WhyNot.NONE_YET: translatable(
        "This server has had no event yet. An admin starts one with "
        "`/solitaire-admin event create`."
    ),
    WhyNot.OTHER_SERVER: translatable("Enter that event in its server, with `/solitaire event`."),
    WhyNot.OVER: translatable("That event has ended."),
    WhyNot.CANCELLED: translatable("That event was cancelled."),
    WhyNot.DOES_NOT_REPEAT: translatable("That event doesn't repeat, so nothing has changed."),
    WhyNot.BARRED: translatable("This server's admins have barred you from its boards and events."),
    WhyNot.ALL_PLAYED: translatable("You have had your one attempt at every deal of this event."),
    WhyNot.NO_DEAL_READY: translatable(
        "I'm still preparing a deal for you. No attempt was used: try again in a minute."
    ),
    WhyNot.NO_HELP: translatable("An event's game has no hint, coach, solver, restart or rewind."),
    WhyNot.NO_REVEALING_UNDO: translatable(
        "That move showed a new card, so in an event it can't be undone."
    ),
}
_LIMITS = {
    Limit.NAME: translatable("An event's name has {most} characters at most."),
    Limit.DEALS: translatable("An event has 1 to {most} deals."),
    Limit.DAYS: translatable("An event lasts 1 to {most} days."),
    Limit.ACCOUNT_AGE: translatable("`account_age` is 0 to {most} days."),
    Limit.AT_ONCE: translatable(
        "A server can have {most} events running or coming. Cancel one, or wait for one to end."
    ),
    Limit.DAYS_AHEAD: translatable("An event can start {most} days from now at the latest."),
}


def refusal(reason: Reason) -> str:
    match reason:
        case WhyNot():
            return say(_PLAIN[reason])
        case OutOfRange(limit, most):
            return say(_LIMITS[limit], most=most)
        case UnreadableStart(typed):
            return say(
                "I can't read {typed} as a start. "
                "Try `friday 18:00`, `3 Jan 6pm`, `tomorrow` or `in 2 hours`.",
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
                "{time} has passed. Leave `starts` out to start now.", time=local_time(start)
            )
        case SkippedStart(start):
            return say(
                "The clocks go forward over {time}. Pick another time.", time=local_time(start)
            )
        case NoSuchEvent(typed):
            return say(
                "This server has no event called {typed}. Pick one from the list.",
                typed=quoted(Quoted(typed)),
            )
        case WhichEvent(names):
            return say("Which event: {names}?", names=either([verbatim(name) for name in names]))
        case NotStarted(starts_at):
            return say("That event hasn't started. Start: {when}.", when=moment(starts_at))
        case NeedsRole():
            return say("That event is for members with a role. Enter it with `/solitaire event`.")
        case AccountTooNew(days):
            return say_count(
                "That event is for Discord accounts that are at least {n} day old.",
                "That event is for Discord accounts that are at least {n} days old.",
                days,
            )
        case SecretUntil(ends_at):
            return say(
                "An event's cards, reviews and replays are secret until it ends. End: {when}.",
                when=moment(ends_at),
            )


def local_time(at: datetime) -> str:
    time, zone = f"{at:%H:%M}", at.tzname() or ""
    zone = say("UTC") if zone == "UTC" else zone  # as the daily post's hour has it
    return say("{day}, {time} {zone}", day=day_name(at.date()), time=time, zone=zone)
