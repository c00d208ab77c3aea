import gettext
import re

from babel import Locale

from bot.words.languages import Language
from bot.words.piles import alt_text, board_text
from bot.words.saying import speaking
from engine.cards import card_of, code, label, rank, suit
from tests.render.samples import BUSIEST, LONGEST, WON, cards, view, with_tray, won_games

RANK_NAMES = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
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


def test_the_tray_names_the_seen_cards_in_order():
    position = with_tray(
        view("KH"), cards("2C 5D 9H AS"), cards("TS JD 4C"), reachable=cards("AS 4C 9H")
    )
    assert board_text(position, True).splitlines()[10:] == [
        "The waste, from the bottom: 2 of clubs, 5 of diamonds, 9 of hearts, Ace of spades.",
        "The stock, in drawing order: 10 of spades, Jack of diamonds, 4 of clubs.",
        "Cards you can get to by drawing: 4 of clubs, 9 of hearts.",
    ]
    assert "Cards you can get to by drawing" not in board_text(position._replace(draw=1), True)
    assert "10 of spades" not in board_text(position, False)


def test_with_the_tray_every_seen_card_is_named_within_the_limits():
    for position in (step[0] for game in won_games() for step in game[:-1]):
        seen = position.waste_cards + position.seen_stock + b"".join(position.face_up)
        alt, text = alt_text(position, True), board_text(position, True)
        assert len(alt) <= 1024 and len(text) <= 1800
        assert set(named(text)) == set(seen)
        assert set(named(alt)) == set(seen) or all(label(card) in alt for card in seen)


def test_alt_text_fits_however_long_a_language_is():
    class Wordy(gettext.NullTranslations):
        def __init__(self, padding):
            super().__init__()
            self.gettext = lambda message: message + padding

    deck = bytes(range(52))
    columns = [" ".join(map(code, deck[n : n + 4])) for n in range(24, 52, 4)]
    position = with_tray(view(*columns), deck[:10], deck[10:24], reachable=deck[:24:2])
    with speaking(Language(Locale("de"), Wordy("-" * 20))):
        text = alt_text(position, True)
    assert len(text) <= 1024 and all(label(card) in text for card in deck)
    with speaking(Language(Locale("de"), Wordy("-" * 200))):
        assert len(alt_text(position, True)) == 1024
