"""Times, days, places and lists, as the reader's language writes them."""

from collections.abc import Sequence
from datetime import date

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_percent

from bot.words.saying import kept_for_each_reader, reader, say_as

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    if minutes < 60:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def moment(at: float) -> str:
    """Write a time that the screen shows as "in 5 minutes", and later as "5 minutes ago".

    Put it after a label, as in "Deadline: {when}", and never in a sentence with a tense.
    """
    return reader().markup.moment(at)


@kept_for_each_reader(64)  # it is in a daily's heading, at every tap
def day_name(day: date) -> str:
    return format_date(day, say_as("date pattern", "EEE d MMM y"), reader().language.locale)


def month_name(day: date) -> str:
    return format_date(day, say_as("date pattern", "MMMM y"), reader().language.locale)


def ordinal(place: int) -> str:
    n = str(place)
    match reader().language.locale.ordinal_form(place):
        case "one":
            return say_as("ordinal, CLDR category one", "{n}st", n=n)
        case "two":
            return say_as("ordinal, CLDR category two", "{n}nd", n=n)
        case "few":
            return say_as("ordinal, CLDR category few", "{n}rd", n=n)
    return say_as("ordinal, any other", "{n}th", n=n)


def with_medal(place: int) -> str:
    """Write a place, with its medal if it has one."""
    return f"{MEDALS.get(place, '')} {ordinal(place)}".strip()


def home_bar(home: int, full: str, empty: str) -> str:
    """Draw a bar of 13 blocks, empty only with no card home and full only with all 52."""
    filled = max(home // 4, home > 0)
    return full * filled + empty * (13 - filled)


def either(items: Sequence[str]) -> str:
    return format_list(items, "or", reader().language.locale)


def dotted(*parts: str) -> str:
    """Join phrases with dots, leaving out the empty ones."""
    return " · ".join(filter(None, parts))


def percent(share: float) -> str:
    return format_percent(share, locale=reader().language.locale)
