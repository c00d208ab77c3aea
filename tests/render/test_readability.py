import random
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

from engine.cards import card_of, code, is_red
from engine.moves import DRAW, Move
from render import tray
from render.cards import CardArt
from render.layout import (
    COLUMN_X,
    COLUMN_Y,
    FAN_STEP,
    HEIGHT,
    TOP_Y,
    WASTE_X,
    WIDTH,
    card_tops,
    locate,
)
from render.scene import compose
from render.sprites import sprites_for
from render.themes import THEMES
from tests.render.samples import (
    BUSIEST,
    CAPTIONS,
    LONGEST,
    decoded,
    draw_board,
    view,
    with_tray,
    won_games,
)

SCALES = {"phone": 320 / WIDTH, "desktop": min(550 / WIDTH, 350 / HEIGHT)}


def patch(board, x, y, size, scale):
    """What is left of an area once the whole board has been scaled down."""
    small = board.resize([round(side * scale) for side in board.size], Image.Resampling.BILINEAR)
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


def small_indices(theme):
    """Each card as the tray shows it, alone."""
    boards = (with_tray(view(), bytes([card])) for card in range(52))
    return [
        decoded(draw_board(board, theme, tray=True)).crop(tray.card_box(board, card))
        for card, board in enumerate(boards)
    ]


@pytest.mark.parametrize("theme", THEMES)
def test_a_full_tray_can_be_read_on_a_phone(theme):
    candidates, deck = small_indices(theme), bytes(random.Random(3).sample(range(52), 52))
    for first in (0, 24, 28):
        shown = deck[first : first + 24]
        position = with_tray(view(), shown[:9], shown[9:], reachable=shown[2::3])
        board = decoded(draw_board(position, theme, tray=True))
        for card in shown:
            left, top, right, bottom = tray.card_box(position, card)
            assert left >= 0 and right <= WIDTH
            seen = patch(board, left, top, (right - left, bottom - top), SCALES["phone"])
            assert nearest(seen, candidates) == card


@pytest.mark.parametrize("theme", THEMES)
def test_ranks_in_the_tray_are_ten_pixels_tall_on_a_phone(theme):
    for card in small_indices(theme):
        rank = card.crop((2, 3, 28, 32)).convert("L")
        ground = Image.new("L", rank.size, card.convert("L").getpixel((15, 2)))
        _, top, _, bottom = (
            ImageChops.difference(rank, ground).point(lambda gap: gap > 40).getbbox()
        )
        assert (bottom - top) * SCALES["phone"] >= 10


def index_ink(sprites):
    """For each card, where its rank and suit are inked, with two pixels around."""
    art = CardArt(sprites.theme)

    def inked(picture, box):
        grey = picture.convert("L")
        mask = Image.new("L", picture.size)
        mask.paste(grey.crop(box).point(lambda shade: 255 * (shade < 200)), box)
        return mask.filter(ImageFilter.MaxFilter(3)).crop((0, 3, 100, box[3]))

    faces = [inked(art.face(card), (4, 3, 96, 30)) for card in range(52)]
    return faces, [inked(art.fanned(card), (4, 3, 45, 66)) for card in range(52)]


def test_a_hint_touches_no_rank_or_suit():
    """The next move and a move at random on a seventh of 4,330 boards, half with the tray."""
    sprites, rng, tried = sprites_for("classic"), random.Random(4), 0
    faces, fanned = index_ink(sprites)
    steps = [step for game in won_games() for step in game[:-1]][::7]
    for position, _, following in [*steps, *[(BUSIEST, (), DRAW), (LONGEST, (), DRAW)] * 40]:
        shown = rng.random() < 0.5
        plain = compose(sprites, position, CAPTIONS, tray=shown)
        drop, on_board = plain.height - HEIGHT, position.fan + b"".join(position.face_up)
        in_tray = position.waste_cards + position.seen_stock
        homed = [card_of(n, suit) for suit, n in enumerate(position.foundations) if n]
        for move in (following, Move(rng.choice([*on_board, *in_tray]), rng.randrange(8))):
            hinted = compose(sprites, position, CAPTIONS, (), move, shown)
            changed = ImageChops.difference(plain, hinted)
            tried += changed.getbbox() is not None
            for card in (*on_board, *homed):
                x, y, _, _ = locate(position, card).box
                ink = (fanned if card in position.fan[:-1] else faces)[card]
                area = changed.crop((x, y + drop + 3, x + 100, y + drop + 3 + ink.height))
                assert ImageChops.darker(area, ink).getbbox() is None, (code(card), move)
            for card in in_tray if shown else ():
                left, top, right, bottom = tray.card_box(position, card)
                assert changed.crop((left + 1, top + 2, right - 1, bottom - 2)).getbbox() is None
    assert tried > 1200
