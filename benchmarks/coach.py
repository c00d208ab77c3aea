"""How well and how fast the coach plays, and whether its figures mean what they say.

    python -m benchmarks.coach wins --draw 3 --deals 2000 --log draw-3.jsonl

Deals are numbered ones, from --first on. With --log, a run that was stopped goes on where it was,
and runs with different --first may share a log. KLONDIKE_FAST=0 measures the plain coach.
"""

import argparse
import json
import math
import random
import statistics
import time
from itertools import count, islice
from pathlib import Path

from benchmarks.solver_play import spread, timed
from bot.workers.jobs import look_back
from engine import Game, Rules, numbered_deck
from engine.choices import offered_moves
from engine.coach import network, speed
from engine.coach.advice import advise, followed_up
from engine.coach.analysis import analyse
from engine.coach.lines import after
from engine.coach.marking import marks_of
from engine.coach.playing import par_deal, play_out
from engine.coach.sight import sight_of
from engine.coach.trials import Trials
from engine.finish import finishing_line
from engine.moves import DRAW
from engine.solver import Verdict, solve
from engine.solver.dealing import GRADES, casual_wins
from engine.solver.state import Problem
from tests.engine.solver.samples import careless_game, first_useful_game, greedy_game
from tests.engine.tables import with_unseen_cards_shuffled

_SOLVER_NODES = 200_000


def share(hits, total):
    """With its 95% margin."""
    rate = hits / total
    return f"{rate:.2%} ± {196 * math.sqrt(rate * (1 - rate) / total):.2f}"


def mean(values):
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.3g} ± {margin:.2g}"


def numbers(options):
    return range(options.first, options.first + options.deals)


def start(options, number):
    return Game.start(numbered_deck(number), options.rules)


def print_calibration(pairs):
    for fifth in range(5):
        found = [(said, won) for said, won in pairs if min(int(said * 5), 4) == fifth]
        if found:
            said, won = (statistics.mean(column) for column in zip(*found, strict=True))
            print(f"  said {said:.1%}, won {won:.1%}, in {len(found):,} positions")


def played(options, number):
    """One deal's record: the coach's game, its rival's, and what was said at one point of it."""
    game, began = start(options, number), time.process_time()
    end = play_out(game.position, options.work)
    seconds = time.process_time() - began
    positions = (
        list(game.tap(end.moves, auto_play=False).positions()) if end.moves else [game.position]
    )
    # The point must not depend on how long the game lasts, which tells whether it was won.
    point = positions[min(random.Random(number).randrange(100), len(positions) - 1)]
    rival = first_useful_game(game).position if end.won and end.score else None
    return {
        "won": end.won,
        "score": end.score,
        "best": max(position.score for position in positions),
        "recycles": positions[-1].recycles,
        "seconds": seconds,
        "winnable": end.won
        or solve(game.position, nodes=_SOLVER_NODES).verdict is not Verdict.LOSS,
        "rival": rival.score if rival and rival.won else None,
        "said": advise(sight_of(point), speed.load().work // 8).chance,
    }


def wins(options):
    """Random deals played out. A deal that the solver can't decide counts as winnable."""
    work = speed.load().work if options.work is None else options.work
    setting, games = f"{options.rules}, work {work}", {}
    if options.log and options.log.exists():
        logged = map(json.loads, options.log.read_text().splitlines())
        games = {game["deal"]: game for game in logged if game["setting"] == setting}
    for number in [] if options.so_far else sorted(set(numbers(options)) - set(games)):
        games[number] = {"deal": number, "setting": setting} | played(options, number)
        if options.log:
            with options.log.open("a") as log:
                print(json.dumps(games[number]), file=log)
    every = [games[number] for number in numbers(options) if number in games]
    won, winnable = ([game for game in every if game[key]] for key in ("won", "winnable"))
    both, seconds = [game for game in won if game["rival"]], [game["seconds"] for game in every]
    print(
        f"{setting}: won {share(len(won), len(every))} of {len(every):,}\n"
        f"  mean best score on {len(winnable):,} winnable deals "
        f"{mean([game['best'] for game in winnable])}; "
        f"mean last score on all {mean([game['score'] for game in every])}\n"
        f"  a median win: score {statistics.median([game['score'] for game in won] or [0]):g}, "
        f"recycles {statistics.median([game['recycles'] for game in won] or [0]):g}\n"
        f"  the first useful move scored more in {sum(g['rival'] > g['score'] for g in both)} "
        f"of {len(both)} games that both won\n"
        f"  CPU a game: mean {statistics.mean(seconds):.2f} s, worst {max(seconds):.2f} s"
    )
    print_calibration([(game["said"], game["won"]) for game in every])


def random_game(game, seed, taps=150):
    rng = random.Random(seed)
    while game.taps < taps and not game.position.won:
        moves = offered_moves(game.position) + [DRAW] * game.position.can_draw
        if not moves:
            break
        game = game.tap([rng.choice(moves)])
    return game


def coached_game(game, work, times):
    """Asks before every tap, as a player would."""
    while game.taps < 300 and (best := timed(times, advise, sight_of(game.position), work).best):
        game = game.tap(best.tap.moves if best.tap else finishing_line(game.position))
    return game


def accuracies(options):
    """Four players on the same deals."""
    players = {
        "random": lambda number: random_game(start(options, number), number),
        "first useful move": lambda number: first_useful_game(start(options, number)),
        "greedy": lambda number: greedy_game(start(options, number)),
        "coach": lambda number: coached_game(start(options, number), options.work, []),
    }
    for name, play in players.items():
        games = [play(number) for number in numbers(options)]
        marks = [100 * share for share, _ in map(marks_of, games) if share is not None]
        print(
            f"{name}: accuracy {mean(marks)}, won {sum(game.position.won for game in games)} "
            f"of {len(games)}, at most {max(game.taps for game in games)} taps"
        )


def claims(options):
    """The mistakes that reviews name, checked on new fillings. Here --deals counts the claims.

    The coach plays on to the next new card, and the quick player from there. With --work the
    coach plays it all, by the real rules, which is thousands of times slower.
    """
    agreed, said, found = 0, [], []
    for number in count(options.first):
        player = (first_useful_game, greedy_game)[number % 2]
        game = player(careless_game(options.rules, number, number % 3 * 8))
        for mistake in analyse(game).mistakes[: options.deals - len(said)]:
            position = game.up_to(mistake.moves).position
            taps = mistake.better.tap or advise(sight_of(position)).runner_up, mistake.played
            ours, theirs = (_means(position, tap, options) for tap in taps)
            chance, points = ours[0] - theirs[0], ours[1] - theirs[1]
            sides = chance > 0 or not mistake.costs_chance, points > 0 or not mistake.points
            agreed += all(sides)
            said.append(mistake.points)
            found.append(points if mistake.points else 0)
        if len(said) == options.deals:
            break
    print(
        f"agreed with {agreed} of {len(said)} claims, from {number - options.first + 1} games; "
        f"points said {mean(said)}, found {mean(found)}"
    )


def _means(position, tap, options):
    """The share of wins after a tap, and the mean highest score. Each tap gets the same cards."""
    if options.work is None and position.unseen():
        trials = Trials(sight_of(position), speed.load())
        option = followed_up(trials, tap, trials.loops.work)
        won, best, _ = trials.outcomes(option, options.fillings, seed=12_345)
        return statistics.fmean(won), statistics.fmean(best)
    rng, won, best = random.Random(1), [], []
    for _ in range(options.fillings if position.unseen() else 1):
        end = after(with_unseen_cards_shuffled(position, rng), tap)
        scores = [position.score, end.score]
        for move in play_out(end, options.work).moves:
            scores.append((end := end.play(move)).score)
        won.append(end.won)
        best.append(max(scores))
    return statistics.fmean(won), statistics.fmean(best)


def grades(options):
    """Deals with a par, played by the casual player with new dice and by the best move in view."""
    for grade in GRADES:
        times = []
        asked = (
            timed(times, par_deal, options.rules, grade, seed) for seed in count(options.first)
        )
        deals = list(islice(filter(None, asked), options.deals))
        games = [Game.start(deal.deck, options.rules) for deal in deals]
        loops = speed.load().solver
        casual = [casual_wins(Problem(game.position), 100, 123_456_789, loops) for game in games]
        greedy = sum(greedy_game(game).position.won for game in games)
        print(
            f"{grade}: casual {statistics.mean(casual):.0f}%, greedy {greedy / len(games):.0%}, "
            f"median par {statistics.median(deal.par.score for deal in deals):g}; "
            f"{len(times)} calls, {spread(times)}"
        )


def times(options):
    """Answers and analyses, beside a baseline that tells this machine's speed."""
    answers, analyses, reviews, marks, baseline = [], [], [], [], []
    for number in numbers(options):
        game = start(options, number)
        timed(baseline, game.position.play_all, [DRAW] * (1000 if not game.rules.passes else 8))
        for played in (coached_game(game, options.work, answers), greedy_game(game)):
            timed(analyses, analyse, played, played.moves // 2)
            timed(reviews, look_back, played, "")
            timed(marks, marks_of, played)
    unit = statistics.median(baseline)
    print(f"baseline, presses of the stock: {unit:.3g} ms")
    measured = {"answer": answers, "analysis": analyses, "review": reviews, "accuracy": marks}
    for name, found in measured.items():
        print(f"{name}: {spread(found)}, which is {max(found) / unit:.0f} baselines")


PARTS = {part.__name__: part for part in (wins, accuracies, claims, grades, times)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--draw", type=int, choices=(1, 3), default=3)
    parser.add_argument("--passes", type=int)
    parser.add_argument("--scoring", default="standard")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--work", type=int, help="for one answer; default: the coach's own")
    parser.add_argument("--fillings", type=int, default=8000, help="for claims")
    parser.add_argument("--log", type=Path, help="for wins: a JSON line for each game")
    parser.add_argument("--so-far", action="store_true", help="for wins: only read the log")
    options = parser.parse_args()
    options.rules = Rules.of(options.draw, options.passes, options.scoring)
    speed.weights(speed.load(), network.path_of(options.rules))
    PARTS[options.part](options)


if __name__ == "__main__":
    main()
