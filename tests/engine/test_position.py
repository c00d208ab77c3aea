import random

import pytest

from engine import (
    BadDeal,
    IllegalMove,
    Move,
    Position,
    Rules,
    UnreadableMove,
    numbered_deck,
    parse_move,
    read_deck,
)
from engine.moves import DRAW
from engine.view import view_of
from tests.engine.tables import WINS, cards, moves, random_game, table, with_unseen_cards_shuffled

EVERY_MOVE = [DRAW, *(Move(card, to) for card in range(52) for to in range(8))]


def accepted(position, move):
    try:
        position.play(move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['deck'][:8]} draw {win['draw']}")
def test_a_winning_line_wins_with_its_score(win):
    start = Position.deal(read_deck(win["deck"]), Rules(win["draw"]))
    *line, last = map(parse_move, win["moves"])
    before = start.play_all(line)
    assert not before.won
    assert before.play(last).won
    assert before.play(last).score == win["score"]


def test_the_deal_fills_columns_from_the_left_then_the_stock():
    position = Position.deal(bytes(range(52)), Rules())
    assert position.columns[:3] == (cards("AC"), cards("AD AH"), cards("AS 2C 2D"))
    assert position.columns[6] == bytes(range(21, 28))
    assert position.hidden == (0, 1, 2, 3, 4, 5, 6)
    assert position.stock == bytes(range(28, 52))


@pytest.mark.parametrize("deck", [b"", bytes(52), bytes(range(51)), bytes(range(1, 53))])
def test_only_a_whole_deck_is_dealt(deck):
    with pytest.raises(BadDeal):
        Position.deal(deck, Rules())


@pytest.mark.parametrize("seed", range(24))
def test_there_are_always_52_distinct_cards(seed):
    for game in random_game(seed):
        position = game.position
        home = [n * 4 + s for s, height in enumerate(position.foundations) for n in range(height)]
        held = b"".join((*position.columns, position.stock, position.waste, bytes(home)))
        assert sorted(held) == list(range(52))
        for pile, down in zip(position.columns, position.hidden, strict=True):
            assert down < len(pile) or down == len(pile) == 0


@pytest.mark.parametrize("seed", range(8))
def test_legal_moves_are_exactly_those_that_play_accepts(seed):
    for game in random_game(seed)[::5]:
        position = game.position
        assert sorted(position.legal_moves()) == [m for m in EVERY_MOVE if accepted(position, m)]


def test_notation_round_trips():
    assert [parse_move(str(move)) for move in EVERY_MOVE] == EVERY_MOVE
    assert [str(move) for move in (DRAW, Move(26, 2), Move(3, 7))] == ["d", "7H 3", "AS f"]


@pytest.mark.parametrize("text", ["", "D", "7h 3", "7H 0", "7H 8", "7H  3", "10H 3", "7H"])
def test_notation_is_strict(text):
    with pytest.raises(UnreadableMove):
        parse_move(text)


def test_part_of_a_run_moves_as_a_unit():
    position = table("2C | 9H 8S 7D 6C", "9D").play(parse_move("8S 2"))
    assert position.columns[:2] == (cards("2C 9H"), cards("9D 8S 7D 6C"))
    assert position.hidden[0] == 1


def test_an_uncovered_card_turns_up():
    position, move = table("3C 2C | 8S 7D", "9D"), parse_move("8S 2")
    assert position.turns_up(move)
    assert view_of(position.play(move)).face_up[0] == cards("2C")
    assert position.play(move).hidden[0] == 1


def test_a_face_down_card_never_moves_with_a_run_that_it_would_fit():
    position = table("8S | 7D 6C", "9D")
    assert position.legal_moves() == []
    assert not accepted(position, parse_move("8S 2"))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7H 2", "7♥ can't go on 8♦: colours must alternate."),
        ("7H 3", "7♥ can't go on 10♣. It must go on a card that is one rank higher"),
        ("7H 7", "7♥ can't go in an empty column. Only a King can."),
        ("7H 1", "7♥ is already in column 1."),
        ("7H f", "7♥ can't go home before A♥."),
        ("3S f", "3♠ can't go home while cards lie on it."),
        ("2S f", "2♠ is already home."),
        ("AS 4", "A♠ is on its foundation, under other cards."),
        ("9H 3", "9♥ is covered"),
        ("9D 3", "9♦ is not in view."),
        ("KC 7", "K♣ is not in view."),
    ],
)
def test_a_refusal_names_its_cause(move, reason):
    position = table("9D | 7H", "8D", "TC", "3S 2H", stock="KC", waste="9H 5C", home="2S", draw=3)
    with pytest.raises(IllegalMove) as refusal:
        position.play(parse_move(move))
    assert str(refusal.value).startswith(reason)


@pytest.mark.parametrize("move", [Move(52, 0), Move(0, 8), Move(-1, 0), Move(0, -1)])
def test_a_move_off_the_table_is_refused(move):
    assert not accepted(table("AC"), move)


def test_draw_3_plays_the_third_card_drawn():
    position = table(stock="AC AD AH AS", draw=3).play(DRAW)
    assert position.fan == cards("AC AD AH")
    assert position.legal_moves() == moves("d, AH f")


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("size", [1, 2, 22, 23, 24])
def test_two_untouched_passes_are_identical(draw, size):
    position = Position.deal(numbered_deck(1), Rules(draw))
    position = position._replace(stock=position.stock[:size])
    fans = []
    while position.recycles < 2:
        position = position.play(DRAW)
        fans.append(position.fan)
    assert len(fans) == 2 * (-(-size // draw) + 1)
    assert fans[: len(fans) // 2] == fans[len(fans) // 2 :]


@pytest.mark.parametrize("passes", [1, 2, 3])
def test_the_stock_stops_at_the_pass_limit(passes):
    position = table(stock="5C 9D", passes=passes).play_all([DRAW] * (3 * passes - 1))
    assert (position.recycles_left, position.legal_moves()) == (0, [])
    with pytest.raises(IllegalMove, match="used all your passes"):
        position.play(DRAW)


def test_an_empty_stock_and_waste_cannot_be_pressed():
    with pytest.raises(IllegalMove, match="both empty"):
        table("5C").play(DRAW)


def test_cards_are_unseen_until_shown():
    position = table("2C | 9H", stock="5C 9D")
    assert position.unseen() == set(cards("2C 5C 9D"))
    assert position.play(DRAW).unseen() == set(cards("2C 9D"))
    assert position.play_all([DRAW] * 3).unseen() == set(cards("2C"))


@pytest.mark.parametrize("seed", range(8))
def test_the_view_does_not_depend_on_unseen_cards(seed):
    for game in random_game(seed, 40):
        twin = with_unseen_cards_shuffled(game.position, random.Random(seed))
        assert twin != game.position
        assert view_of(twin) == view_of(game.position)
