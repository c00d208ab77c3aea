"""Text as editors and shells save it: UTF-8 or UTF-16, with any line ending."""

import io
import json
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

LONGEST_LINE = 1_000_000  # characters


def read_lines(source: BinaryIO) -> Iterator[str | None]:
    """Each line without its ending, as it arrives. A byte that is no text becomes U+FFFD.

    A line that is too long gives None as soon as it is so, and the rest of it is skipped.
    """
    buffered: Any = source if hasattr(source, "peek") else io.BufferedReader(cast(Any, source))
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")
    try:
        while line := text.readline(LONGEST_LINE + 1):
            if line.endswith("\n") or len(line) <= LONGEST_LINE:
                yield line.strip("\ufeff\n")  # files that were joined keep their byte order marks
                continue
            yield None
            while line and not line.endswith("\n"):
                line = text.readline(LONGEST_LINE)
    finally:
        if not text.closed:
            text.detach()  # or it would close the caller's file
