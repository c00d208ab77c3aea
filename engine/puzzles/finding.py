"""Finds puzzles, in new deals and in a player's own games."""

import random
from collections.abc import Callable, Collection, Sequence
from itertools import combinations, product
from typing import NamedTuple

from engine.choices import Offer
from engine.coach import speed
from engine.coach.lines import after
from engine.coach.marking import played_taps
from engine.coach.reasons import Aim, reason_for, useful_taps
from engine.game import Game
from engine.position import Position
from engine.puzzles.ideas import ideas_of
from engine.puzzles.judging import Judge
from engine.puzzles.levels import DRAW_LEAST, DRAW_MOST, level_of, picks_by_rule
from engine.puzzles.positions import Moment, plausible_taps, turning_points
from engine.puzzles.puzzle import Idea, Level, Puzzle
from engine.rules import Rules
from engine.solver.search import Verdict
from engine.stock import has_unseen_stock

# In Draw 1 few taps lose a game, so its puzzles take ten times as long to find, and hard ones
# far longer. So most jobs look there, unless the plain loops have no time to spare.
_DRAW_1_SHARE = {Level.EASY: 0.8, Level.MEDIUM: 0.6, Level.HARD: 0}
_POINTLESS = (Aim.EMPTIES, Aim.PREPARES)  # such a tap gives no card a move
_MOST_WRONG = 5  # that a question's choices are picked from


class Question(NamedTuple):
    position: Position
    answer: Offer
    wrong: Sequence[Offer]


def find_puzzle(
    level: Level, avoid: Collection[Idea] = (), seed: int | None = None
) -> Puzzle | None:
    """Find a new puzzle of this level, whose idea is none of `avoid`.

    Its deal can be won after the answer. None if the deals that fit into one short job of a worker
    held no puzzle: then ask again.
    """
    loops = speed.fastest()
    judge = Judge(random.Random(seed), loops)
    share = _DRAW_1_SHARE[level] / (2 if loops is speed.PLAIN else 1)
    draw = 1 if judge.rng.random() < share else 3
    # Either of these rules would find too many of the hard answers, so each job bars one.
    barred = judge.rng.choice([DRAW_LEAST, DRAW_MOST]) if level is Level.HARD else ""

    def suits(question: Question) -> bool:
        position, answer, wrong = question
        return (
            level_of(*question) == level
            and picks_by_rule(position, [answer, *wrong]).get(barred) != [answer]
            and judge.verdict(after(position, answer)) is Verdict.WIN
        )

    while judge.has_time:
        for moment in turning_points(judge, draw):
            if puzzle := _puzzle_at(judge, moment, plausible_taps(moment.position), suits, avoid):
                return puzzle
            if not judge.has_time:
                break
    return None


def puzzles_in(game: Game) -> list[Puzzle]:
    """Make puzzles of a game's mistakes. Each has the tap that was played as a wrong choice.

    That may be the only wrong choice, since few mistakes are made where two taps lose.
    It is one short job for a worker, so it may miss some. A game with a pass limit gives none.
    """
    if game.rules.passes:
        return []
    judge = Judge(random.Random(game.deck), speed.fastest(), fewest=1)
    standard = Game.load(game.deck, Rules(game.rules.draw), game.log)
    moves, found = tuple(game.all_moves()), []
    # Later positions are quicker to judge, and hold more of the puzzles.
    for tap in reversed(list(played_taps(standard))):
        if not judge.has_time:
            break
        if any(tap.position.hidden) and not has_unseen_stock(tap.position):
            moment = Moment(game.deck, moves[: tap.moves], tap.position)
            if puzzle := _mistake_at(judge, moment, tap.offer):
                found.append(puzzle)
    # After an Undo or a take-back, a game can pass through the same position twice.
    return list({puzzle.position.columns: puzzle for puzzle in found}.values())[::-1]


def _mistake_at(judge: Judge, moment: Moment, tap: Offer) -> Puzzle | None:
    # The player may have drawn further than the board's own tap does.
    played = next((one for one in useful_taps(moment.position) if one.move == tap.move), None)
    if played is None:
        return None
    taps = plausible_taps(moment.position, first=played)
    if len(taps) <= judge.fewest or not judge.may_cost(moment.position, played):
        return None
    return _puzzle_at(judge, moment, taps, lambda question: played in question.wrong, thorough=True)


def _puzzle_at(
    judge: Judge,
    moment: Moment,
    taps: Sequence[Offer],
    suits: Callable[[Question], bool],
    avoid: Collection[Idea] = (),
    thorough: bool = False,
) -> Puzzle | None:
    """Make a puzzle of some of these taps, if a question that `suits` is confirmed."""
    position = moment.position

    def idea_of(question: Question) -> Idea | None:
        ideas = ideas_of(*question) if suits(question) else []
        return next((idea for idea in ideas if idea not in avoid), None)

    best, behind = (
        [tap for tap in group if reason_for(position, tap).aim not in _POINTLESS]
        for group in judge.screened(position, taps, thorough)
    )
    sizes = range(3, judge.fewest - 1, -1)
    wrongs = [wrong for size in sizes for wrong in combinations(behind[:_MOST_WRONG], size)]
    question = next(filter(idea_of, (Question(position, *q) for q in product(best, wrongs))), None)
    if question is None:
        return None
    chances = judge.chances(*question)
    question = question._replace(wrong=[tap for tap in question.wrong if tap in chances])
    if len(question.wrong) < judge.fewest or (idea := idea_of(question)) is None:
        return None
    choices = judge.rng.sample(list(chances), len(chances))
    return Puzzle(
        moment.deck,
        position.rules.draw,
        moment.moves,
        tuple(choices),
        choices.index(question.answer),
        tuple(chances[tap] for tap in choices),
        level_of(*question),
        idea,
    )
