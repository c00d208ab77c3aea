from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from engine.cards import code
from render.art import card_sheet, theme_colours
from render.cards import CardArt
from render.themes import THEMES


def on_grey(picture):
    return Image.alpha_composite(Image.new("RGBA", picture.size, "grey"), picture).convert("RGB")


@pytest.mark.parametrize("theme", THEMES)
def test_each_cell_holds_its_own_card_sharp_enough_for_a_3x_phone(theme):
    sheet, art = card_sheet(theme), CardArt(THEMES[theme], zoom=2)
    picture = Image.open(BytesIO(sheet.data))
    width, height = sheet.card_size
    assert len(sheet.data) <= 200 * 1024 and width >= 55 * 3
    assert picture.size == sheet.size and Image.MIME[picture.format] == sheet.media_type
    cut = {
        name: picture.crop((x, y, x + width, y + height)) for name, (x, y) in sheet.cells.items()
    }
    assert len({cell.tobytes() for cell in cut.values()}) == 52 * 2 + 12
    assert all(cell.getpixel((0, 0))[3] == 0 for cell in cut.values())
    for card in range(52):
        gap = ImageChops.difference(on_grey(cut[code(card)]), on_grey(art.face(card)))
        assert max(ImageStat.Stat(gap).rms) < 5


def test_the_colours_are_ready_for_a_style_sheet():
    colours = theme_colours(THEMES["classic"])
    assert colours["felt"] == "#167046" and colours["ink-H"] == "#d41a2a"
    assert {"tray", "rail", "gold", "hint", "chalk", "paper", "back-border"} < set(colours)


def test_an_unknown_theme_is_named():
    with pytest.raises(ValueError, match="no theme 'neon'"):
        card_sheet("neon")
