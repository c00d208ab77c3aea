"""Text as editors and shells save it: UTF-8, UTF-16 or UTF-32, with any line ending."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import BinaryIO


def read_lines(source: BinaryIO) -> Iterator[str]:
    """Each line without its ending, as it arrives. A byte that is no text becomes U+FFFD."""
    chunk = source.readline()
    if len(chunk) < 4:
        chunk += source.read(4 - len(chunk))  # too short to tell the encoding by
    # It goes by the byte order mark, or else by where the zero bytes fall.
    decoder = codecs.getincrementaldecoder(json.detect_encoding(chunk))(errors="replace")
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    rest = ""
    while True:
        *lines, rest = (rest + newlines.decode(chunk, final=not chunk)).split("\n")
        # Files that were joined together keep their marks, and DOS ends a file with Ctrl-Z.
        yield from (line.strip("\ufeff\x1a") for line in lines)
        if not chunk:
            break
        chunk = source.readline()
    if rest := rest.strip("\ufeff\x1a"):
        yield rest
