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
from engine.coach import speed
from engine.coach.advice import advise
from engine.coach.analysis import accuracy, analyse
from engine.coach.playing import par_deal, play_out, turns
from engine.coach.sight import sight_of
from engine.finish import finishing_line
from engine.moves import DRAW
from engine.solver.dealing import GRADES, casual_wins
from engine.solver.state import Problem
from tests.engine.solver.samples import greedy_game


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


def wins(options):
    """Random deals played out, and the chances that the coach gave on the way."""
    setting, games = f"{options.rules}, work {options.work or speed.load().work}", {}
    if options.log and options.log.exists():
        logged = map(json.loads, options.log.read_text().splitlines())
        games = {game["deal"]: game for game in logged if game["setting"] == setting}
    for number in [] if options.so_far else sorted(set(numbers(options)) - set(games)):
        began, end, chances = time.process_time(), start(options, number).position, []
        for best, after in turns(end, options.work):
            chances.append(round(best.chance, 3))
            end = after
        games[number] = {"deal": number, "setting": setting, "won": end.won, "score": end.score}
        games[number] |= {"seconds": time.process_time() - began, "chances": chances}
        if options.log:
            with options.log.open("a") as log:
                print(json.dumps(games[number]), file=log)
    played = [games[number] for number in numbers(options) if number in games]
    scores = [game["score"] for game in played if game["won"]]
    seconds = [game["seconds"] for game in played]
    print(
        f"{setting}: won {share(len(scores), len(played))} of {len(played):,}\n"
        f"  mean score {mean([game['score'] for game in played])}, "
        f"median of a win {statistics.median(scores or [0]):g}\n"
        f"  CPU a game: mean {statistics.mean(seconds):.2f} s, worst {max(seconds):.2f} s"
    )
    print_calibration([(said, game["won"]) for game in played for said in game["chances"]])


def random_game(game, seed):
    rng = random.Random(seed)
    while game.taps < 150 and not game.position.won:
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
    """Three players on the same deals."""
    players = {
        "random": lambda number: random_game(start(options, number), number),
        "greedy": lambda number: greedy_game(start(options, number)),
        "coach": lambda number: coached_game(start(options, number), options.work, []),
    }
    for name, play in players.items():
        games = [play(number) for number in numbers(options)]
        marks = [100 * mark for mark in map(accuracy, games) if mark is not None]
        print(
            f"{name}: accuracy {mean(marks)}, won {sum(game.position.won for game in games)} "
            f"of {len(games)}, at most {max(game.taps for game in games)} taps"
        )


def chances(options):
    """One point of each greedy game's graph, against the coach taking over there."""
    pairs = []
    for number in numbers(options):
        game = greedy_game(start(options, number))
        point = random.Random(number).choice(analyse(game, work=options.work).chances)
        pairs.append((point.chance, play_out(game.up_to(point.moves).position, options.work).won))
    print_calibration(pairs)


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
            timed(marks, accuracy, played)
    unit = statistics.median(baseline)
    print(f"baseline, presses of the stock: {unit:.3g} ms")
    measured = {"answer": answers, "analysis": analyses, "review": reviews, "accuracy": marks}
    for name, found in measured.items():
        print(f"{name}: {spread(found)}, which is {max(found) / unit:.0f} baselines")


def main():
    parts = {part.__name__: part for part in (wins, accuracies, chances, grades, times)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--draw", type=int, choices=(1, 3), default=3)
    parser.add_argument("--passes", type=int)
    parser.add_argument("--scoring", default="standard")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--work", type=int, help="for one answer; default: the coach's own")
    parser.add_argument("--log", type=Path, help="for wins: a JSON line for each game")
    parser.add_argument("--so-far", action="store_true", help="for wins: only read the log")
    options = parser.parse_args()
    options.rules = Rules.of(options.draw, options.passes, options.scoring)
    speed.weights(speed.load(), options.draw, options.rules.passes is not None)
    parts[options.part](options)


if __name__ == "__main__":
    main()
