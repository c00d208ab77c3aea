"""Six puzzles for a test's dealer: easy, medium and hard, twice, each with an idea of its own."""

import json

from bot.words.puzzles import choice_label
from engine.puzzles.puzzle import Idea, Puzzle
from tests.world import DATA

_LINES = (DATA / "two-days-of-puzzles.jsonl").read_text().splitlines()
PUZZLES = [
    Puzzle.from_text(json.dumps(json.loads(line) | {"idea": idea}))
    for line, idea in zip(_LINES, Idea, strict=False)
]


def right(puzzle):
    return choice_label(puzzle.choices[puzzle.answer])


def wrong(puzzle):
    return choice_label(puzzle.choices[puzzle.answer - 1])


def short(label):
    """A choice as an answer names it."""
    return label.removeprefix("Stock: ")


async def make_puzzles(services, mistakes=()):
    """Store today's puzzles and a few for the pool. Any game that is searched has `mistakes`."""
    services.dealer.puzzles, services.dealer.mistakes = PUZZLES, mistakes
    await services.puzzle_supply.prepare()
