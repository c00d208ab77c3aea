"""Positions with one clearly best tap. docs/puzzles.md says how they are made."""

from engine.puzzles.finding import find_puzzle, puzzles_in
from engine.puzzles.puzzle import Idea, Level, Puzzle

__all__ = ["Idea", "Level", "Puzzle", "find_puzzle", "puzzles_in"]
