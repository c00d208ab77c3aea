"""A whole game, judged by what the player had seen at each point."""

from enum import StrEnum, auto
from typing import NamedTuple

from engine.choices import Offer
from engine.coach import speed
from engine.coach.chances import chance_of
from engine.coach.endings import can_win
from engine.coach.marking import Marks, PlayedTap, marked, played_taps, summed
from engine.coach.mistakes import Mistake, confirmed
from engine.coach.sight import sight_of
from engine.coach.trials import Option, Trials
from engine.game import Game
from engine.position import Position

_SHOWN = 3
_GRAPH_GAMES, _FEWEST_GRAPH_GAMES = 400, 16
_WORK_FOR_A_SUSPECT = 15_000  # at the least, so that the plain coach can confirm any at all
_MOST_SUSPECTS = 7
# Shares of the work.
_GRAPH, _CONFIRMING = 0.35, 0.65


class Point(NamedTuple):
    moves: int  # made so far, counted as in `Game.all_moves`
    chance: float  # from 0 to 1: how often the coach wins if it takes over here


class Blame(StrEnum):
    MISTAKE = auto()  # play-outs on the cards shown found a tap that wins more often
    BAD_LUCK = auto()


class LosingMove(NamedTuple):
    moves: int  # made before its tap
    played: Offer
    blame: Blame
    mistake: Mistake | None  # unless it was bad luck


class Analysis(NamedTuple):
    chances: tuple[Point, ...]  # they include each mistake's, before and after it
    mistakes: tuple[Mistake, ...]  # the costliest, in the order of play; none in a clean game
    marks: Marks
    losing_move: LosingMove | None


def analyse(
    game: Game,
    losing_move: int | None = None,
    work: int | None = None,
    loops: speed.Loops | None = None,
) -> Analysis:
    """Judge a game's decisions, with this much `work` for its mistakes and its graph.

    `losing_move` is an index into `game.all_moves()`: the solver's `Review.last_win`, when its
    `first_loss` is the next. Raises ValueError for no such move.
    """
    if losing_move is not None and not 0 <= losing_move < game.moves:
        raise ValueError(f"This game has {game.moves} moves, so none has the index {losing_move}.")
    loops = loops or speed.fastest()
    work = work or loops.review_work
    taps, marks = list(played_taps(game)), marked(game, loops)
    suspects = [mark.tap for mark in sorted(marks, key=lambda one: -one.estimate) if mark.estimate]
    last = None
    if losing_move is not None:
        last = next(tap for tap in reversed(taps) if tap.moves <= losing_move)
        suspects = [last, *(tap for tap in suspects if tap != last)]
    most = min(max(int(work * _CONFIRMING) // _WORK_FOR_A_SUSPECT, 1), _MOST_SUSPECTS)
    share = int(work * _CONFIRMING) // most
    found = {tap: confirmed(tap, _last_of_turn(taps, tap), share, loops) for tap in suspects[:most]}

    lost, mistakes = None, sorted(filter(None, found.values()), key=lambda one: -one.cost)
    if last is not None:
        mistake = next(
            (one for one in mistakes if one.moves == last.moves and one.costs_chance), None
        )
        blame = Blame.MISTAKE if mistake else Blame.BAD_LUCK
        lost = LosingMove(last.moves, last.offer, blame, mistake)
        mistakes.sort(key=lambda one: one != mistake)
    shown = tuple(sorted(_distinct(mistakes)[:_SHOWN], key=lambda one: one.moves))
    return Analysis(
        _chances(game, shown, int(work * _GRAPH), loops), shown, summed(game, marks), lost
    )


def _last_of_turn(taps: list[PlayedTap], tap: PlayedTap) -> PlayedTap:
    """Find the last tap that the player made from here on before seeing another card."""
    unseen = tap.position.unseen()
    return next(one for one in reversed(taps) if one.position.unseen() == unseen)


def _distinct(mistakes: list[Mistake]) -> list[Mistake]:
    """Drop a mistake if an earlier one in the list missed the same move, or is next to it in play.

    Two in a row give two estimates of one position's chance, and the graph can show only one.
    """
    kept: list[Mistake] = []
    for one in mistakes:
        if all(
            one.better.tap != other.better.tap and one.moves != other.end and one.end != other.moves
            for other in kept
        ):
            kept.append(one)
    return kept


def _chances(
    game: Game, mistakes: tuple[Mistake, ...], work: int, loops: speed.Loops
) -> tuple[Point, ...]:
    """Estimate the chance at the deal, after cards were turned up, and at the end."""
    positions = list(game.positions())
    turns = [n for n in range(1, game.moves) if positions[n].hidden != positions[n - 1].hidden]
    games = Trials(sight_of(positions[0]), loops).affordable(work * 3 // 2)
    every = -(-(len(turns) + 2) * _FEWEST_GRAPH_GAMES // max(games, 1))
    places = {0, *turns[every - 1 :: every], game.moves}
    games = min(max(games // len(places), 1), _GRAPH_GAMES)
    chances = {n: _chance(positions[n], games, loops) for n in places}
    for one in mistakes:
        chances |= {one.moves: one.before, one.end: one.after}
    if game.position.won:
        chances[game.moves] = 1
    return tuple(Point(*pair) for pair in sorted(chances.items()))


def _chance(position: Position, games: int, loops: speed.Loops) -> float:
    trials = Trials(sight_of(position), loops)
    if not trials.sight.unseen:
        return float(can_win(trials))
    if not trials.options():
        return 0
    return chance_of(trials.sight, trials.outcomes(Option(0), games, seed=-1).wins)
