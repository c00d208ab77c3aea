import random

import pytest
from PIL import ImageChops

from bot.words.piles import alt_text, board_text
from engine import Move, Position, Rules, shuffled_deck
from engine.cards import BY_CODE
from engine.moves import DRAW
from engine.view import view_of
from render import tray
from render.layout import RAIL_Y, STOCK_X, TOP_Y
from render.scene import compose
from render.sprites import sprites_for
from render.themes import THEMES
from tests.render.samples import CAPTIONS, DEAL, cards, decoded, draw_board, with_tray, won_games

WASTE, STOCK = cards("2C 5D 9H"), cards("TS JD 4C KH")


def shown(view, theme="classic", **marks):
    return decoded(draw_board(view, theme, tray=True, **marks))


def test_the_tray_stands_above_an_unchanged_board_within_the_size_limit():
    for n, game in enumerate(won_games()):
        theme = list(THEMES)[n % 3]
        for step, (view, moved, following) in enumerate(game[:-1]):
            hint = None if step % 9 else following
            assert len(draw_board(view, theme, moved=moved, hint=hint, tray=True)) <= 45 * 1024
        view, moved, _ = game[60]
        picture, sprites = shown(view, theme, moved=moved), sprites_for(theme)
        assert picture.crop((0, 104, 768, 752)) == decoded(draw_board(view, theme, moved=moved))
        whole = compose(sprites, view, CAPTIONS, moved, tray=True)
        assert picture.tobytes() == sprites.palette.coloured(whole).convert("RGB").tobytes()


def test_unseen_cards_change_neither_the_tray_nor_its_text():
    rng = random.Random(5)
    for draws in range(7):
        position = Position.deal(shuffled_deck(rng), Rules(draw=rng.choice((1, 3))))
        for _ in range(draws):
            position = position.play(DRAW)
        twin = position._replace(stock=position.stock[::-1])
        for show in (shown, lambda view: alt_text(view, True), lambda view: board_text(view, True)):
            assert show(view_of(twin)) == show(view_of(position))
        assert shown(view_of(position), hint=Move(position.stock[0], 0)) == shown(view_of(position))


def test_cards_lie_in_drawing_order_with_a_gap_where_the_stock_begins():
    view = with_tray(DEAL, WASTE, STOCK)
    lefts = [tray.card_box(view, card)[0] for card in WASTE + STOCK]
    steps = [lefts[n + 1] - lefts[n] for n in range(6)]
    assert steps == [31, 31, 45, 31, 31, 31]
    assert shown(view).getpixel((lefts[3] - 8, 60)) == THEMES["classic"].gold


def test_each_unseen_card_is_a_back():
    fewer, more = (shown(with_tray(DEAL, WASTE, unseen=n)).crop((0, 0, 768, 104)) for n in (4, 5))
    left, _, right, _ = ImageChops.difference(fewer, more).getbbox()
    assert right - left == 30


@pytest.mark.parametrize("theme", THEMES)
def test_draw_3_marks_what_drawing_reaches_in_black_and_white_too(theme):
    def difference(draw):
        plain, marked = (
            shown(with_tray(DEAL, WASTE, STOCK, reachable=reach, draw=draw), theme)
            .convert("L")
            .point(lambda grey: 255 * (grey > 127))
            for reach in ((), cards("4C"))
        )
        return ImageChops.difference(plain, marked).getbbox()

    left, _, right, bottom = tray.card_box(with_tray(DEAL, WASTE, STOCK), BY_CODE["4C"])
    mark = difference(3)
    assert left <= mark[0] and mark[0] + 20 <= mark[2] <= right and mark[1] >= bottom
    assert difference(1) is None


@pytest.mark.parametrize("card", ["4C", "2C"])
def test_an_arrow_starts_in_the_tray_or_else_at_the_stock(card):
    view, hint = with_tray(DEAL, WASTE, STOCK), Move(BY_CODE[card], 6)
    left, _, right, _ = tray.card_box(view, hint.card)
    marked = ImageChops.difference(shown(view), shown(view, hint=hint))
    assert marked.crop((0, 0, 768, 60)).getbbox()[::2] == (left - 1, right + 1)
    plain, hinted = decoded(draw_board(view)), decoded(draw_board(view, hint=hint))
    marked = ImageChops.difference(plain, hinted)
    assert marked.crop((0, 0, 768, 50)).getbbox()[:3] == (STOCK_X - 4, TOP_Y - 1, STOCK_X + 104)
    assert marked.crop((130, RAIL_Y, 640, 400)).getbbox() is not None


def test_the_top_of_the_waste_keeps_its_own_arrow():
    view, hint = with_tray(DEAL, WASTE, STOCK), Move(BY_CODE["9H"], 6)
    assert ImageChops.difference(shown(view), shown(view, hint=hint)).getbbox()[1] > 104
