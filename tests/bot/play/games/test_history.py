from bot.play.games import history
from bot.store.games import SavedGame
from engine import Game
from engine.moves import DRAW
from tests.engine.copies.players import beginners_win


def test_a_line_that_rewind_wipes_is_kept_until_the_game_gets_as_far_again():
    win = beginners_win()
    turned_up = next(n for n, position in enumerate(win.positions()) if not any(position.hidden))
    line = win.up_to(turned_up)
    saved = history.rewound(SavedGame(line, 1, 0, 0), 3)
    assert saved.wiped == ""  # Redo still has it
    saved = history.moved_on(saved, saved.game.tap([DRAW]))
    assert Game.load(line.deck, line.rules, saved.wiped).all_moves() == line.all_moves()
    assert history.moved_on(saved, win.up_to(turned_up - 1)).wiped == saved.wiped
    assert history.moved_on(saved, line).wiped == ""


def test_a_move_that_turned_nothing_up_is_not_kept():
    win = beginners_win()
    saved = history.undone(SavedGame(win.restart().tap([DRAW], auto_play=False), 1, 0, 0))
    assert history.moved_on(saved, win.up_to(1)).wiped == ""
