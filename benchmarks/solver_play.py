"""What players get from the solver: hints, graded deals, reviews, Finish and the stuck notice."""

import statistics
import time
from collections import Counter

from engine import Game, Position, Rules
from engine.finish import can_finish, finishing_line
from engine.hints import advise
from engine.rules import Difficulty
from engine.solver import speed
from engine.solver.dealing import GRADES, casual_wins, fresh_deal
from engine.solver.review import review
from engine.solver.state import Problem
from engine.stuck import is_stuck
from tests.engine.solver.samples import MODES, greedy_game, mode_name, tapped


def timed(times, work, *args):
    start = time.process_time()
    result = work(*args)
    times.append((time.process_time() - start) * 1000)
    return result


def spread(times):
    return f"median {statistics.median(times):.3g} ms, worst {max(times):.4g} ms"


def hints(options):
    for rules, auto_play in [(Rules(draw), on) for on in (True, False) for draw in (1, 3)]:
        taps, scores, first, later, offers, finishes = [], [], [], [], [], []
        for seed in range(options.games):
            deck, plan = fresh_deal(rules, Difficulty.WINNABLE, seed)
            game = Game.start(deck, rules)
            while not game.position.won and game.taps < 500:
                advice = timed(later if game.taps else first, advise, game, plan, auto_play)
                if not advice.hints:
                    break
                if not any(game.position.hidden) and timed(offers, can_finish, game.position):
                    timed(finishes, finishing_line, game.position)
                game, plan = tapped(game, advice.hints[0], auto_play), advice.plan
            if game.position.won:
                taps.append(game.taps)
                scores.append(game.position.score)
        print(
            f"{mode_name(rules)}, auto-play {'on' if auto_play else 'off'}: "
            f"{len(taps)} of {options.games} won, median {statistics.median(taps):g} taps, "
            f"median score {statistics.median(scores):g}\n"
            f"  first hint {spread(first)}; later hints {spread(later)}\n"
            f"  can_finish {spread(offers)}; finishing_line {spread(finishes)}"
        )


def grades(options):
    """Each deal is played 100 times with new dice, and once by the best move in view."""
    for rules in MODES:
        for difficulty in (Difficulty.WINNABLE, *GRADES):
            times, casual, greedy = [], 0, 0
            for seed in range(options.graded):
                deck = timed(times, fresh_deal, rules, difficulty, seed).deck
                problem = Problem(Position.deal(deck, rules))
                casual += casual_wins(problem, 100, 123_456_789 + seed * 7919, speed.load())
                greedy += greedy_game(Game.start(deck, rules)).position.won
            print(
                f"{mode_name(rules)}, {difficulty}: casual {casual / options.graded:.0f}%, "
                f"greedy {greedy / options.graded:.0%}; dealing {spread(times)}"
            )


def reviews(options):
    """Winnable deals, played by the best move in view until there is none."""
    for rules in (Rules(1), Rules(3)):
        found, times, checks = Counter(), [], []
        for seed in range(options.games):
            deck, plan = fresh_deal(rules, Difficulty.WINNABLE, seed)
            game = greedy_game(Game.start(deck, rules))
            stuck = [timed(checks, is_stuck, position) for position in game.positions()][-1]
            if not game.position.won:
                result = timed(times, review, game, plan)
                exact = result.last_win is not None and result.first_loss == result.last_win + 1
                found["exact" if exact else "range" if result.verdict != "win" else "open"] += 1
                found["stuck"] += stuck
        print(
            f"{mode_name(rules)}, {len(times)} games not won: {found['exact']} blamed on one move, "
            f"{found['range']} on a range, {found['open']} still winnable, "
            f"{found['stuck']} called stuck\n  review {spread(times)}; is_stuck {spread(checks)}"
        )
