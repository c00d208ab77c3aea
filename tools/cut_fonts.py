"""Cuts the Noto fonts in render/assets down from Debian's fonts-noto-core and fonts-noto-cjk.

pip install fonttools
python tools/cut_fonts.py /usr/share/fonts
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ASSETS = Path(__file__).parents[1] / "render" / "assets"
CJK = "opentype/noto/NotoSansCJK-Bold.ttc"
JAPANESE, KOREAN, CHINESE = 0, 1, 2  # faces of that collection


def in_standard(codec: str, first: int, last: int) -> set[int]:
    """The characters of a national standard, between two of its two-byte codes."""
    pairs = (code.to_bytes(2).decode(codec, "replace") for code in range(first, last + 1))
    return {ord(text) for text in pairs if len(text) == 1 and text != "\ufffd"}


def cut(font: TTFont, characters: Iterable[int], name: str, *, shaped: bool = False) -> None:
    options = subset.Options(hinting=False, name_IDs=["*"], notdef_outline=True)
    if not shaped:
        options.layout_features = []
        options.drop_tables += ["vhea", "vmtx", "VORG", "BASE"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    font.save(ASSETS / name)
    print(f"{name}: {len(font.getBestCmap()):,} characters, {(ASSETS / name).stat().st_size:,} B")


def main() -> None:
    parser = argparse.ArgumentParser(description="Cut the Noto fonts in render/assets.")
    parser.add_argument("fonts", type=Path, help="the folder that holds opentype/ and truetype/")
    folder = parser.parse_args().fonts

    def opened(path: str, face: int = -1) -> TTFont:
        if not (folder / path).is_file():
            parser.error(f"{folder / path} is missing. Install fonts-noto-core and fonts-noto-cjk.")
        return TTFont(folder / path, fontNumber=face, recalcTimestamp=False)

    kanji = in_standard("euc_jp", 0xB0A1, 0xF4A6) | set(map(ord, "髙﨑凜"))  # JIS X 0208; names
    common_kanji = in_standard("euc_jp", 0xB0A1, 0xCFD3)
    hanzi = in_standard("gb2312", 0xB0A1, 0xF7FE) | in_standard("big5", 0xA440, 0xC67E)
    signs_and_kana = {*range(0x3000, 0x3100), *range(0xFF01, 0xFF10), *map(ord, "：；？～")}
    chinese, japanese = opened(CJK, CHINESE), opened(CJK, JAPANESE)
    ours, theirs = japanese.getBestCmap(), chinese.getBestCmap()
    written_otherwise = {code for code in common_kanji if ours[code] != theirs[code]}
    cut(chinese, kanji | hanzi | signs_and_kana, "NotoSansSC-Bold.otf")
    cut(japanese, written_otherwise, "NotoSansJP-Bold.otf")
    hangul = {*range(0xAC00, 0xD7A4), *range(0x3131, 0x3164)}
    cut(opened(CJK, KOREAN), hangul, "NotoSansKR-Bold.otf")
    for script, first in (("Thai", 0x0E00), ("Devanagari", 0x0900)):
        name = f"NotoSans{script}-Bold.ttf"
        cut(opened(f"truetype/noto/{name}"), range(first, first + 128), name, shaped=True)


if __name__ == "__main__":
    main()
