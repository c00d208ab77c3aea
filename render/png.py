"""Palette PNGs, put together from bands of rows that are deflated apart and so can be kept."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple, cast

from isal import isal_zlib
from PIL import Image

MAX_BYTES = 45 * 1024  # of a board or a win

_ADLER = 65521
_SLICE = 81


class Band(NamedTuple):
    deflated: bytes  # ends on a byte boundary, with the stream left open
    adler: int
    length: int  # before deflating
    rows: int


class Rows:
    """Palette indices as a PNG holds them, each row after a filter byte of 0.

    `picture` shares their memory, so what is drawn on it is deflated with no copying.
    """

    def __init__(self, data: bytearray, width: int) -> None:
        """`data` ends with one spare byte."""
        self._data, size = data, (width, len(data) // (width + 1))
        pixels = cast(bytes, memoryview(data)[1:])
        self.picture = Image.frombuffer("L", size, pixels, "raw", "L", width + 1, 1)
        self.picture.readonly = 0  # or Pillow would draw on a copy

    @classmethod
    def of(cls, indices: Image.Image) -> "Rows":
        # Padding a row gives the next one its filter byte.
        return cls(bytearray(1) + indices.tobytes("raw", "L", indices.width + 1), indices.width)

    def copy(self, top: int, bottom: int) -> "Rows":
        width = self.picture.width
        return Rows(self._data[top * (width + 1) : bottom * (width + 1) + 1], width)

    def deflated(self, *, thorough: bool = False) -> Band:
        """`thorough` is smaller, and slower."""
        rows = memoryview(self._data)[:-1]
        packer = zlib.compressobj(5, wbits=-15) if thorough else isal_zlib.compressobj(2, wbits=-15)
        packed = packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)
        return Band(packed, isal_zlib.adler32(rows), len(rows), self.picture.height)


def band_of(indices: Image.Image, *, thorough: bool = False) -> Band:
    return Rows.of(indices).deflated(thorough=thorough)


def png_of(bands: Sequence[Band], palette: bytes) -> bytes:
    low, high = 1, 0
    for band in bands:
        high = (high + (band.adler >> 16) + band.length * (low - 1)) % _ADLER
        low = (low + (band.adler & 0xFFFF) - 1) % _ADLER
    # A zlib header, the bands, an empty last block and the checksum.
    parts = [b"\x78\x01", *(band.deflated for band in bands), b"\x03\x00"]
    stream = b"".join([*parts, struct.pack(">HH", high, low)])
    width, height = bands[0].length // bands[0].rows - 1, sum(band.rows for band in bands)
    return b"".join(
        (
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)),
            _chunk(b"PLTE", palette),
            _chunk(b"IDAT", stream),
            _chunk(b"IEND", b""),
        )
    )


def png_within_limit(indices: Image.Image, palette: bytes) -> bytes:
    """Deflate quickly, then go over as many slices thoroughly as MAX_BYTES calls for."""
    rows = Rows.of(indices)
    slices = [rows.copy(top, top + _SLICE) for top in range(0, indices.height, _SLICE)]
    bands = [some.deflated() for some in slices]
    for n in sorted(range(len(bands)), key=lambda n: -len(bands[n].deflated)):
        if len(png := png_of(bands, palette)) <= MAX_BYTES:
            return png
        bands[n] = slices[n].deflated(thorough=True)
    return png_of(bands, palette)


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", isal_zlib.crc32(body))
