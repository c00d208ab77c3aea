"""The table's icon for a home screen."""

import io

from PIL import Image, ImageDraw

_FELT, _PAPER, _RED = "#167046", "#fffdf6", "#d41a2a"
_UNIT = 32  # pixels to each of the drawing's 40 steps, before it is scaled down


def icon_png(size: int) -> bytes:
    """Draw a card on felt, inside the circle that any phone's mask leaves whole."""
    image = Image.new("RGB", (40 * _UNIT, 40 * _UNIT), _FELT)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle([n * _UNIT for n in (11, 8, 29, 32)], 3 * _UNIT, _PAPER)
    pen.polygon([n * _UNIT for n in (20, 13, 25, 20, 20, 27, 15, 20)], _RED)
    file = io.BytesIO()
    image.resize((size, size), Image.Resampling.BOX).quantize(64).save(file, "PNG", optimize=True)
    return file.getvalue()
