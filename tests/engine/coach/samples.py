"""Quick advice, and the positions that following it leads through."""

from engine.coach.advice import advise
from engine.coach.sight import sight_of
from engine.finish import finishing_line
from tests.engine.tables import random_game

WORK = 3000


def advice_for(position, work=WORK, loops=None):
    return advise(sight_of(position), work, loops)


def followed(game, auto_play=True):
    """Each game and its advice, while the first tap is followed."""
    while (advice := advice_for(game.position)).best:
        yield game, advice
        tap = advice.best.tap
        game = game.tap(tap.moves if tap else finishing_line(game.position), auto_play)
        assert game.taps < 300


def positions(seed):
    """Some from random play, and some from the coach's own."""
    games = random_game(seed)
    coached = [game for game, _ in followed(games[0])]
    return [game.position for game in (*games[::16], *coached[::9])]
