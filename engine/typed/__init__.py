"""Moves as people type them.

`pasting` cuts the text into parts and takes the markup off, `grammar` says what a part asks for,
`meaning` finds that move in a position, and `lists` does so for several.
"""

from engine.typed.completion import Completion, completions
from engine.typed.grammar import Command
from engine.typed.lists import MAX_TYPED, read_command, read_moves

__all__ = ["MAX_TYPED", "Command", "Completion", "completions", "read_command", "read_moves"]
