from dataclasses import replace
from itertools import pairwise

import pytest

from engine import Game, IllegalMove, KlondikeError, Rules, numbered_deck, parse_move, read_deck
from engine.game import MAX_MOVES, Best
from engine.moves import DRAW
from tests.engine.tables import WINS, cards, moves, random_game, table


def game_at(position):
    return Game(b"", position)


@pytest.mark.parametrize("seed", range(16))
def test_undo_restores_exactly_all_the_way_back_and_redo_returns(seed):
    games = random_game(seed, 60)
    game = games[-1]
    for earlier in reversed(games[:-1]):
        game = game.undo()
        assert replace(game, undone="") == earlier
    for later in games[1:]:
        game = game.redo()
        assert replace(game, undone="") == later
    assert game == games[-1]


@pytest.mark.parametrize("seed", range(8))
def test_a_loaded_game_is_the_game_that_was_played(seed):
    for game in random_game(seed)[2::7]:
        game = game.undo()
        loaded = Game.load(game.deck, game.rules, game.log, game.undone)
        assert (loaded, loaded.undo(), loaded.redo()) == (game, game.undo(), game.redo())
        assert list(game.positions())[-1] == game.position
        assert (len(game.all_moves()), len(game.all_taps())) == (game.moves, game.taps)


@pytest.mark.parametrize("log", ["d", "d;;", "d;KS f;", "d;x;", ";", "d,;"])
def test_a_damaged_log_is_refused(log):
    with pytest.raises(KlondikeError):
        Game.load(numbered_deck(1), Rules(), log)


def test_undo_takes_back_a_whole_tap_with_its_automatic_moves():
    before = game_at(table("KC | 2S", stock="AS 9D"))
    after = before.tap(moves("d, AS f"))
    assert after.last_tap == tuple(moves("d, AS f, 2S f"))
    assert (after.moves, after.taps, after.position.score) == (3, 1, 25)
    assert after.undo().position == before.position


@pytest.mark.parametrize("stock", ["5C", "5C 6C", "5C 6C 7C", "5C 6C 7C 8C"])
def test_draw_undo_draw_shows_the_same_cards(stock):
    drawn = game_at(table(stock=stock, waste="KD", draw=3)).tap([DRAW])
    assert drawn.position.waste == cards("KD") + cards(stock)[:3]
    assert drawn.undo().tap([DRAW]) == drawn


def test_a_new_tap_ends_redo():
    game = Game.start(numbered_deck(1), Rules()).tap([DRAW]).tap([DRAW]).restart().tap([DRAW])
    with pytest.raises(IllegalMove, match="nothing to redo"):
        game.redo()


def test_restart_returns_to_the_deal_and_redo_leads_back():
    games = random_game(0, 30)
    restarted = games[-1].restart()
    assert restarted == replace(games[0], undone=games[-1].log)
    assert restarted.redo().position == games[1].position
    with pytest.raises(IllegalMove, match="nothing to undo"):
        restarted.undo()


def test_a_game_can_be_cut_within_a_tap():
    start = Game.start(numbered_deck(1), Rules())
    game = start.tap([DRAW] * 3).tap([DRAW] * 2)
    assert [game.up_to(n).log for n in (0, 2, 4, 9)] == ["", "d,d;", "d,d,d;d;", game.log]


def test_a_tap_reveals_only_when_it_shows_a_card_for_the_first_time():
    game = game_at(table("2C | 8S", "9D", "9H", stock="5C"))
    line = moves("d, d, d, 8S 2, 8S 3")
    revealed = [(game := game.tap([move])).last_tap_revealed for move in line]
    assert revealed == [True, False, False, True, False]


def test_a_tap_needs_legal_moves():
    game = Game.start(numbered_deck(1), Rules())
    for line in ([], moves("d, KS f")):
        with pytest.raises(IllegalMove):
            game.tap(line)


def test_a_won_game_takes_no_more_taps():
    win = WINS[0]
    game = Game.start(read_deck(win["deck"]), Rules(win["draw"]))
    game = game.tap([parse_move(move) for move in win["moves"]])
    assert (game.position.won, game.position.score) == (True, win["score"])
    with pytest.raises(IllegalMove, match="already won"):
        game.tap(moves("KS 1"))


def test_the_move_limit_stops_play_but_not_undo():
    full = Game.start(numbered_deck(1), Rules()).tap([DRAW] * (MAX_MOVES - 1)).tap([DRAW])
    with pytest.raises(IllegalMove, match="more than 5,000 moves"):
        full.tap([DRAW])
    assert full.undo().redo() == full


def test_the_move_limit_never_refuses_a_win():
    game = replace(game_at(table(waste="KS", home="KC KD KH QS")), moves=MAX_MOVES)
    assert game.tap(moves("KS f")).position.won


def test_each_position_follows_from_the_last():
    game = random_game(1)[-1]
    for (before, after), move in zip(pairwise(game.positions()), game.all_moves(), strict=True):
        assert before.play(move) == after


def most_reached(game):
    scores, homes = zip(*((each.score, each.home) for each in game.positions()), strict=True)
    scores = [0, *scores[1:]]  # Vegas starts below it
    return Best(max(scores), max(homes), scores.index(max(scores)))


@pytest.mark.parametrize("seed", range(16))
def test_the_best_follows_the_moves_that_stand_through_tap_undo_redo_and_load(seed):
    games = random_game(seed, 60)
    bests = [game.best for game in games]
    assert bests == [most_reached(game) for game in games]
    game = Game.load(games[-1].deck, games[-1].rules, games[-1].log)
    assert game.best == bests[-1]
    assert game.rewind(game.taps // 2).best == bests[game.taps // 2]
    for earlier in reversed(bests[:-1]):
        game = game.undo()
        assert game.best == earlier
    for later in bests[1:]:
        game = game.redo()
        assert game.best == later
