import subprocess
import sys
from importlib.resources import files

import pytest
from PIL import Image, ImageChops

from render import fonts, lettering
from render.fonts import SANS
from render.lettering import fitted, printable, shown_name, text_width, write, write_within


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("Zoë", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Дмитрий Ω", "Дмитрий Ω"),
        ("مرحبا", "مرحبا"),
        ("**a** <@1>", "**a** <@1>"),
        ("ace 🎉🦄", "ace"),
        ("♥\ufe0f", "♥"),
        ("𝓐𝓵𝓲𝓬𝓮", "Alice"),
        ("ＡＣＥ", "ACE"),
        ("a\nb\t\x00c\u202e\u200d\ud800", "a b c"),
        ("x" + "\u0353" * 30, "x\u0353\u0353"),
        ("ｶﾞｸ", "ガク"),
        ("தமிழ்", "Player"),
        ("அ_ஆ", "Player"),
        ("\u3164\u2800\ufffd", "Player"),
        ("", "Player"),
    ],
)
def test_only_what_the_font_has_is_shown(given, shown):
    assert printable(given, "Player") == shown


def test_text_shrinks_before_it_is_cut():
    assert fitted("Ace", 200, 36, 22) == ("Ace", 36)
    text, size = fitted("Queen of clubs", 200, 36, 22)
    assert text == "Queen of clubs" and 22 <= size < 36
    text, size = fitted("W" * 32, 200, 36, 22)
    assert text.endswith("W…") and text_width(text, size, SANS) <= 200


NAMES = ["山田さくら", "髙橋 凜", "김민준", "똠ㅋㅋ", "王小明", "陳大文", "น้ำผึ้ง", "प्रिया", "ज़ूँ"]
OWN_WORDS = [
    *("¡HAS GANADO!", "VOCÊ VENCEU!", "GAGNÉ\u202f!", "ÜBERWÄLTIGEND GEWONNEN!", "ПОБЕДА! Йё"),
    *("クリア！捨て札・山札", "승리! 마지막", "你赢了！废牌堆，"),
]


def written(text, face=SANS):
    sheet = Image.new("L", (300, 90))
    write(sheet, (20, 60), text, 40, 255, "ls", face)
    return sheet


@pytest.fixture
def unshaped(monkeypatch):
    """As on a host without FriBiDi."""
    caches = (fonts.font, lettering._runs, lettering._width)
    monkeypatch.setattr(fonts, "can_shape", lambda: False)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@pytest.mark.parametrize("text", NAMES + OWN_WORDS)
def test_each_character_has_a_shape_of_its_own(text):
    assert printable(text) == " ".join(text.split())
    letters = set(filter(str.isalpha, text))
    shapes = {written(letter).tobytes() for letter in (*letters, " ", "\U0010ffff")}
    assert len(shapes) == len(letters) + 2


@pytest.mark.parametrize("text", OWN_WORDS)
@pytest.mark.parametrize("width", [200, 490])
def test_our_own_words_shrink_and_are_never_clipped(text, width):
    tight, roomy = Image.new("L", (500, 84)), Image.new("L", (700, 284))
    write_within(tight, (250, 69), text, 76, 255, width)
    left, _, right, _ = tight.getbbox()
    assert right - left <= width + 2

    def whole_at(size):
        roomy.paste(0, (0, 0, *roomy.size))
        write(roomy, (350, 169), printable(text), size, 255)
        return roomy.crop(roomy.getbbox())

    assert any(whole_at(size) == tight.crop(tight.getbbox()) for size in range(76, 7, -1))


def test_kanji_beside_kana_take_their_japanese_form():
    alone, with_kana = (written(text).crop((0, 0, 60, 90)) for text in ("直", "直す"))
    assert alone != with_kana
    assert alone == written("直线").crop((0, 0, 60, 90))


def test_a_name_that_would_lose_a_letter_gives_way_to_the_username():
    assert shown_name(("山田 🎉", "yamada"), "Player") == "山田"
    assert shown_name(("Ravi ரவி", "ravi_k"), "Player") == "ravi_k"
    assert shown_name(("🦄", "unicorn"), "Player") == "unicorn"
    assert shown_name(("Ravi ரவி", ""), "Player") == "Ravi"
    assert shown_name(("ரவி", ""), "Player") == "Player"


def test_unshaped_a_thai_tone_mark_clears_the_vowel_under_it(unshaped):
    tone = ImageChops.difference(written("ที"), written("ที่")).getbbox()
    assert tone[1] < written("ที").getbbox()[1] - 5


def test_unshaped_a_short_i_stands_before_its_consonant(unshaped):
    def lower_end(text):
        sheet = written(text)
        right = sheet.getbbox()[2]
        return sheet.crop((right - 20, 45, right, 90))

    assert lower_end("कि") == lower_end("क")


def test_unshaped_a_right_to_left_name_gives_way_to_the_username(unshaped):
    assert shown_name(("مرحبا", "marhaba"), "Player") == "marhaba"


def test_the_fonts_come_to_6_mb_at_most():
    assert sum(len(file.read_bytes()) for file in (files("render") / "assets").iterdir()) <= 6e6


def test_a_font_is_opened_only_when_a_name_needs_it():
    script = (
        "from PIL import ImageFont\n"
        "from render.podium import *\n"
        "opened, truetype = set(), ImageFont.truetype\n"
        "ImageFont.truetype = lambda path, *a, **k: opened.add(path) or truetype(path, *a, **k)\n"
        "for name in ('Zo\\xeb', '\\uae40'):\n"
        "    draw_podium(PodiumWords('a', 'b', 'c', 'd'), [Placing(1, name, '1')])\n"
        "    print([path[-11:] for path in opened if 'NotoSans' in path])"
    )
    shown = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert shown.splitlines() == ["[]", "['KR-Bold.otf']"]
