import pytest

from render.lettering import SANS, fitted, printable, text_width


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
        ("山田太郎", "Player"),
        ("山田_太郎", "Player"),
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
