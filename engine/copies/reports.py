"""The two questions that are asked of a deal's attempts, each short enough for a worker's job."""

import time
from collections.abc import Collection, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from engine.copies.field import Attempt, Earlier, Field, Match
from engine.position import Position

_PEERS = 25
_FEWEST_PEERS = 3


class Comparison(NamedTuple):
    nearest: Match | None  # among the earlier attempts that may be shown
    usual: float | None  # the share of choices that others have in common with their nearest
    copied: Match | None  # among all attempts, if it looks copied


def find_copies(
    start: Position,
    attempts: Sequence[Attempt],
    due: Mapping[int, Sequence[Earlier]],
    seconds: float,
) -> dict[int, Match | None]:
    """What each looks copied from, for as many as take that much CPU, and at least one.

    `due` holds the ids to check, each with its player's earlier games.
    """
    field = Field(start, attempts)
    found, until = {}, time.thread_time() + seconds
    for attempt_id, earlier in due.items():
        found[attempt_id] = _copied(field, attempt_id, earlier)
        if time.thread_time() > until:
            break
    return found


def compare(
    start: Position,
    attempts: Sequence[Attempt],
    attempt: Attempt,
    earlier: Sequence[Earlier],
    shown: Collection[int],
) -> Comparison:
    field = Field(start, attempts)

    def is_earlier(one: Attempt, source: Attempt) -> bool:
        return source.id in shown and source.player != one.player and source.began < one.began

    # Later players have more attempts to be like, so the peers are those of about the same time.
    others = [one for one in attempts if one.id in shown and one != attempt and not one.assisted]
    peers = sorted(others, key=lambda one: abs(one.began - attempt.began))[:_PEERS]
    matches = filter(None, (field.closest(peer.id, is_earlier) for peer in peers))
    shares = [m.likeness.same / m.likeness.choices for m in matches if m.likeness.choices]
    return Comparison(
        field.closest(attempt.id, is_earlier),
        median(shares) if len(shares) >= _FEWEST_PEERS else None,
        None if attempt.assisted else _copied(field, attempt.id, earlier),
    )


def _copied(field: Field, attempt_id: int, earlier: Sequence[Earlier]) -> Match | None:
    match = field.closest(attempt_id)
    match = match and field.beside(attempt_id, match, earlier)
    return match if match and match.looks_copied else None
