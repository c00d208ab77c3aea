"""Whatever the text, the engine's readers answer or raise an error of their own."""

import random

import pytest

from engine import (
    Game,
    KlondikeError,
    Rules,
    deal_code,
    deck_text,
    numbered_deck,
    read_deal,
    read_moves,
)
from tests.engine.tables import random_game
from tests.engine.test_deals import DIGITS_1

PIECES = [
    *"0123456789atjqkcdhsfw ,;>-#_.`'\"\n\r\t\0\\",
    *"♥♠→\ufe0f\u200b\ud800²٣½İßﬃ🂡",
    *("10", "of", "to", "home", "empty", "col", "k1-", ":hearts:", "9" * 30, " " * 40),
    *("stock ", "look", " x2", " and ", "(-100)", "1. ", "2. ", "```", "*", "(", "up", "red "),
]


def mutations(samples, count, seed):
    rng = random.Random(seed)
    for _ in range(count):
        text = rng.choice(samples)
        for _ in range(rng.randrange(4)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(PIECES) + text[at + rng.randrange(3) :]
        yield text


def fuzz(read, texts):
    """Both outcomes must occur, or the texts test nothing."""
    outcomes = set()
    for text in texts:
        try:
            read(text)
            outcomes.add("read")
        except KlondikeError as error:
            assert str(error).isprintable(), repr(text)
            assert 0 < len(str(error)) < 400, repr(text)
            assert error.code is not None, repr(text)
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("seed", range(6))
def test_moves(seed):
    position = random_game(seed, 25)[-1].position
    samples = ["", "d, w 3", "2 5", "7 of hearts to 8s", "f", *map(str, position.legal_moves())]
    samples += ["1. d 2. ♠7 ♥8", "d d as up", "draw 3 times", "Stock: 7♥ → 8♠ (-20, pass 2 of 3)"]
    fuzz(
        lambda text: position.play_all(read_moves(text, position, peek=seed % 2 == 0)),
        mutations(samples, 1500, seed),
    )


@pytest.mark.parametrize(
    "form",
    [
        deck_text,
        deal_code,
        lambda deck: "1,234",
        lambda deck: DIGITS_1,
        lambda deck: deck_text(deck).replace(" ", "")[::-1],
    ],
)
def test_deals(form):
    texts = mutations([form(numbered_deck(7)), ""], 1500, 0)
    fuzz(lambda text: Game.start(read_deal(text), Rules()), texts)


def test_stored_logs():
    game = random_game(0, 20)[-1]
    fuzz(lambda log: Game.load(game.deck, game.rules, log), mutations([game.log], 800, 0))
