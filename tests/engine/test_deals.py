import json
import random
import textwrap
from collections import Counter

import pytest

from bot.words.piles import card_name
from engine import BadDeal, deal_code, deck_text, numbered_deck, read_deal, read_deck, shuffled_deck
from engine.cards import label
from engine.deals import MAX_DEAL_NUMBER, MAX_DEAL_TEXT

# People share numbers and codes, so no release may change these.
DEAL_1 = (
    "7D 6H 2S QD KH QH 3C 2D 2C 6D 7C 9H 7H 9S JH 7S 8S 9D 9C 5H 8D 8C 3D JD JC KC "
    "TH TD KS AD QC 3S AH 6S 6C 5D 5C 4S AC 8H 4D TC 3H QS 4H AS 4C 2H JS KD TS 5S"
)
CODE_1 = "K1-BPKRQK8PEYG2ADWKH2N5NS0N7F3HXRGAJGJK6KZS3PWWCRDKV"
DIGITS_1 = (
    "072063122031071074081024133022093084032123021073092112062094091111113053131082"
    "103102134012121034013064061052051044011083042101033124043014041023114132104054"
)


def test_deal_1_is_pinned():
    assert deck_text(numbered_deck(1)) == deck_text(read_deal(CODE_1)) == DEAL_1


@pytest.mark.parametrize(
    ("deck", "code"),
    [
        (numbered_deck(0), "K1-G5Z7DV4X91YPFSC6KVYC3EYJ1EFG4XZSTBTKHBX0V7QAW2QFE"),
        (numbered_deck(2), "K1-9Z64YZPJ5YB47KB085KQ01DQV3WK4HFPEB60ZJDHG4X677W0V"),
        (numbered_deck(MAX_DEAL_NUMBER), "K1-NDC6HXH0NK5JTBYPN8B9P4SB4WG3YB3H26SEZVX5NBMWCSXXD"),
        (bytes(range(52)), "K1-000000000000000000000000000000000000000000000AB76"),
        (bytes(range(52))[::-1], "K1-QXWMMT69TCCJEFXD5HG2PVBJWP0AMY0RWAP7ZZZZZZZZZWYM4"),
    ],
    ids=["0", "2", "the last number", "sorted", "reversed"],
)
def test_numbers_and_codes_are_pinned(deck, code):
    assert deal_code(deck) == code
    assert read_deal(code) == deck


def test_codes_and_texts_round_trip():
    rng = random.Random(0)
    for _ in range(200):
        deck = shuffled_deck(rng)
        assert read_deal(deal_code(deck)) == read_deck(deck_text(deck)) == deck


def test_the_shuffle_favours_no_card():
    rng = random.Random(0)
    decks = [shuffled_deck(rng) for _ in range(5200)]
    for place in (0, 27, 51):
        counts = Counter(deck[place] for deck in decks)
        # Chi-squared with 51 degrees of freedom passes 88 once in a thousand.
        assert sum((counts[card] - 100) ** 2 / 100 for card in range(52)) < 88


def test_a_fresh_shuffle_does_not_follow_pythons_shared_generator():
    state = random.getstate()
    first = shuffled_deck()
    random.setstate(state)
    assert shuffled_deck() != first


@pytest.mark.parametrize(
    "text",
    [
        " 1 ",
        "#1",
        "001",
        CODE_1.lower(),
        f"`{CODE_1}`",
        CODE_1.replace("0", "O"),
        f"{CODE_1[:20]}\n{CODE_1[20:]}",
        DEAL_1.lower().replace("t", "10"),
        DEAL_1.replace(" ", ", "),
        DEAL_1.replace(" ", "\r\n"),
        " ".join(f"{label(card)}\ufe0f" for card in numbered_deck(1)),
        DEAL_1.replace(" ", ""),
        "".join(map(label, numbered_deck(1))),
        " ".join(card[::-1] for card in DEAL_1.split()),
        "".join(card[::-1] for card in DEAL_1.split()),
        "".join(label(card)[-1] + label(card)[:-1] for card in numbered_deck(1)),
        ", ".join(map(card_name, numbered_deck(1))),
        json.dumps(DEAL_1.split()),
        f"```\n{DEAL_1}\n```",
        DEAL_1.replace(" ", "|"),
        DIGITS_1,
        f"Deal: {DIGITS_1}",
        "\r\n".join(textwrap.wrap(DIGITS_1, 50)),
        " ".join(textwrap.wrap(DIGITS_1, 3)),
        "1".zfill(156),
        "-# Deal `1`",
        "game #1",
        f"**{CODE_1.replace('-', '–')}**.",
    ],
    ids=lambda text: text[:24],
)
def test_a_deal_is_read_as_people_paste_it(text):
    assert deck_text(read_deal(text)) == DEAL_1


def test_a_number_may_have_thousands_separators():
    assert read_deal("1,234,567") == numbered_deck(1234567)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DEAL_1[:-3], "has 51 and is missing 5♠"),
        (DEAL_1.replace("5S", "7D"), "repeats 7♦ and is missing 5♠"),
        (f"{DEAL_1} AS", "has 53 and repeats A♠"),
        (DEAL_1.replace("2S", "1S"), 'Card 3 of the deck, "1s", is not a card'),
        (DEAL_1.replace("2S", "2Sx"), 'Card 3 of the deck, "2sx", is not a card'),
        (DEAL_1.replace(" ", "").replace("2S", "1S"), 'Card 3 of the deck, "1sqd'),
        ("AS KS", "has 2 and is missing A♣ A♦ A♥ 2♣ 2♦ 2♥ and 44 more"),
        (DIGITS_1[:-1], "needs 156 of them, three for each card, but this one has 155"),
        ("075" + DIGITS_1[3:], 'Card 1 of the deck, "075", is not a card'),
        ("054" + DIGITS_1[3:], "repeats 5♠ and is missing 7♦"),
        ("-1", "no minus sign"),
        (str(MAX_DEAL_NUMBER + 1), "at most 18 digits"),
        (CODE_1[:-1], "this one has 48"),
        (CODE_1[:-1] + "U", 'can\'t contain "U"'),
        ("K1-" + "Z" * 49, "wrong character"),
        ("banana", "is not a deal"),
        ("", "is not a deal"),
        ("1" * (MAX_DEAL_TEXT + 1), "limit is 1,000 characters"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_deal_names_its_cause(text, cause):
    with pytest.raises(BadDeal, match=cause):
        read_deal(text)


def test_a_slip_at_any_place_in_a_code_is_caught():
    for at in range(3, len(CODE_1)):
        for slip in set("07AZ") - {CODE_1[at]}:
            with pytest.raises(BadDeal):
                read_deal(CODE_1[:at] + slip + CODE_1[at + 1 :])
