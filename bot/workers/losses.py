"""A worker's job: finding the move that lost each of some dailies."""

import time
from collections.abc import Sequence

from bot.facts.posts import STILL_WINNABLE, UNDECIDED
from engine.deals import read_deck
from engine.errors import KlondikeError
from engine.game import Game
from engine.rules import Rules
from engine.solver import Verdict
from engine.solver.review import review

_SECONDS, _SECONDS_EACH = 2.0, 0.4


def losing_moves(games: Sequence[tuple[int, str, str]], draw: int, plan: str) -> dict[int, int]:
    """Solve as many games as there is time for. Each is given as its id, its deck and its log."""
    until, found = time.thread_time() + _SECONDS, {}
    for game_id, deck, log in games:
        if time.thread_time() >= until:
            break
        found[game_id] = UNDECIDED
        try:
            solved = review(Game.load(read_deck(deck), Rules(draw), log), plan, _SECONDS_EACH)
        except KlondikeError:  # a damaged game
            continue
        if solved.verdict is Verdict.WIN:
            found[game_id] = STILL_WINNABLE
        elif solved.last_win is not None and solved.first_loss == solved.last_win + 1:
            found[game_id] = solved.last_win + 1
    return found
