from datetime import date, timedelta
from random import Random

import pytest

from bot.facts.clock import closes_at
from bot.play.dailies.bad_dates import BadDate
from bot.play.dailies.days import FIRST_DAILY, difficulty_on, read_day
from bot.words.faults import fault_text
from engine.phrasebook import Entry, Phrasebook

TODAY = date(2026, 12, 25)  # a Friday


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-24",
        "2026/12/24",
        "20261224",
        "24 Dec",
        "24dec",
        "Dec 24",
        "December 24th, 2026",
        "24-DEC-2026",
        "the 24th of December",
        "24 Dec 26",
        "2026 Dec 24",
        "24/12",
        "12/24",
        "24.12.",
        "24.12.2026",
        "12/24/26",
        "２０２６－１２－２４",
        "2026–12–24",
        "Thu 24 Dec 2026",
        "Thursday, 24 December",
        "yesterday",
        "  Yesterday. ",
        "1 day ago",
        "a day ago",
        "`2026-12-24`",
        "thursday",
        "thurs",
        "last Thursday",
        "on Thursday",
    ],
)
def test_ways_to_write_christmas_eve(text):
    assert read_day(text, TODAY) == date(2026, 12, 24)


@pytest.mark.parametrize(
    ("text", "day"),
    {
        "today": "2026-12-25",
        "friday": "2026-12-25",
        "last friday": "2026-12-18",
        "saturday": "2026-12-19",
        "the day before yesterday": "2026-12-23",
        "2 weeks ago": "2026-12-11",
        "12/12": "2026-12-12",
        "1 Feb": "2026-02-01",
        "29 Feb": "2024-02-29",
        "05/05/26": "2026-05-05",
        "Wed 1/4/2026": "2026-04-01",
        "2026-01-02": "2026-01-02",
    }.items(),
)
def test_other_days(text, day):
    assert str(read_day(text, TODAY)) == day


def test_december_in_january_is_last_year():
    assert read_day("24 Dec", date(2027, 1, 3)) == date(2026, 12, 24)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("3/4", "could mean Wed 4 Mar 2026 or Fri 3 Apr 2026"),
        ("03.04.2026", "could mean"),
        ("26-12-24", "could mean Thu 26 Dec 2024 or Thu 24 Dec 2026"),
        ("tomorrow", "Sat 26 Dec 2026 is in the future"),
        ("26 Dec", "Sat 26 Dec 2026 is in the future"),
        ("1 Jan", "Fri 1 Jan 2027 is in the future"),
        ("9999-12-31", "in the future"),
        ("2019-12-31", "no dailies before Wed 1 Jan 2020"),
        ("9999 weeks ago", "no dailies before"),
        ("Mon 24 Dec", "doesn't match the date, which is Thu 24 Dec 2026"),
        *(
            (text, "can't read")
            for text in [
                "",
                " ",
                "24",
                "Dec",
                "Dec 2026",
                "31 Feb",
                "29 Feb 2026",
                "2026-13-12",
                "2026-24-12",
                "0000-01-01",
                "241226",
                "1h 2 dec",
                "24 Dec 5pm",
                "2026-12-24T23:00-0500",
                "-1 days ago",
                "1.5 days ago",
                ".5 days ago",
                "next thursday",
                "not yesterday",
                "1 2 dec",
                "24 Dec - 25 Dec",
                "last 24 Dec",
            ]
        ),
    ],
)
def test_refusals_say_why(text, why):
    with pytest.raises(BadDate) as caught:
        read_day(text, TODAY)
    assert why in fault_text(caught.value)


def test_another_languages_words_can_be_added():
    words = {
        "march": "märz",
        "friday": "freitag",
        "{n} days ago": "vor {n} tagen",
        "last": "letzten",
    }
    known = Phrasebook(Entry("dates", english, ways) for english, ways in words.items())
    texts = ["3. März", "vor 3 Tagen", "letzten Freitag", "24 Dec"]
    days = ["2026-03-03", "2026-12-22", "2026-12-18", "2026-12-24"]
    assert [str(read_day(text, TODAY, known)) for text in texts] == days


def test_a_written_day_is_read_as_itself_or_called_ambiguous():
    random = Random(1)
    sure = ["%Y-%m-%d", "%Y%m%d", "%d %b %Y", "%B %d, %Y", "%a %d %B %Y", "%d %b %y"]
    unsure = ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%y-%m-%d", "%a %d/%m/%y"]
    for _ in range(4000):
        day = TODAY - timedelta(random.randrange((TODAY - FIRST_DAILY).days + 1))
        form = random.choice(sure + unsure)
        try:
            assert read_day(day.strftime(form), TODAY) == day, form
        except BadDate as refusal:
            assert form in unsure and "could mean" in fault_text(refusal)
            assert f"{day.day} {day:%b %Y}" in fault_text(refusal)


def test_noise_gives_a_day_that_it_names_or_a_bad_date():
    random = Random(2)
    pieces = [
        "0",
        "1",
        "2",
        "7",
        "12",
        "13",
        "24",
        "26",
        "31",
        "32",
        "99",
        "2024",
        "2026",
        "9999",
        "20261224",
        "dec",
        "feb",
        "may",
        "mon",
        "th",
        "of",
        "ago",
        "days",
        "last",
        "pm",
        "T",
        "Z",
        "-",
        "-",
        "/",
        "/",
        ".",
        ",",
        ":",
        "+",
        "²",
        "½",
        "٢",
        "\x00",
        "\u202e",
        "🃏",
        "nan",
        "1e9",
    ]
    read = 0
    for _ in range(8000):
        chosen = random.choices(pieces, k=random.randrange(1, 6))
        text = random.choice([" ", "/", "-"]).join(chosen) * random.choice([1, 1, 1, 900])
        try:
            day = read_day(text, TODAY)
        except BadDate as refusal:
            assert len(fault_text(refusal)) < 250
            continue
        assert FIRST_DAILY <= day <= TODAY
        if text.isascii() and not {"ago", "mon", "20261224"} & set(chosen):
            read += 1
            assert str(day.day) in chosen
            assert {str(day.month), f"{day:%b}".lower()} & set(chosen)
    assert read > 40


def test_the_week_gets_harder_and_only_sunday_is_hard():
    week = [difficulty_on(date(2026, 12, 21 + n)) for n in range(7)]
    assert week == ["easy", "easy", "medium", "medium", "medium", "medium", "hard"]


def test_a_day_closes_an_hour_after_midnight():
    assert closes_at(date(1970, 1, 1)) == 25 * 3600
