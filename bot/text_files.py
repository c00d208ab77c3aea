"""Text as editors and shells save it: UTF-8, UTF-16 or UTF-32, with any line ending."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import BinaryIO, cast

LONGEST_LINE = 1_000_000  # characters


def read_lines(source: BinaryIO) -> Iterator[str | None]:
    """Each line without its ending, as it arrives. A byte that is no text becomes U+FFFD.

    A line that is too long gives None as soon as it is so, and the rest of it is skipped.
    """
    line = io.StringIO()
    for text in _decoded(source):
        for number, part in enumerate(text.split("\n")):
            if number:
                if line.tell() <= LONGEST_LINE:
                    yield _without_marks(line)
                line = io.StringIO()
            if line.tell() <= LONGEST_LINE < line.tell() + len(part):
                yield None
            line.write(part if line.tell() <= LONGEST_LINE else "")
    if line.tell() <= LONGEST_LINE and (last := _without_marks(line)):
        yield last


def _decoded(source: BinaryIO) -> Iterator[str]:
    chunk = source.read(4)
    # It goes by the byte order mark, or else by where the zero bytes fall.
    decoder = codecs.getincrementaldecoder(json.detect_encoding(chunk))(errors="replace")
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    while chunk:
        yield newlines.decode(chunk)
        chunk = cast(io.BufferedIOBase, source).read1(2**16)
    yield newlines.decode(b"", final=True)


def _without_marks(line: io.StringIO) -> str:
    """Files that were joined together keep their marks, and DOS ends a file with Ctrl-Z."""
    return line.getvalue().strip("\ufeff\x1a")
