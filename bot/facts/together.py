"""A race and its racers, and a co-op game and its players."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.facts.games import Outcome
from engine.rules import Difficulty


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    ENDED = "ended"
    CLOSED = "closed"  # a lobby that never started


class Remark(StrEnum):
    """What became of a lobby, or why a race's win is on no leaderboard."""

    NONE = ""
    HOST_LEFT = "host left"
    EVERYONE_LEFT = "everyone left"
    NOT_STARTED = "not started"
    NO_RIVAL = "no rival"
    SAME_RIVALS = "same rivals"


@dataclass(frozen=True, slots=True)
class Race:
    """A race's settings and state. Its cards are loaded separately, by `races.deal`."""

    server_id: int
    channel_id: int
    host_id: int | None
    draw: int
    difficulty: Difficulty
    minutes: int
    stage: Stage
    deadline: float
    message_id: int | None = None
    notice: Remark = Remark.NONE
    reposted: bool = False
    announced: bool = False
    chat_only: bool = False  # no move is taken from the table in the browser
    id: int = 0

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.ENDED, Stage.CLOSED)


class Racer(NamedTuple):
    player_id: int
    name: str
    replaces: int
    game_id: int | None  # None until they open their board
    outcome: str | None
    ended_at: float | None
    assisted: bool
    home: int  # this and the score are the best reached without help
    score: int
    moves: int
    seconds: float
    username: str = ""
    has_left: bool = False  # after the start, without opening their board
    by_count: bool = True  # False in an older game, whose figures are those at its end

    @property
    def has_won(self) -> bool:
        """Whether they rank as one who won, by their time."""
        return self.outcome == Outcome.WON and not (self.assisted and self.by_count)

    @property
    def has_scored(self) -> bool:
        """Whether they have done anything that can earn a place."""
        return bool(self.home or self.score)


class Share(NamedTuple):
    """What one player did in the taps that stand."""

    player_id: int
    moves: int
    home: int
    turned: int


@dataclass(frozen=True, slots=True)
class Coop:
    game_id: int
    server_id: int
    channel_id: int
    message_id: int | None
    starter_id: int | None  # once they are erased: the first seat, or else the first to move
    turns: bool
    turn_of: int | None
    turn_since: float
    seats: list[int]  # in the order of their turns
    last_mover: int | None
    shares: list[Share]  # the largest first; filled once the game is over
    names: dict[int, str]
