"""Positions with one clearly best tap. docs/puzzles.md says how they are made."""
