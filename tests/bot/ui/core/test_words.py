import re

import pytest

from bot.ui.core.words import duration, place, plain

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
    shown = plain(name).replace("\\\\", "")
    assert not [pattern for pattern in LIVE if re.search(pattern, shown)]
    assert not shown.endswith("\\")


@pytest.mark.parametrize("name", ["Zoë", "李雷", "محمد", "👩\u200d🚀 Ann"])
def test_ordinary_names_are_left_alone(name):
    assert plain(name) == name


def test_a_name_of_nothing_still_shows():
    assert plain(" \u200b") == "?"


def test_durations_and_places():
    assert [duration(s) for s in (0, 59.9, 61, 3600)] == ["0:00", "0:59", "1:01", "1:00:00"]
    assert [place(n) for n in (1, 3, 4, 11, 22, 113)] == [
        *("🥇 1st", "🥉 3rd", "4th", "11th", "22nd", "113th")
    ]
