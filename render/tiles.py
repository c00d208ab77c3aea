"""Copying a tile of palette indices onto a board, some thirty times a picture."""

from PIL import Image


def lay(
    board: Image.Image, tile: Image.Image, x: int, y: int, mask: Image.Image | None = None
) -> None:
    """`Image.paste` without its checks, which take longer than the copying."""
    source = tile.im
    width, height = source.size
    box = x, y, x + width, y + height
    if mask is None:
        board.im.paste(source, box)
    else:
        board.im.paste(source, box, mask.im)
