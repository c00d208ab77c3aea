"""Finds puzzles, in new deals and in a player's own games."""

import random
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from engine.automatic import automatic_moves
from engine.choices import Offer, look_through
from engine.coach import speed
from engine.coach.lines import after
from engine.coach.marking import played_taps
from engine.coach.reasons import useful_taps
from engine.deals import Deck, shuffled_deck
from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.position import Position
from engine.puzzles.ideas import ideas_of
from engine.puzzles.judging import Judge
from engine.puzzles.levels import level_of
from engine.puzzles.puzzle import Idea, Level, Puzzle
from engine.rules import Rules
from engine.solver.search import Verdict
from engine.stock import has_unseen_stock

_WORK = {False: 50_000, True: 400_000}  # for one job, by whether the loops are compiled
_FACE_DOWN = range(3, 15)  # with more, searches are slow and one tap seldom decides a game
_DRAWS = (1, 3)


class Moment(NamedTuple):
    """A position, and how it came about."""

    deck: Deck
    moves: tuple[Move, ...]
    position: Position


def find_puzzle(
    level: Level, avoid: Collection[Idea] = (), seed: int | None = None
) -> Puzzle | None:
    """Find a new puzzle of this level, whose idea is none of `avoid`.

    None if the deals that fit into one short job of a worker held none: then ask again.
    """
    judge = Judge(random.Random(seed), speed.fastest())
    draw = judge.rng.choice(_DRAWS)
    while judge.work < _WORK[judge.compiled]:
        for moment in _turning_points(judge, draw):
            if puzzle := _puzzle_at(judge, moment, [level], avoid):
                return puzzle
            if judge.work >= _WORK[judge.compiled]:
                break
    return None


def puzzles_in(game: Game) -> list[Puzzle]:
    """Make puzzles of a game's mistakes. Each has the tap that was played as a wrong choice.

    It is one short job for a worker, so it may miss some. A game with a pass limit gives none.
    """
    if game.rules.passes:
        return []
    judge, found = Judge(random.Random(game.deck), speed.fastest()), []
    moves = tuple(game.all_moves())
    for tap in played_taps(game):
        if judge.work >= _WORK[judge.compiled]:
            break
        if has_unseen_stock(tap.position) or not any(tap.position.hidden) or tap.offer.move == DRAW:
            continue
        position = Position.deal(game.deck, Rules(game.rules.draw)).play_all(moves[: tap.moves])
        played = next((one for one in useful_taps(position) if one.move == tap.offer.move), None)
        if played and (
            puzzle := _puzzle_at(
                judge, Moment(game.deck, moves[: tap.moves], position), list(Level), (), played
            )
        ):
            found.append(puzzle)
    return found


def plausible_taps(position: Position) -> list[Offer]:
    """List the taps that make progress. Of two columns that take a card, the first stands for both."""
    taps: dict[tuple[int, bool], Offer] = {}
    for tap in useful_taps(position):
        taps.setdefault((tap.move.card, tap.move.to == HOME), tap)
    return list(taps.values())


def _turning_points(judge: Judge, draw: int) -> Iterator[Moment]:
    """Play a new deal, and yield each position in which a tap was about to lose it.

    Taps are picked by chance, so the game drifts to where little room for error is left.
    """
    deck = shuffled_deck(judge.rng)
    position = Position.deal(deck, Rules(draw))
    moves: tuple[Move, ...] = ()
    tap, winnable = look_through(position), False
    while tap:
        position = after(position, tap)
        safe = automatic_moves(position)
        position, moves = position.play_all(safe), (*moves, *tap.moves, *safe)
        taps, face_down = plausible_taps(position), sum(position.hidden)
        judge.work += 15
        judge.rng.shuffle(taps)
        if face_down >= _FACE_DOWN.stop:
            tap = max(taps, key=lambda one: position.turns_up(one.move), default=None)
            continue
        if face_down < _FACE_DOWN.start or not (winnable or judge.verdict(position) is Verdict.WIN):
            return
        winnable = True
        tap = next(
            (one for one in taps if judge.verdict(after(position, one)) is Verdict.WIN), None
        )
        if tap and tap != taps[0] and len(taps) > 2:
            yield Moment(deck, moves, position)


def _puzzle_at(
    judge: Judge,
    moment: Moment,
    levels: Collection[Level],
    avoid: Collection[Idea],
    played: Offer | None = None,
) -> Puzzle | None:
    position = moment.position
    taps = plausible_taps(position)
    if len(taps) < 3:
        return None
    best, behind = judge.screened(position, taps)

    def fits(answer: Offer, wrong: Sequence[Offer]) -> bool:
        return (
            (played is None or played in wrong)
            and level_of(position, answer, wrong) in levels
            and bool(set(ideas_of(position, answer, wrong)).difference(avoid))
        )

    sets = [*combinations(behind, 3), *combinations(behind, 2)]
    question = next((pair for pair in product(best, sets) if fits(*pair)), None)
    if question is None:
        return None
    answer = question[0]
    chances = judge.chances(position, *question)
    wrong = [tap for tap in chances if tap != answer]
    if len(wrong) < 2 or not fits(answer, wrong):
        return None
    choices = judge.rng.sample(list(chances), len(chances))
    return Puzzle(
        moment.deck,
        position.rules.draw,
        moment.moves,
        tuple(choices),
        choices.index(answer),
        tuple(round(chances[tap], 3) for tap in choices),
        level_of(position, answer, wrong),
        next(idea for idea in ideas_of(position, answer, wrong) if idea not in avoid),
    )
