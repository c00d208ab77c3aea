import re

import pytest

from bot.words.figures import duration, home_bar, with_medal
from bot.words.saying import verbatim

LIVE = [
    r"@(everyone|here)",
    r"<[@#:at/]",
    r"https?://",
    r"discord\.gg",
    r":\w+:",
    r"(?<!\\)[*_~|`\[\]>#]",
    r"[\n\u202e]",
]


@pytest.mark.parametrize(
    "name",
    [
        "@everyone @here",
        "<@1> <@&2> <#3> <t:0:R> </x:1> <:e:1>",
        "[free](https://a.example) discord.gg/abc",
        "**b** __u__ ~~s~~ ||x|| `c` :smile:",
        "a\n# b\n> c",
        "\u202egnp.exe",
        "@\u200deveryone",
        "ends in \\",
    ],
)
def test_nothing_in_a_name_comes_alive(name):
    shown = verbatim(name).replace("\\\\", "")
    assert not [pattern for pattern in LIVE if re.search(pattern, shown)]
    assert not shown.endswith("\\")


@pytest.mark.parametrize("name", ["Zoë", "李雷", "محمد", "👩\u200d🚀 Ann"])
def test_ordinary_names_are_left_alone(name):
    assert verbatim(name).strip("\u200e") == name


def test_a_name_of_nothing_still_shows():
    assert verbatim(" \u200b") == "?"


def test_durations_and_places():
    assert [duration(s) for s in (0, 59.9, 61, 3600)] == ["0:00", "0:59", "1:01", "1:00:00"]
    assert [with_medal(n) for n in (1, 3, 4, 11, 22, 113)] == [
        *("🥇 1st", "🥉 3rd", "4th", "11th", "22nd", "113th")
    ]


def test_a_bar_is_empty_only_with_no_card_home_and_full_only_with_all():
    assert [home_bar(n, "x", "").count("x") for n in (0, 1, 3, 8, 51, 52)] == [0, 1, 1, 2, 12, 13]
