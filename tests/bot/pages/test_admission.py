from contextlib import ExitStack

from bot.pages.admission import (
    CALM_SECONDS,
    MOST_AT_ONCE,
    MOST_WHEN_BEHIND,
    RUSH_SECONDS,
    Admission,
)


def room_after(waits, over_seconds=10 * RUSH_SECONDS, then_idle=0):
    now = 0
    admission = Admission(lambda: now)
    for seconds in waits:
        now += over_seconds / len(waits)
        admission.note_ready(seconds)
    now, entered = now + then_idle, 0
    with ExitStack() as held:
        while not admission.is_full:
            held.enter_context(admission.holding(entered))
            entered += 1
    return entered


def test_the_line_is_short_only_while_answers_are_slow():
    assert room_after([0.02] * 100) == MOST_AT_ONCE
    assert room_after([0.6] * 100) == MOST_WHEN_BEHIND
    assert room_after([0.6] * 100 + [0.02] * 30) == MOST_AT_ONCE


def test_a_short_rush_turns_nobody_away():
    assert room_after([1.5] * 300, over_seconds=RUSH_SECONDS - 1) == MOST_AT_ONCE


def test_a_few_quick_answers_in_a_long_overload_start_no_new_rush():
    waits = [0.6] * 900 + [0.02] * 60 + [0.6] * 40
    assert room_after(waits) == MOST_WHEN_BEHIND


def test_slow_answers_long_ago_do_not_count_against_a_rush():
    assert room_after([0.6] * 100, then_idle=CALM_SECONDS + 1) == MOST_AT_ONCE
    assert room_after([0.6] * 100 + [0.02] * 860 + [0.6] * 40) == MOST_AT_ONCE


def test_a_few_hard_hints_are_not_taken_for_overload():
    assert room_after([0.02] * 50 + [20] * 5) == MOST_AT_ONCE
