"""Fresh deals: winnable under their own rules, and graded by how often a casual player wins."""

import random
from typing import NamedTuple

from engine.deals import Deck, shuffled_deck
from engine.position import Position
from engine.rules import Difficulty, Rules
from engine.solver import speed
from engine.solver.lines import verify
from engine.solver.plans import written
from engine.solver.search import Budget, Verdict, decide
from engine.solver.state import Problem

_BATCHES = (2, 6, 8, 16)
GAMES = sum(_BATCHES)
GRADES = {
    Difficulty.EASY: range(20, GAMES + 1),
    Difficulty.MEDIUM: range(5, 15),
    Difficulty.HARD: range(1),
}
"""How many of GAMES the casual player wins."""

_NODES = 3000
# After this many shuffles any winnable deal will do, so that dealing always ends.
_MAX_SHUFFLES = 20_000


class Deal(NamedTuple):
    deck: Deck
    plan: str


def fresh_deal(rules: Rules, difficulty: Difficulty, seed: int | None = None) -> Deal:
    """Shuffle until a deck fits. A seed gives the same deal compiled or plain."""
    rng = random.SystemRandom() if seed is None else random.Random(seed)
    if difficulty == Difficulty.RANDOM:
        return Deal(shuffled_deck(rng), "")
    loops, grade = speed.fastest(), GRADES.get(difficulty)
    shuffles = 0
    while True:
        shuffles += 1
        deck = shuffled_deck(rng)
        problem = Problem(Position.deal(deck, rules))
        if grade and shuffles <= _MAX_SHUFFLES and not _fits(problem, grade, loops):
            continue
        verdict, rough = decide(problem, Budget(_NODES, loops=loops))
        if verdict is Verdict.WIN:
            verify(problem, rough)
            return Deal(deck, written(rough))


def casual_wins(problem: Problem, games: int, seed: int, loops: speed.Loops) -> int:
    """Games won by a player who sees only face-up cards and chooses by chance between moves."""
    facts, start = loops.array(problem.facts), loops.array(problem.start)
    return loops.casual_wins(
        facts, start, problem.draw, problem.limit, games, 1 + seed % (2**31 - 2)
    )


def _fits(problem: Problem, grade: range, loops: speed.Loops) -> bool:
    wins = played = 0
    for games in _BATCHES:
        wins += casual_wins(problem, games, 1_000_003 * (played + 1), loops)
        played += games
        # Most decks are far off the grade, and a few games show it.
        if wins >= grade.stop or wins < 0.7 * grade.start * played / GAMES:
            return False
    return wins in grade
