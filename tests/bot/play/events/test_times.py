import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.facts.events import Repeat, Terms
from bot.play.dailies.bad_dates import BadDate
from bot.play.events.refusals import AmbiguousStart, PastStart, SkippedStart, UnreadableStart
from bot.play.events.series import span
from bot.play.events.start_times import read_start
from bot.play.refusals import Refusal
from bot.words.refusals import refusal_text

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2026, 12, 21, 13, tzinfo=PARIS)  # a Monday


def local(at):
    return f"{datetime.fromtimestamp(at, PARIS):%Y-%m-%d %H:%M}"


READ = {
    "2026-12-21 13:00": ["now", "today", "Monday", "13:00", "12:59"],
    "2026-12-21 15:00": ["in 2 hours", "in 120 minutes", "3pm", "15h", "14:00 UTC", "at 15"],
    "2026-12-22 00:00": ["tomorrow", "tue", "22 Dec", "22/12", "12am", "midnight"],
    "2026-12-22 12:00": ["noon", "tomorrow at noon", "12 p.m."],
    "2026-12-24 18:30": ["in 3 days at 18:30", "thursday 6.30pm", "6:30 PM on Thursday"],
    "2026-12-28 09:00": ["monday 9:00", "next monday 9am", "<t:1798444800:F>"],
    "2027-01-03 18:00": ["3 Jan 6pm", "Sunday, January 3rd, 2027 at 18:00", "2027-01-03T17:00Z"],
    "2027-07-14 18:00": ["14 july 18h00", "2027-07-14 18:00", "14.07.2027 18:00", "7/14 6pm"],
}


@pytest.mark.parametrize(("typed", "meant"), [(t, at) for at, some in READ.items() for t in some])
def test_starts_as_people_type_them(typed, meant):
    assert local(read_start(typed, NOW)) == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((one, PastStart) for one in ("yesterday", "today 9am", "1 dec", "2020-01-01")),
        ("28 mar 2:30", SkippedStart),
        *(
            (one, UnreadableStart)
            for one in ("25:00", "13pm", "31 feb", "-1", "6", "fri 6pm EST", "in -2 days", "?")
        ),
    ],
)
def test_a_start_that_is_refused(typed, reason):
    with pytest.raises(Refusal) as refused:
        read_start(typed, NOW)
    assert isinstance(refused.value.reason, reason)


@pytest.mark.parametrize(
    "typed", ["3/4", "tomorrow at 6", "next friday", "friday midnight", "31 oct 2:30"]
)
def test_both_readings_are_named_in_a_form_that_can_be_typed(typed):
    with pytest.raises(Refusal) as refused:
        read_start(typed, NOW)
    reason = refused.value.reason
    assert isinstance(reason, AmbiguousStart) and len(reason.readings) == 2
    forms = refusal_text(refused.value).split("`")[1::2]
    assert [read_start(one, NOW) for one in forms] == [one.timestamp() for one in reason.readings]


def test_no_text_breaks_it():
    luck = random.Random(5)
    words = [word for some in READ.values() for one in some for word in one.split()]
    words += ["9999-12-31", "0001-01-01 00:00", "9999", "٣", "²", "weeks", "<t:99999999999>", ""]
    for _ in range(3000):
        try:
            start = read_start(" ".join(luck.choices(words, k=luck.randint(1, 4))), NOW)
        except BadDate:
            continue
        except Refusal as refusal:
            assert refusal_text(refusal)
        else:
            assert 0 <= start - NOW.timestamp() <= 365 * 86400


def test_a_series_keeps_its_day_and_its_hour():
    first = datetime(2027, 1, 31, 18, tzinfo=PARIS).timestamp()
    terms = Terms("Cup", days=31, repeat=Repeat.MONTHLY)
    assert [[*map(local, span(terms, PARIS.key, first, nth))] for nth in range(3)] == [
        ["2027-01-31 18:00", "2027-02-28 18:00"],
        ["2027-02-28 18:00", "2027-03-31 18:00"],
        ["2027-03-31 18:00", "2027-04-30 18:00"],
    ]
