import random
import struct
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from PIL import ImageChops

from bot.words.piles import alt_text, board_text
from engine import Move, Position, Rules, shuffled_deck
from engine.cards import BY_CODE
from engine.moves import DRAW, HOME
from engine.view import view_of
from render import layout
from render.layout import COLUMN_X, COLUMN_Y, FOUNDATION_X, STOCK_X, TOP_Y, WASTE_X, card_box
from render.scene import compose
from render.sprites import sprites_for
from render.themes import THEMES
from render.win import compose_win, draw_win
from tests.render.samples import (
    ALL_COURTS,
    BUSIEST,
    BUSIEST_MARKS,
    CAPTIONS,
    DEAL,
    LONGEST,
    WON,
    cards,
    decoded,
    draw_board,
    unpacked,
    won_games,
)

LIMIT = 45 * 1024
CANVAS = (768, 648)
FACTS = [("Score", "685"), ("Moves", "112"), ("Time", "6:41"), ("Undos", "3")]


def size_of(png):
    return struct.unpack(">II", png[16:24])


def changed(before, after):
    return ImageChops.difference(decoded(before), decoded(after)).getbbox()


def rings(box, found):
    return all(abs(a - b) <= 4 for a, b in zip(box, found, strict=True))


def assert_holds_exactly(png, sprites, indices):
    chunks = dict(unpacked(png))
    assert len(chunks[b"IDAT"]) == (CANVAS[0] + 1) * CANVAS[1]
    assert indices.getextrema()[1] < len(chunks[b"PLTE"]) // 3
    assert decoded(png).tobytes() == sprites.palette.coloured(indices).convert("RGB").tobytes()


def test_hidden_cards_change_neither_picture_nor_text():
    rng = random.Random(1)
    for _ in range(12):
        position = Position.deal(shuffled_deck(rng), Rules(draw=rng.choice((1, 3))))
        for _ in range(rng.randrange(30)):
            position = position.play(rng.choice(position.legal_moves()))
        piles = zip(position.columns, position.hidden, strict=True)
        buried = position.waste[: -len(position.fan) or None]
        unseen = b"".join(pile[:n] for pile, n in piles) + position.stock + buried
        swap = bytes.maketrans(unseen, bytes(rng.sample(unseen, len(unseen))))
        twin = position._replace(
            columns=tuple(pile.translate(swap) for pile in position.columns),
            stock=position.stock.translate(swap),
            waste=position.waste.translate(swap),
        )
        assert twin != position
        for show in (
            lambda view: unpacked(draw_board(view)),
            partial(alt_text, tray=False),
            partial(board_text, tray=False),
        ):
            assert show(view_of(twin)) == show(view_of(position))
        plain = decoded(draw_board(view_of(position)))
        named = draw_board(view_of(position), moved=unseen, hint=Move(unseen[0], 0))
        assert decoded(named) == plain


def test_whole_games_keep_the_canvas_and_the_size_limit():
    for n, game in enumerate(won_games()):
        theme = list(THEMES)[n % 3]
        for step, (view, moved, following) in enumerate(game):
            png = draw_board(view, theme, moved=moved, hint=None if step % 9 else following)
            assert size_of(png) == CANVAS
            assert len(png) <= LIMIT


@pytest.mark.parametrize("theme", THEMES)
def test_the_busiest_boards_fit_the_limit_and_decode_exactly(theme):
    sprites = sprites_for(theme)
    for view, marks in (
        (DEAL, {}),
        (DEAL, {"hint": DRAW}),
        (LONGEST, {"moved": cards("8D 3D TC")}),
        (BUSIEST, {}),
        (BUSIEST, BUSIEST_MARKS),
        (ALL_COURTS, {"hint": Move(BY_CODE["QC"], HOME)}),
    ):
        png = draw_board(view, theme, **marks)
        assert len(png) <= LIMIT
        assert_holds_exactly(png, sprites, compose(sprites, view, CAPTIONS, **marks))


def test_kept_bands_decode_exactly_through_a_game():
    sprites = sprites_for("classic")
    for view, moved, _ in won_games()[0][:-1:4]:
        assert_holds_exactly(
            draw_board(view, moved=moved), sprites, compose(sprites, view, CAPTIONS, moved)
        )


@pytest.mark.parametrize("theme", THEMES)
def test_a_win_has_its_own_picture_within_the_limit(theme):
    bare = unpacked(draw_win(theme, [], CAPTIONS))
    assert unpacked(draw_board(WON, theme)) == bare != unpacked(draw_win(theme, FACTS, CAPTIONS))
    rng = random.Random(2)
    noise = ["".join(rng.choices("abdegkpqsxyzBGQRS2345689&%", k=40)) for _ in range(8)]
    for facts in ([], FACTS[:1], FACTS, list(zip(noise[:4], noise[4:], strict=True))):
        png = draw_win(theme, facts, CAPTIONS)
        assert len(png) <= LIMIT
        assert_holds_exactly(
            png, sprites_for(theme), compose_win(sprites_for(theme), CAPTIONS, facts)
        )


@pytest.mark.parametrize(
    ("moved", "box"),
    [
        ("KH", card_box(COLUMN_X[0], COLUMN_Y)),
        ("JD QC", (COLUMN_X[4], COLUMN_Y + 39, COLUMN_X[4] + 100, COLUMN_Y + 39 + 36 + 134)),
        ("2D", card_box(FOUNDATION_X[1], TOP_Y)),
        ("KC", card_box(WASTE_X + 98, TOP_Y)),
        ("TD TC KC", (WASTE_X, TOP_Y, WASTE_X + 198, TOP_Y + 134)),
    ],
)
def test_moved_cards_are_ringed_where_they_lie(moved, box):
    assert rings(box, changed(draw_board(LONGEST), draw_board(LONGEST, moved=cards(moved))))


def test_a_hint_joins_the_card_to_its_target():
    left, top, right, _ = changed(
        draw_board(LONGEST), draw_board(LONGEST, hint=Move(BY_CODE["KC"], 1))
    )
    assert rings((COLUMN_X[1], TOP_Y, WASTE_X + 198), (left, top, right))
    hinted = decoded(draw_board(LONGEST, hint=Move(BY_CODE["KC"], 1)))
    rail = hinted.crop((COLUMN_X[1], layout.RAIL_Y, COLUMN_X[3], layout.FELT_Y))
    assert THEMES["classic"].hint in [colour for _, colour in rail.getcolors()]


def test_a_hint_to_draw_rings_the_stock():
    left, top, right, bottom = changed(draw_board(DEAL), draw_board(DEAL, hint=DRAW))
    assert rings((STOCK_X, TOP_Y), (left, top))
    assert right < COLUMN_X[2] and bottom < layout.FELT_Y


@pytest.mark.parametrize(("stock", "head"), [(24, "waste"), (0, "stock")])
def test_the_arrow_of_a_draw_leads_the_way_that_the_cards_go(stock, head):
    view = DEAL._replace(stock=stock, waste=24 - stock)
    marked = ImageChops.difference(
        decoded(draw_board(view)), decoded(draw_board(view, hint=DRAW))
    ).convert("L")

    def thickness(x):
        _, top, _, bottom = marked.crop((x, 60, x + 1, 135)).getbbox()
        return bottom - top

    over = {"stock": thickness(STOCK_X + 94), "waste": thickness(WASTE_X + 42)}
    assert max(over, key=over.get) == head


def test_every_hint_can_be_drawn():
    sprites = sprites_for("classic")
    plain = compose(sprites, LONGEST, CAPTIONS)
    for card in cards("KS 8D AS KC 3D KH"):
        own = {BY_CODE["KC"]: None, BY_CODE["3D"]: HOME, BY_CODE["KH"]: 0}.get(card, 6)
        for to in range(HOME + 1):
            assert (compose(sprites, LONGEST, CAPTIONS, hint=Move(card, to)) == plain) == (
                to == own
            )


def test_each_state_of_the_stock_looks_different():
    states = [(count, left) for count in (0, 1, 24) for left in (None, 0, 1, 2)]
    views = [LONGEST._replace(stock=n, recycles_left=left) for n, left in states]
    pictures = {unpacked(draw_board(view)) for view in views}
    assert len(pictures) == len(states)


def test_threads_draw_the_same_pictures():
    def draw(step):
        view, moved, following = step
        hint = following if view.stock % 2 else None
        return hash(unpacked(draw_board(view, "dark", moved=moved, hint=hint)))

    steps = won_games()[1][::2]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, steps)) == [draw(step) for step in steps]


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="no theme 'neon'"):
        draw_board(DEAL, "neon")
    with pytest.raises(ValueError, match="4 facts, not 5"):
        draw_win("classic", [*FACTS, ("Hints", "1")], CAPTIONS)
