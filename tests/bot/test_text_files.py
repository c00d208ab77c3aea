import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import text_files
from bot.config import ConfigError, load_settings
from bot.text_files import LONGEST_LINE, read_lines


class Endless(io.RawIOBase):
    given = 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.given += len(buffer)
        buffer[:] = b"x" * len(buffer)
        return len(buffer)


class Dripping(io.BytesIO):
    def read1(self, size):
        return self.read(3)

    def peek(self, size):
        return self.getvalue()[:size]


def test_an_endless_line_is_refused_once_it_passes_the_limit():
    source = Endless()
    assert next(read_lines(io.BufferedReader(source))) is None
    assert LONGEST_LINE < source.given < 1.2 * LONGEST_LINE


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.text("a上♠🂡", max_size=9), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([io.BytesIO, Dripping]),
)
def test_only_the_long_lines_are_lost_however_the_bytes_arrive(lines, encoding, ending, source):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_files, "LONGEST_LINE", 5)
        read = list(read_lines(source((ending.join(lines) + ending).encode(encoding))))
    assert read == [line if len(line) <= 5 else None for line in lines]


def test_utf_16_whose_bytes_look_like_line_ends_is_one_line():
    assert list(read_lines(io.BytesIO(("上" * 500_000).encode("utf-16")))) == ["上" * 500_000]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_joined_files_are_read_and_left_open(tmp_path, encoding):
    (tmp_path / "both").write_bytes("a\r\n".encode(encoding) + "b".encode(encoding))
    with (tmp_path / "both").open("rb") as source:
        for _ in range(2):
            assert list(read_lines(source)) == ["a", "b"]
            source.seek(0)


def test_a_huge_line_in_the_settings_is_named(tmp_path):
    (tmp_path / ".env").write_text("\n" + "x" * (LONGEST_LINE + 1))
    with pytest.raises(ConfigError, match=r"Line 2 of .* is over 1,000,000 characters"):
        load_settings({}, tmp_path / ".env")
