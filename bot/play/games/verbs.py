"""What a tap on a board can ask for."""

from enum import StrEnum
from typing import NamedTuple

from engine.phrasebook import NO_PHRASES, Phrasebook


class Verb(StrEnum):
    """These values are in the buttons of old messages, so they never change."""

    DRAW = "draw"
    NEXT = "next"
    MOVE = "move"  # of a stock card too, with the draws that reach it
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
    LOOK = "look"
    COACH = "coach"
    HOME = "home"  # every card that can safely go


PLAYS = {Verb.DRAW, Verb.NEXT, Verb.LOOK, Verb.MOVE, Verb.TYPE, Verb.FINISH, Verb.HOME}
ASKS_SOLVER = {Verb.HINT, Verb.COACH, Verb.CHECK, Verb.REWIND}
SEATING = {Verb.JOIN, Verb.LEAVE}
ONLY_LOOKS = {Verb.MORE, Verb.LESS, Verb.SHOW}


class Tap(NamedTuple):
    game_id: int
    version: int  # of the board that was tapped
    verb: Verb
    detail: str = ""  # the move, the typed moves, or which hint
    phrasebook: Phrasebook = NO_PHRASES  # for typed moves
    receipt: str = ""  # saved with any move that it makes, so that its sender can find that out
