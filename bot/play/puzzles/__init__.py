"""Puzzles: three a day for everyone, and as many more as a player likes."""
