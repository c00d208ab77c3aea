from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageStat

from engine.cards import code, is_red
from engine.moves import DRAW
from render.layout import COLUMN_X, COLUMN_Y, FAN_STEP, HEIGHT, TOP_Y, WASTE_X, WIDTH, card_tops
from render.themes import THEMES
from tests.render.samples import LONGEST, decoded, draw_board, view, won_games

SCALES = {"phone": 320 / WIDTH, "desktop": min(550 / WIDTH, 350 / HEIGHT)}


def patch(board, x, y, size, scale):
    """What is left of an area once the whole board has been scaled down."""
    small = board.resize((round(WIDTH * scale), round(HEIGHT * scale)), Image.Resampling.BILINEAR)
    box = [n * scale for n in (x, y, x + size[0], y + size[1])]
    return small.resize(size, Image.Resampling.BICUBIC, box)


def lone_indices(theme):
    """Each card's index, at full size with nothing on the card."""
    indices = []
    for first in range(0, 52, 7):
        row = range(first, min(first + 7, 52))
        board = decoded(draw_board(view(*map(code, row)), theme))
        indices += [board.crop((x + 4, COLUMN_Y + 3, x + 96, COLUMN_Y + 31)) for x in COLUMN_X]
    return indices[:52]


def nearest(seen, candidates):
    gaps = [sum(ImageStat.Stat(ImageChops.difference(seen, c)).sum2) for c in candidates]
    return gaps.index(min(gaps))


def luminance(colour):
    parts = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


def test_no_column_covers_an_index_or_pushes_it_off_the_canvas():
    for down in range(7):
        for up in range(1, 14):
            tops = card_tops(down, up)
            assert len(tops) == down + up
            assert all(b - a >= 6 for a, b in pairwise(tops))
            assert all(b - a >= 32 for a, b in pairwise((*tops[down:], HEIGHT)))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("screen", SCALES)
def test_the_longest_column_can_be_read_when_small(theme, screen):
    board, indices = decoded(draw_board(LONGEST, theme)), lone_indices(theme)
    for card, top in zip(LONGEST.face_up[6], card_tops(6, 13)[6:], strict=True):
        seen = patch(board, COLUMN_X[6] + 4, top + 3, (92, 28), SCALES[screen])
        assert nearest(seen, indices) == card


@pytest.mark.parametrize("theme", THEMES)
def test_ranks_are_ten_pixels_tall_on_a_phone(theme):
    for index in lone_indices(theme):
        rank = index.crop((1, 1, 46, 28)).convert("L")
        ground = Image.new("L", rank.size, rank.getpixel((44, 0)))
        _, top, _, bottom = (
            ImageChops.difference(rank, ground).point(lambda gap: gap > 40).getbbox()
        )
        assert (bottom - top) * SCALES["phone"] >= 10


def test_a_covered_waste_card_shows_rank_and_suit():
    seen = set()
    for card in range(52):
        board = decoded(draw_board(view(fan=f"{code(card)} {code((card + 1) % 52)}")))
        seen.add(board.crop((WASTE_X, TOP_Y, WASTE_X + FAN_STEP - 2, TOP_Y + 70)).tobytes())
    assert len(seen) == 52


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_ink_stands_out_from_the_paper(theme):
    for ink in theme.inks:
        dim, bright = sorted((luminance(ink), luminance(theme.paper)))
        assert (bright + 0.05) / (dim + 0.05) >= 4.5


def test_warm_and_dark_suits_differ_in_greyscale():
    greys = [ImageStat.Stat(index.convert("L")).mean[0] for index in lone_indices("contrast")]
    warm = [grey for card, grey in enumerate(greys) if is_red(card)]
    dark = [grey for card, grey in enumerate(greys) if not is_red(card)]
    assert min(dark) - max(warm) >= 20
    assert len(set(THEMES["contrast"].inks)) == 4


def test_all_52_indices_differ_in_greyscale_on_a_phone():
    indices = [index.convert("L") for index in lone_indices("contrast")]
    for card, index in enumerate(indices):
        small = index.resize((38, 12), Image.Resampling.BILINEAR)
        assert nearest(small.resize(index.size, Image.Resampling.BICUBIC), indices) == card


def test_a_hint_leaves_most_of_each_index_showing():
    for position, _, move in won_games()[0][:-1]:
        if move == DRAW:
            continue
        gap = ImageChops.difference(
            decoded(draw_board(position)), decoded(draw_board(position, hint=move))
        )
        covered = gap.convert("L").point(lambda grey: grey > 0)
        for x, down, pile in zip(COLUMN_X, position.hidden, position.face_up, strict=True):
            for y in card_tops(down, len(pile))[down:]:
                for left in (x + 7, x + 68):
                    area = covered.crop((left, y + 4, left + 26, y + 30))
                    assert ImageStat.Stat(area).mean[0] < 0.5
