import json

import pytest

from engine import deck_text, numbered_deck
from render import fonts

GAME = json.dumps({"deck": deck_text(numbered_deck(1)), "draw": 1})


@pytest.mark.parametrize("face", [fonts.SLAB, fonts.SANS, fonts.KOREAN])
@pytest.mark.parametrize("command", [["run"], ["doctor"], ["replay", "--image", "board.png"]])
def test_a_missing_font_is_one_line_that_names_it(klondike, monkeypatch, face, command):
    faces = ["Gone.ttf" if each == face else each for each in fonts.FACES]
    monkeypatch.setattr(fonts, "FACES", faces)
    for name in ("_program", "_solver"):
        monkeypatch.setattr(f"bot.cli.doctor.{name}", lambda *_: "")
    monkeypatch.setattr("bot.cli.run.sole_use", lambda _: pytest.fail("the bot would start"))
    run = klondike(*command, stdin=GAME, DISCORD_TOKEN="made.up.token")
    (line,) = [line for line in run.output.splitlines() if line.startswith(("Error", "FAULT"))]
    assert (run.exit_code, "Gone.ttf is missing or damaged" in line) == (1, True)
