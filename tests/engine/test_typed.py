import random

import pytest

from bot.words.moves import offer_label
from engine import AmbiguousMove, IllegalMove, MoveError, UnreadableMove, read_moves
from engine.cards import code
from engine.choices import look_through, offer_of, offers, stock_offers
from engine.moves import DRAW
from engine.phrasebook import Entry, Phrasebook
from engine.typed import MAX_TYPED, Command, completions, read_command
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
        *("♥7 ♠8", "♥7♠8", "h7 s8", "hearts 7 on spades 8", "♥ 7 → ♠ 8", "h7 3", "♥7", "🂷 🂨"),
        *("`7h 8s`", "``7h 8s``", "```\n7h 8s\n```", "```text\n7h 8s```", "**7♥ → 8♠**"),
        *("||7h 8s||", "_7h 8s_", '"7h 8s"', "“7h 8s”", "> 7h 8s", "- 7h 8s", "• 7h 8s"),
        *("1. 7h 8s", "12) 7h 8s", "(1) 7h 8s", "Move 4: 7h 8s", "`7h` to `8s`"),
        *("/solitaire move moves:7h 8s", "/solitaire move 7h 8s", "💡 7♥ → 8♠", "7h-8s", "1-3"),
        *("put the 7 of hearts on top of the 8 of spades, please", "from 1 to 3", "7h c3"),
        *("7h from column 1 to column 3", "7h to pile 3", "7h to the 3rd column", "c1 c3"),
        *("7 on 8", "red 7 on black 8", "seven on eight", "7h on the 8", "7h to col. 3"),
    ],
    "TD 5": ["TD 5", "10d 5", "10♦ jc", "ten of diamonds", "td", "2 5", "10 on j", "♦10", "d10 cj"],
    "AS f": [
        "AS f",
        "as home",
        "as to foundation",
        "A♠ → home",
        "ace of spades",
        "as",
        "4 f",
        "as up",
        "send as home",
        "ace up",
        "as to the top",
        "as f1",
        "♠a",
        "spades ace",
    ],
    "KH 7": [
        "w 7",
        "waste to 7",
        "w",
        "kh empty",
        "K♥ → empty",
        "king",
        "stock to 7",
        "kh to a space",
    ],
    "2C 6": ["2c 6", "2c 3h", "f 6", "home to 6", "2♣ → 3♥ (-15)", "take 2c back to 3h"],
    "d": ["d", "D", "draw", "Draw!", "stock", "flip", "draw a card", "draw 1"],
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


@pytest.mark.parametrize(
    "text",
    [
        "7h 8s as home d",
        "7h 8s and as home then draw",
        "7H 3 AS f d",
        "1 3 4 f d",
        "7h as up d",
        "7h 8s. as home. draw.",
        "1. 7h 8s\n2. as home\n3. draw",
        "1. 7h 3 2. as home 3. draw",
        "1) 1 3 2) 4 f 3) d",
        "- 7h 8s - as home - draw",
        "* 7h 8s\n* as home\n* draw",
        "`7h 8s` `as home` `d`",
        '["7H 3", "AS f", "d"]',
        "7♥ → 8♠ · A♠ → home · Draw",
        "7h 8s / as home / d",
        "```\n7h 8s\nas home\nd\n```",
    ],
)
def test_a_list_needs_no_commas(text):
    assert read_moves(text, POSITION) == moves("7H 3, AS f, d")


def test_cards_that_fit_each_other_are_one_move():
    position = table("2C | KS", "QH", "9S", "TD", "TH")
    assert read_moves("qh ks 9s 10d", position) == moves("QH 1, 9S 4")


def test_lone_cards_in_a_row_are_read_only_if_each_goes_home():
    assert read_moves("ah as 2s", table("AS", "AH", "2S")) == moves("AH f, AS f, 2S f")
    assert "7♥ can't go on 8♥" in str(refusal("7h 8h", table("7H", "8H", "8S", "9S")))
    assert type(refusal("7h 8h d", table("7H", "8H", "8S", "9S", stock="2C"))) is IllegalMove


def test_a_list_with_two_readings_names_both_and_asks_for_commas():
    error = refusal("9s 10d jc", table("TH", "9S", "TD", "JC", "QH"))
    assert type(error) is AmbiguousMove
    assert all(part in str(error) for part in ('"9s 10d, jc"', '"9s, 10d jc"', "commas"))


def test_a_list_without_commas_is_refused_at_its_bad_move():
    assert str(refusal("d, as home jc 3 d")).startswith('Move 3 ("jc 3"): J♣ can\'t go on 8♠')


@pytest.mark.parametrize(
    "text",
    [
        "d d",
        "dd",
        "draw x2",
        "draw 2",
        "dx2",
        "d*2",
        "d × 2",
        "2x draw",
        "2 draws",
        "draw twice",
        "draw two",
        "draw 2 times",
        "draw 2 cards",
        "stock x2",
    ],
)
def test_draws_can_be_counted(text):
    assert read_moves(text, POSITION) == [DRAW] * 2


def test_d_and_a_number_is_a_count_while_that_diamond_is_unseen():
    assert read_moves("d4", POSITION) == [DRAW] * 4


def test_in_draw_3_three_may_be_cards_or_presses():
    position = table(stock="2C 3C 4C 5C 6C 7C 8C 9C TC", draw=3)
    assert "Type draw or draw x3" in str(refusal("draw 3", position))
    assert read_moves("draw 3", POSITION) == read_moves("draw x3", position) == [DRAW] * 3
    assert read_moves("draw 6 cards", position) == read_moves("draw 2", position) == [DRAW] * 2
    assert "this game draws three at a time" in str(refusal("draw 2 cards", position))


@pytest.mark.parametrize(
    ("text", "position", "both"),
    [
        ("d7", table("7D", "8S", stock="2C"), "7♦, or drawing 7 times"),
        ("2h c3", table("2H", "3C", "3S"), "2♥ → 3♠ or 2♥ → 3♣"),
        ("9 on 10", table("9H", "TS", "TC"), "9♥ → 10♠ or 9♥ → 10♣"),
    ],
)
def test_a_form_with_two_readings_names_both(text, position, both):
    error = refusal(text, position)
    assert type(error) is AmbiguousMove and both in str(error)


def test_a_mistyped_move_does_not_fall_apart_into_draws():
    for text in (
        "d7 s8",
        "stock 7h 8s",
        "stock 7h",
        "7h 8s 1",
        "7h ♦",
        "7h f6",
        "-> home",
        "1. 4",
        "d9",
    ):
        refusal(text)


SEEN = table("8S", "8C", waste="2D 7H 4C", stock="5S AS", recycles=1)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("stock as home", "d, d, AS f"),
        ("stock as", "d, d, AS f"),
        ("as from the stock to home", "d, d, AS f"),
        ("stock 7h 8c", "d, d, d, d, d, 7H 2"),
        ("Stock: 7♥ → 8♠ (-100, pass 3 of 3)", "d, d, d, d, d, 7H 1"),
        ("» 7♥ → 8♠ (-100, pass 3 of 3)", "d, d, d, d, d, 7H 1"),
        ("stock as stock 7h 1", "d, d, AS f, d, d, d, 7H 1"),
    ],
)
def test_a_stock_move_is_its_real_draws(text, line):
    assert read_moves(text, SEEN) == moves(line)


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("7h 8s", SEEN, "7♥ has to be drawn first"),
        ("stock 8s", SEEN, "8♠ is not in the stock or the waste"),
        ("stock 5s 1", SEEN, "5♠ can't go on 8♠"),
        ("stock as", SEEN._replace(recycles=0), "A♠ is not in view"),
        ("stock 7h", SEEN._replace(recycles=0), "stock cards that you haven't seen"),
        ("stock 7h", table("8S", waste="7H 4C", passes=1), "no passes left"),
        ("stock 7h", table("8S", waste="2D 7H 4C", draw=3), "can't get 7♥ to the top"),
        ("look", SEEN, "already seen every card in the stock"),
        ("look", table(stock="2C", passes=1), "This is the last pass"),
    ],
)
@pytest.mark.parametrize("peek", [False, True])
def test_a_refused_stock_move_says_why(text, position, cause, peek):
    assert cause in str(refusal(text, position, peek=peek))


@pytest.mark.parametrize("peek", [False, True])
def test_a_card_in_the_tray_is_refused_with_the_way_to_it_and_no_other_is(peek):
    for text in ("7h 8s", "as"):
        assert "put the word stock before" in str(refusal(text, SEEN, peek=peek))
    unseen = SEEN._replace(recycles=0)
    assert refusal("as", unseen, peek=peek).reason == "A♠ is not in view."


@pytest.mark.parametrize("text", ["look", "Look through", "Look through (-35)"])
def test_look_draws_to_the_end_and_recycles(text):
    assert read_moves(text, POSITION) == [DRAW] * 3


def test_what_look_shows_waits_for_the_next_message():
    assert "7♦ is not in view" in str(refusal("look, stock 7d 8s"))
    assert read_moves("look, stock 7d 8s", POSITION, peek=True) == [DRAW] * 5 + moves("7D 3")


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("undo", "undo"),
        (" Redo! ", "redo"),
        ("`hint`", "hint"),
        ("Next playable", "next"),
        ("finish, please", "finish"),
        ("undo, d", None),
        ("d", None),
        ("", None),
        ("undo 2", None),
    ],
)
def test_a_buttons_name_by_itself_is_a_command(text, command):
    assert read_command(text) is (command and Command(command))


def test_a_command_in_a_list_is_told_apart_from_nonsense():
    assert "send it on its own" in str(refusal("d, undo"))


def test_counts_have_a_limit():
    assert "more than 5,000 moves" in str(refusal("draw x99," * 51))


def test_another_languages_words_can_be_added():
    german = Phrasebook(
        [
            Entry("suit", "hearts", "herz"),
            Entry("suit", "spades", "pik"),
            Entry("moves", "{suit} {n}", "{suit} {n}"),
            Entry("moves", "{suit} a", "{suit} as[/s]"),
            Entry("moves", "{suit} k", "{suit} könig"),
            Entry("moves", "on", "auf"),
            Entry("moves", "home", "ablage"),
            Entry("moves", "empty", "leer"),
            Entry("moves", "draw", "ziehen"),
            Entry("moves", ",", "und"),
            Entry("moves", "undo", "zurück"),
        ]
    )
    text = "Herz 7 auf Pik 8 und pik ass ablage, Herz König leer, ziehen, d"
    assert read_moves(text, POSITION, phrasebook=german) == moves("7H 3, AS f, KH 4, d, d")
    assert read_command("Zurück", german) is Command.UNDO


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
        ("2c", IllegalMove, "2♣ is already home"),
        ("qc", IllegalMove, "Q♣ is not in view"),
        ("d, 7d 3", IllegalMove, "7♦ is not in view"),
        ("d, w 3", IllegalMove, "Send the earlier moves on their own"),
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
    assert "up to 4,000 characters" in str(refusal(longest + "d"))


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
        draw = offer_of(position, DRAW) if position.can_draw else None
        shown = [*offers(position), *stock_offers(position), look_through(position), draw]
        for offer in filter(None, shown):
            assert read_moves(offer_label(offer), position) == [*offer.moves]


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


@pytest.mark.parametrize("seed", range(8))
def test_looser_forms_tell_nothing_of_unseen_cards_either(seed):
    rng = random.Random(seed)
    others = ["look", "stock", "d", "d", "draw x2", "d7", "d2", "up", "on", "red 9", "q", "c3", "w"]
    for game in random_game(seed, 60)[::12]:
        position = game.position
        twin = with_unseen_cards_shuffled(position, rng)
        for _ in range(50):
            words, reached = [], position
            while rng.random() < 0.75 and (legal := reached.legal_moves()):
                move = rng.choice(legal)
                reached = reached.play(move)
                tops = [pile[-1] for pile in (*reached.columns, reached.waste) if pile]
                card = code(rng.choice([*tops, rng.randrange(52)]))
                words += [str(move), *rng.sample([*others, card, card[::-1]], rng.randrange(2))]
            last = rng.choice(["", "stock ", "look stock "]) + code(rng.randrange(52))
            text = rng.choice([" ", ", "]).join([*words, rng.choice([last, *others])])
            assert outcome(text, position) == outcome(text, twin), text
            begun = f"{text.rpartition(',')[0]},"
            assert completions(begun, position) == completions(begun, twin), begun


@pytest.mark.parametrize("seed", range(8))
def test_printed_moves_without_commas_are_read_as_printed_or_called_ambiguous(seed):
    games, read = random_game(seed, 60), 0
    for start, end in zip(games[::4], games[4::4], strict=False):
        line = end.all_moves()[start.moves :]
        try:
            assert read_moves(" ".join(map(str, line)), start.position, peek=True) == line
            read += 1
        except AmbiguousMove:
            pass
    assert read >= len(games) // 4 * 0.8


@pytest.mark.parametrize(
    "text", ["recycle", "Recycle (-100)", "redeal", "d, recycle", "2x recycle"]
)
def test_recycle_is_no_draw_while_the_stock_has_cards(text):
    assert "I read that as recycling the waste, but the stock" in str(refusal(text))
    assert read_moves("d, d, Recycle (-100), d", POSITION) == [DRAW] * 4


@pytest.mark.parametrize("text", ["move 7", "7", "3", "4", "5"])
def test_a_lone_number_is_refused_if_it_could_be_a_card_in_view(text):
    position = table("7H", "8S", "QC", "AS", "5D 4S", "4C", waste="3D")
    n = text[-1]
    assert f"I read {n} as column {n}, but there is also a {n} in view" in str(
        refusal(text, position)
    )
    assert read_moves("column 4", position) == moves("AS f")


def test_a_lone_number_is_a_column_if_no_other_card_in_view_fits_it():
    position = table("4C | 9H", "2D", "3S", "AS", stock="4H", waste="4D KH")
    assert read_moves("4", position) == moves("AS f")
    assert read_moves("2", position) == moves("2D 3")
    assert read_moves("d, 4", position) == moves("d, AS f"), "4♥ has not been seen"


@pytest.mark.parametrize("text", ["11h 2", "12s 3", "7h 13"])
def test_a_court_card_typed_as_a_number_is_explained(text):
    told = str(refusal(text))
    assert "as a column, but the columns are 1 to 7" in told and "type j, q or k" in told
