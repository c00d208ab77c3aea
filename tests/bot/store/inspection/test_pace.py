import random

import pytest

from bot.store.inspection.pace import pace_of, readable, with_pause


def stored(pauses):
    data = b""
    for pause in pauses:
        data = with_pause(data, pause)
    return data


def test_the_figures_are_within_a_fifth():
    rng = random.Random(1)
    pauses = [rng.lognormvariate(1.5, 0.9) for _ in range(2000)]
    data, ordered = stored(pauses), sorted(pauses)
    taps, *figures = pace_of(data)
    assert taps == 2000 and len(data) <= 64
    assert figures == pytest.approx([ordered[n] for n in (0, 499, 999, 1499, 1999)], rel=0.2)


def test_no_pause_is_out_of_range():
    assert pace_of(b"") is None
    assert readable(stored([-5, 0, 1e9])) == {"0.12": 2, "5792.62": 1}
    assert pace_of(with_pause(b"\xff\xff", 0)).taps == 65535
