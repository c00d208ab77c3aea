import re

from bot.words.piles import alt_text, board_text
from engine.cards import RANK_NAMES, SUIT_NAMES, card_of, code, rank, suit
from tests.render.samples import BUSIEST, LONGEST, WON, view, won_games

CARD = re.compile(rf"({'|'.join(RANK_NAMES)}) (?:of )?({'|'.join(SUIT_NAMES)})")


def named(text):
    return [card_of(RANK_NAMES.index(r) + 1, SUIT_NAMES.index(s)) for r, s in CARD.findall(text)]


def test_a_line_for_each_pile():
    position = view(
        *("KH", "", "QC JD"),
        hidden=(0, 0, 2, 0, 0, 0, 0),
        fan="TD 2C AS",
        stock=1,
        foundations=(1, 0, 12, 0),
        recycles_left=1,
    )
    assert board_text(position, False).splitlines()[:6] == [
        "Stock: 1 card, 1 recycle left.",
        "Waste: 3 cards, Ace of spades on top, over 2 of clubs and 10 of diamonds.",
        "Foundations: clubs to Ace, hearts to Queen.",
        "Column 1: King of hearts.",
        "Column 2: empty.",
        "Column 3: 2 face down, Queen of clubs, Jack of diamonds.",
    ]
    assert "Stock: empty, no recycles left." in alt_text(view("KH", recycles_left=0), False)
    assert "won" in alt_text(WON, False) and "won" in board_text(WON, False)


def test_every_visible_card_is_named_in_order_within_the_limits():
    views = [step[0] for game in won_games() for step in game[:-1]]
    for position in (*views, LONGEST, BUSIEST):
        visible = list(position.fan[::-1] + b"".join(position.face_up))
        for text, limit in ((alt_text(position, False), 1024), (board_text(position, False), 1300)):
            assert len(text) <= limit
            assert named(text) == visible


def test_more_than_any_game_can_show_still_fits():
    """All 52 cards face up, and every other part of the text at its longest besides."""
    deck = sorted(range(52), key=lambda card: (suit(card), rank(card)))
    columns = [" ".join(map(code, deck[n : n + 7])) for n in range(0, 49, 7)]
    position = view(
        *columns,
        hidden=(6,) * 7,
        fan=" ".join(map(code, deck[49:])),
        stock=24,
        foundations=(12,) * 4,
        recycles_left=0,
    )
    assert len(alt_text(position, False)) <= 1024
    assert len(board_text(position, False)) <= 1300
    assert sorted(named(alt_text(position, False))) == list(range(52))
