"""What a daily post shows, and what is remembered about one that is kept up to date."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.facts.ranking import Line

MOST_NAMED = 15
"""How many of one draw's players a post names. The others are counted."""

STILL_WINNABLE, UNDECIDED = 0, -1
"""What is stored in place of the move that lost a game, where the solver found none."""


class Finisher(NamedTuple):
    name: str
    game_id: int
    line: Line


class Turnout(NamedTuple):
    """Who has played one day's daily in one draw, on one server's leaderboard."""

    draw: int
    named: list[Finisher]  # the best of those who let posts name them, in order
    by_stars: dict[int, int]  # how many finished with each number of stars, named or not
    playing: int

    @property
    def finished(self) -> int:
        return sum(self.by_stars.values())


class Topic(StrEnum):
    """A kind of talking point. Beside each is what its `number` is."""

    COMMON_LOSS = "common_loss"  # the games that were lost at the same move
    OVER_PAR = "over_par"  # the points by which the winner beat par
    STILL_WINNABLE = "still_winnable"  # the games that could have been won when they ended
    PERSONAL_BEST = "personal_best"  # the points by which a player beat their best
    CLOSE_FINISH = "close_finish"  # the points between first and second place
    EARLY_LOSS = "early_loss"  # the moves that the game went on for after it was lost
    SHORTEST_WIN = "shortest_win"  # its moves
    CARDS_HOME = "cards_home"  # in all games together


class TalkingPoint(NamedTuple):
    topic: Topic
    draw: int
    number: int
    name: str = ""  # of the player whom it is about
    move: int = 0  # that lost the game


class LivePost(NamedTuple):
    """A daily post that is in its channel, or on its way there."""

    server_id: int
    day: date
    channel_id: int
    weekly: bool  # it has last week's winners
    topic: Topic | None
    pictured: frozenset[int]  # the games whose players its picture names
    shown: str  # a hash of its text
    message_id: int = 0
    changes: int = 1  # goes up with each change that may have outdated it
    id: int = 0
