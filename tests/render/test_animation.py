from functools import partial
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from render import animation
from tests.render.samples import (
    BUSIEST,
    CAPTIONS,
    DEAL,
    LONGEST,
    WON,
    decoded,
    draw_board,
    won_games,
)

draw_replay = partial(animation.draw_replay, captions=CAPTIONS)
LIMIT = 2 * 1024 * 1024


def frame(gif, n):
    gif.seek(n % gif.n_frames)
    return gif.convert("RGB").tobytes()


def still(view, **marks):
    return decoded(draw_board(view, **marks)).tobytes()


def test_every_move_is_shown_exactly_and_the_last_is_held():
    views, moved, _ = zip(*won_games()[0][-151:], strict=True)
    data = draw_replay(views, moved, theme="dark")
    gif = Image.open(BytesIO(data))
    assert len(data) <= LIMIT and gif.n_frames == 151 and gif.size == (768, 648)
    for n in (*range(0, 150, 10), 149, 150):
        assert frame(gif, n) == still(views[n], theme="dark", moved=moved[n])
    *others, last = [each.info["duration"] for each in ImageSequence.Iterator(gif)]
    assert last >= 3000 > max(others)


def test_150_moves_of_the_longest_run_are_all_shown():
    *others, run = LONGEST.face_up
    parent, child = others[0], run[1:]
    there = LONGEST._replace(face_up=(parent + child, *others[1:], run[:1]))
    data = draw_replay([LONGEST, there] * 75 + [LONGEST], [child[:1]] * 151, theme="contrast")
    assert len(data) <= LIMIT and Image.open(BytesIO(data)).n_frames == 151


def test_a_long_game_is_thinned_keeping_its_ends():
    views = [DEAL, *[BUSIEST, LONGEST, DEAL] * 1699, BUSIEST, WON]
    data = draw_replay(views)
    gif = Image.open(BytesIO(data))
    assert len(data) <= LIMIT and 20 < gif.n_frames < animation.MAX_FRAMES
    assert frame(gif, 0) == still(DEAL)
    assert frame(gif, -1) == still(WON)


@pytest.mark.parametrize("count", [1, 3])
def test_a_game_in_which_nothing_changes(count):
    gif = Image.open(BytesIO(draw_replay([DEAL] * count)))
    assert gif.n_frames == count and frame(gif, -1) == still(DEAL)


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="at least one view"):
        draw_replay([])
    with pytest.raises(ValueError, match="2 views but 1"):
        draw_replay([DEAL, DEAL], moved=[()])
