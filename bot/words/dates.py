"""Why a typed date names no daily."""

from typing import assert_never

from babel.dates import format_date

from bot.play.dailies.bad_dates import (
    Ambiguous,
    InTheFuture,
    Reason,
    TooEarly,
    Unreadable,
    WrongWeekday,
)
from bot.words.figures import day_name, either
from bot.words.phrases import quoted
from bot.words.saying import reader, say, say_as
from engine.phrases import Quoted


def bad_date_text(reason: Reason) -> str:
    match reason:
        case Unreadable(typed, today):
            short = format_date(today, say_as("date pattern", "d MMM"), reader().language.locale)
            return say(
                "I can't read {typed} as a date. Try {today}, {short} or yesterday.",
                typed=quoted(Quoted(typed)),
                today=today.isoformat(),
                short=short,
            )
        case Ambiguous(typed, days):
            return say(
                "{typed} could mean {days}. Write the date like this: {example}.",
                typed=quoted(Quoted(typed)),
                days=either([day_name(day) for day in days]),
                example=days[0].isoformat(),
            )
        case WrongWeekday(typed, day):
            return say(
                "The weekday in {typed} doesn't match the date, which is {day}.",
                typed=quoted(Quoted(typed)),
                day=day_name(day),
            )
        case InTheFuture(day, today):
            return say(
                "{day} is in the future. Today is {today}, and the day changes at 00:00 UTC.",
                day=day_name(day),
                today=day_name(today),
            )
        case TooEarly(first):
            return say("There are no dailies before {day}.", day=day_name(first))
    assert_never(reason)
