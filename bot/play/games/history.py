"""A game moved on, undone, redone or rewound, and whether that is help."""

from dataclasses import replace

from bot.play.games.refusals import GameRefusal
from bot.play.games.verbs import ASKS_SOLVER, Verb
from bot.play.refusals import Refusal
from bot.store.games import SavedGame
from engine.game import Game
from engine.rules import Scoring


def assists(saved: SavedGame, verb: Verb) -> bool:
    """Whether this tap makes the game assisted."""
    game = saved.game
    if game.rules.scoring is Scoring.RELAXED:
        return False
    if verb is Verb.UNDO:
        # With no limit on passes the first look at the stock is free, so a draw gives nothing away.
        showed = game.last_tap_revealed if game.rules.passes else game.last_tap_turned_up
        return showed and not saved.rewound
    return verb in ASKS_SOLVER or (verb is Verb.RESTART and game.taps > 0)


def marked(saved: SavedGame, verb: Verb) -> SavedGame:
    """Note the first help, and keep what the game had reached until then."""
    if saved.assisted or not assists(saved, verb):
        return saved
    return replace(saved, assisted=True, before_help=saved.game.best)


def moved_on(saved: SavedGame, game: Game) -> SavedGame:
    return replace(_keep_furthest(saved, game), game=game, version=saved.version + 1, rewound=0)


def undone(saved: SavedGame) -> SavedGame:
    """Undo the last tap, which may have been a restart or a rewind."""
    game = saved.game
    if not saved.rewound:
        if game.taps and not saved.own_taps:
            raise Refusal(GameRefusal.AT_START)
        return _counted(moved_on(marked(saved, Verb.UNDO), game.undo()))
    for _ in range(saved.rewound):
        game = game.redo()
    return moved_on(saved, game)


def restarted(saved: SavedGame) -> SavedGame:
    if not saved.own_taps:
        raise Refusal(GameRefusal.AT_START)
    return _back_to(marked(saved, Verb.RESTART), saved.game.taps - saved.own_taps)


def rewound(saved: SavedGame, moves: int) -> SavedGame:
    """Take the game back to just after `moves` moves, leaving the rest to redo."""
    game = saved.game
    # A shared board credits each tap to its player by number, so there none may be cut in two.
    if saved.player_id is not None:
        game = game.split_at(moves)
    taps = 0
    for tap in game.all_taps():
        if (moves := moves - len(tap)) < 0:
            break
        taps += 1
    return _counted(_back_to(replace(saved, game=game), taps))


def _keep_furthest(saved: SavedGame, game: Game) -> SavedGame:
    """Keep a line that `game` wipes until it has turned up as many cards, as it may be copied."""
    if saved.game.undone and not game.undone:
        end = saved.game
        while end.undone:
            end = end.redo()
        face_down = sum(end.position.hidden)
        if not saved.wiped or face_down <= saved.wiped_face_down:
            saved = replace(saved, wiped=end.log, wiped_face_down=face_down)
    if saved.wiped and sum(game.position.hidden) <= saved.wiped_face_down:
        return replace(saved, wiped="", wiped_face_down=0)
    return saved


def _back_to(saved: SavedGame, taps: int) -> SavedGame:
    return replace(moved_on(saved, saved.game.rewind(taps)), rewound=saved.game.taps - taps)


def _counted(saved: SavedGame) -> SavedGame:
    relaxed = saved.game.rules.scoring is Scoring.RELAXED
    return saved if relaxed else replace(saved, undos=saved.undos + 1)
