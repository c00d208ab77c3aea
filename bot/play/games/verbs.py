"""What a tap on a board can ask for."""

from enum import StrEnum
from typing import NamedTuple


class Verb(StrEnum):
    """These values are in the buttons of old messages, so they never change."""

    DRAW = "draw"
    NEXT = "next"
    MOVE = "move"
    TYPE = "type"
    FINISH = "finish"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    RESIGN = "resign"
    HINT = "hint"
    CHECK = "check"
    REWIND = "rewind"
    MORE = "more"
    LESS = "less"
    SHOW = "show"
    JOIN = "join"
    LEAVE = "leave"


PLAYS = {Verb.DRAW, Verb.NEXT, Verb.MOVE, Verb.TYPE, Verb.FINISH}
ASKS_SOLVER = {Verb.HINT, Verb.CHECK, Verb.REWIND}
ONLY_LOOKS = {Verb.MORE, Verb.LESS, Verb.SHOW}


class Tap(NamedTuple):
    game_id: int
    version: int  # of the board that was tapped
    verb: Verb
    detail: str = ""  # the move, the typed moves, or which hint
