"""pyksolve (ShootMe's Klondike-Solver, in C++) on one deck, in a process that can be stopped."""

import subprocess

from engine.cards import code

# Its default table of 5,000,000 states is slow to set up, and more than one second can fill.
SCRIPT = """
import sys, time
from pyksolve.solver import Solitaire
game = Solitaire()
game.load_pysol(sys.argv[1])
game.reset_game(int(sys.argv[2]))
assert game.get_pysol().split() == sys.argv[1].split(), "pyksolve did not take the deck"
start = time.process_time()
result = game.solve_fast(0, 0, 1_000_000)
print(result.name, time.process_time() - start)
"""
VERDICTS = {"SolvedMinimal": "win", "SolvedMayNotBeMinimal": "win", "Impossible": "loss"}


def in_pysol_form(deck):
    rows = ["Talon: " + " ".join(map(code, deck[28:]))]
    for n in range(7):
        *down, up = map(code, deck[n * (n + 1) // 2 :][: n + 1])
        rows.append(" ".join([*(f"<{card}>" for card in down), up]))
    return "\r\n".join(rows)  # with plain line ends it keeps its own deck, and says nothing


def timed_verdict(python, deck, draw):
    command = [python, "-c", SCRIPT, in_pysol_form(deck), str(draw)]
    try:
        run = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=2, check=True)
    except subprocess.TimeoutExpired:
        return "unknown", 2.0
    name, taken = run.stdout.split()
    return VERDICTS.get(name, "unknown") if float(taken) <= 1 else "unknown", float(taken)
