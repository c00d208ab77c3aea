from contextlib import ExitStack

from bot.pages.admission import MOST_AT_ONCE, MOST_WHEN_BEHIND, RUSH_SECONDS, Admission


def room_after(waits, over_seconds=10 * RUSH_SECONDS):
    now = 0
    admission = Admission(lambda: now)
    for seconds in waits:
        now += over_seconds / len(waits)
        admission.note_ready(seconds)
    entered = 0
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


def test_a_few_hard_hints_are_not_taken_for_overload():
    assert room_after([0.02] * 50 + [20] * 5) == MOST_AT_ONCE
