import random

import pytest

from engine import AmbiguousMove, IllegalMove, MoveError, UnreadableMove, read_moves
from engine.cards import code
from engine.choices import move_label, offered_moves
from engine.typed import MAX_TYPED
from tests.engine.tables import moves, random_game, table, with_unseen_cards_shuffled

POSITION = table(
    "QC | 7H",
    "4D | TD 9C",
    "8S",
    "AS",
    "JC",
    "3H",
    stock="7D 5S",
    waste="KH",
    home="2C",
)
FORMS = {
    "7H 3": [
        *("7H 3", "7h 3", "  7h   3 ", "7h3", "７ｈ ３", "7h col 3", "move 7h to column 3."),
        *("7♥ 3", "7♥\ufe0f 3", "7♡ 3", "7❤\ufe0f 3", "7:hearts: 3", "7 :hearts: 3"),
        *("7 of hearts 3", "Seven of Hearts on the 8 of Spades", "7h 8s", "7♥ → 8♠"),
        *("7h to 3", "7h on 8s", "7h onto 8s", "7h -> 3", "7h->8s", "7h > 3", "7h→3"),
        *("7h", "7 of hearts", "1 3", "1 to 3", "1>3", "1"),
    ],
    "TD 5": ["TD 5", "10d 5", "10♦ jc", "ten of diamonds", "td", "2 5"],
    "AS f": ["AS f", "as home", "as to foundation", "A♠ → home", "ace of spades", "as", "4 f"],
    "KH 7": ["w 7", "waste to 7", "w", "kh empty", "K♥ → empty", "king"],
    "2C 6": ["2c 6", "2c 3h", "f 6", "home to 6"],
    "d": ["d", "D", "draw", "Draw!"],
}


def refusal(text, position=POSITION, **options):
    with pytest.raises(MoveError) as caught:
        read_moves(text, position, **options)
    return caught.value


def outcome(text, position):
    try:
        return read_moves(text, position)
    except MoveError as error:
        return type(error), str(error)


@pytest.mark.parametrize(("move", "text"), [(m, text) for m in FORMS for text in FORMS[m]])
def test_every_typed_form_is_read(move, text):
    assert read_moves(text, POSITION) == moves(move)


@pytest.mark.parametrize("between", [",", ", ", ";", "\n", "\r\n", ",,\n"])
def test_several_moves_are_read_in_order(between):
    text = between.join(["as home", "w", "draw", ""])
    assert read_moves(text, POSITION) == moves("AS f, KH 4, d")


def test_a_card_alone_prefers_home_then_the_leftmost_column():
    assert read_moves("2s", table("3H", "2S", home="AS")) == moves("2S f")
    assert read_moves("2s", table("2S", "3H", "3D")) == moves("2S 2")


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("", UnreadableMove, "No move was given"),
        (" , ;", UnreadableMove, "No move was given"),
        ("banana", UnreadableMove, "I can't read that"),
        ("7h 8", UnreadableMove, "There is no column 8"),
        ("7h 0", UnreadableMove, "There is no column 0"),
        ("7h 5", IllegalMove, "7♥ can't go on J♣"),
        ("7h td", IllegalMove, "10♦ is covered"),
        ("7h kh", IllegalMove, "K♥ is on the waste"),
        ("7 3", IllegalMove, "Column 7 is empty"),
        ("2 3", IllegalMove, "None of 10♦, 9♣ can go to column 3"),
        ("jc", IllegalMove, "J♣ has nowhere to go"),
        ("2c", IllegalMove, "2♣ is home"),
        ("qc", IllegalMove, "Q♣ is not in view"),
        ("d, 7d 3", IllegalMove, "7♦ is not in view"),
        ("d, w 3", IllegalMove, "Send those moves first"),
    ],
)
def test_a_refusal_names_its_kind_and_cause(text, kind, cause):
    error = refusal(text)
    assert type(error) is kind
    assert cause in str(error)


def test_an_ambiguous_move_lists_the_choices():
    error = refusal("9 3", table("9H", "9D", "TS"))
    assert type(error) is AmbiguousMove
    assert "9♥ → 10♠" in str(error)
    assert "9♦ → 10♠" in str(error)


def test_a_refusal_says_which_move_failed():
    assert str(refusal("as home, jc 3, d")).startswith('Move 2 ("jc 3"): J♣ can\'t go on 8♠')


def test_a_refusal_quotes_little_and_stays_on_one_line():
    assert len(str(refusal("x\u2028" * 1000)).splitlines()) == 1
    assert len(str(refusal("x" * 1000))) < 150


def test_the_text_has_a_limit():
    longest = "d," * (MAX_TYPED // 2)
    assert len(read_moves(longest, POSITION)) == MAX_TYPED // 2
    assert "at most 4,000 characters" in str(refusal(longest + "d"))


def test_whoever_knows_the_deck_may_use_cards_as_they_turn_up():
    assert read_moves("d, 7d 3", POSITION, peek=True) == moves("d, 7D 3")
    assert "7♦" not in str(refusal("d, w 5", peek=True))


def test_cards_seen_on_an_earlier_pass_may_be_used_in_a_list():
    assert read_moves("d, 7d 3", POSITION._replace(recycles=1)) == moves("d, 7D 3")


@pytest.mark.parametrize("seed", range(8))
def test_notation_and_button_labels_can_be_typed(seed):
    for game in random_game(seed):
        position = game.position
        for move in position.legal_moves():
            assert read_moves(str(move), position) == [move]
        for move in offered_moves(position):
            assert read_moves(move_label(position, move), position) == [move]


@pytest.mark.parametrize("seed", range(8))
def test_the_answer_is_the_same_wherever_the_unseen_cards_lie(seed):
    rng = random.Random(seed)
    piles = ["w", "f", "empty", "", *"1234567", *"a89tjqk"]
    for game in random_game(seed, 40)[::4]:
        position = game.position
        twin = with_unseen_cards_shuffled(position, rng)
        words = piles * 4 + [code(card) for card in range(52)]
        for _ in range(60):
            # Legal moves come first, so that the probe meets cards that they turn up.
            line, reached = [], position
            while rng.random() < 0.7 and (legal := reached.legal_moves()):
                line.append(rng.choice(legal))
                reached = reached.play(line[-1])
            text = ",".join([*map(str, line), f"{rng.choice(words)} {rng.choice(words)}"])
            assert outcome(text, position) == outcome(text, twin), text
