"""Whose turn it is on a shared board."""

from typing import NamedTuple

from bot.facts.together import Coop

TURN_SECONDS = 60
MAX_SEATS = 25
MOST_MISSED = 3  # turns in a row, after which a player loses their seat


class Turn(NamedTuple):
    player_id: int
    until: float


class Team(NamedTuple):
    coop: Coop
    turn: Turn | None


def turn_at(coop: Coop, now: float) -> Turn | None:
    """Work out whose turn it is. None means any seated player's, as after an idle round."""
    idle = max(int((now - coop.turn_since) // TURN_SECONDS), 0)
    seats = coop.seats
    if len(seats) < 2 or idle >= len(seats):
        return None
    first = seats.index(coop.turn_of) if coop.turn_of in seats else 0
    return Turn(seats[(first + idle) % len(seats)], coop.turn_since + (idle + 1) * TURN_SECONDS)


def next_after(seats: list[int], player_id: int) -> int:
    return seats[(seats.index(player_id) + 1) % len(seats)]


def skipped(coop: Coop, mover_id: int, now: float) -> list[int]:
    """List who missed their turn before this move. Empty if all the turns have run out."""
    if turn_at(coop, now) is None:
        return []
    first = coop.seats.index(coop.turn_of) if coop.turn_of in coop.seats else 0
    in_order = coop.seats[first:] + coop.seats[:first]
    return in_order[: in_order.index(mover_id)]
