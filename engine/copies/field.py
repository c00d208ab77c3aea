"""All the attempts at one deal, and for any of them the one that it follows most closely."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from math import log
from typing import NamedTuple

from engine.copies import evidence, style
from engine.copies.decisions import Decision, Line, decisions_of, line_of
from engine.copies.evidence import Crowd, Likeness, Preferences
from engine.copies.strong_play import with_coach
from engine.deals import read_deck
from engine.errors import KlondikeError
from engine.position import Position
from engine.rules import Rules

# The evidence that lists a result, and how much more it takes for each e-fold of possible sources.
_ENOUGH = 5.0
_MORE_FOR_MANY = 0.3
_MORE_FOR_LOSS = 3.0  # an unassisted game that was not won is seldom worth copying
_LIKE_THEM = 3.0  # less surprise clears a retraced win: one time in 20, they would play just that
_FOR_OWN_SLIPS = 1.0  # taken off the surprise, as a slip can look like a swap
_CROWD = 200  # the attempts that tell what is usual
_ALIKE = 20  # of those, the ones that tell what is usual for a player of this kind
_CANDIDATES = 4
_MOST_LOOKUPS = 2000
_MOST_OF_IT = 0.8  # strong players open alike, so an unassisted game must be followed this far
_RUN = 3
_MOST_RUNS = 100
_TO_COLUMN = re.compile(r"(\w+) [1-7]")


class Attempt(NamedTuple):
    id: int
    player: int | None  # None once erased
    log: str  # with the taps that were undone
    assisted: bool
    began: float
    last_tap: float


class Earlier(NamedTuple):
    """A player's own game, on another deal."""

    deck: str
    draw: int
    log: str


class Match(NamedTuple):
    source: int  # an attempt's id
    likeness: Likeness
    needed: float  # the evidence that it takes for such a source, among this many attempts
    retraces: bool  # it is the source's win all the way, but for swaps

    @property
    def looks_copied(self) -> bool:
        return self.likeness.evidence >= self.needed


def could_follow(attempt: Attempt, source: Attempt) -> bool:
    """Whether `source` is someone else's, was there to be seen, and was ahead or had help."""
    if source.player == attempt.player or source.began > attempt.last_tap:
        return False
    return source.assisted or source.began < attempt.began or source.last_tap < attempt.last_tap


class Field:
    """Only a sample and the likeliest sources are replayed. A log that doesn't replay is empty."""

    def __init__(self, start: Position, attempts: Sequence[Attempt]) -> None:
        self._start = start
        self._attempts = {attempt.id: attempt for attempt in attempts}
        self._lines: dict[str, Line] = {}
        self._decided: dict[int, list[Decision]] = {}
        self._with_run: dict[str, list[int]] = {}
        for attempt in attempts:
            for run in _runs(attempt.log):
                self._with_run.setdefault(run, []).append(attempt.id)
        # Hints give everyone the same line, which must not come to look usual.
        alone = [attempt for attempt in attempts if not attempt.assisted]
        size = min(len(alone), _CROWD)
        self._sample: dict[int, Preferences] = {
            attempt.id: evidence.preferences(self._decisions(attempt))
            for attempt in (alone[n * len(alone) // size] for n in range(size))
        }
        self._crowd = Crowd(list(self._sample.values()))

    def closest(
        self, attempt_id: int, counts: Callable[[Attempt, Attempt], bool] = could_follow
    ) -> Match | None:
        """Among the sources that `counts`. None if no such attempt has three moves like it."""
        attempt = self._attempts[attempt_id]
        sources = self._candidates(attempt, counts)
        if not sources:
            return None
        decisions = self._decisions(attempt)
        habits = evidence.habits(decisions)
        own = evidence.preferences(decisions)
        others = (other for n, other in self._sample.items() if n != attempt.id)
        alike = evidence.most_alike(own, others)[:_ALIKE]
        alike_crowd = Crowd(alike)
        twins = {n for n, other in self._sample.items() if other == own}
        matches = []
        for source in sources:
            # Those most like a copy of hints may be more copies, so there the whole crowd tells.
            if source.assisted:
                crowd, without = self._crowd, [own] if attempt.id in self._sample else []
            else:
                theirs = self._sample.get(source.id)
                crowd, without = alike_crowd, [other for other in alike if other is theirs]
            alone = evidence.chances(decisions, habits, crowd, without)
            common = not twins <= {attempt.id, source.id}
            matches.append(self._match(attempt, source, decisions, alone, common))
        return max(matches, key=_closeness)

    def beside(self, attempt_id: int, match: Match, earlier: Sequence[Earlier]) -> Match:
        """The match, weighed again with its player's earlier games.

        Only they can tell whether a predictable win is this player's habit or someone else's.
        """
        if not match.retraces:
            return match
        others = [decision for game in earlier for decision in _decisions_in(game)]
        surprise = style.surprise(self._decisions(self._attempts[attempt_id]), others)
        if surprise is None:
            return match
        weighed = surprise - _FOR_OWN_SLIPS
        if surprise >= _LIKE_THEM:
            weighed = max(weighed, match.likeness.evidence)
        return match._replace(likeness=match.likeness._replace(evidence=weighed))

    def _match(
        self,
        attempt: Attempt,
        source: Attempt,
        decisions: list[Decision],
        alone: list[float],
        common: bool,
    ) -> Match:
        """`common`: a third player made the very same game, so it may be a habit's."""
        line = self._line(source)
        following = evidence.follows(decisions, line)
        at_least = 0 if source.assisted else _MOST_OF_IT * min(len(line.steps), len(decisions))
        likeness = evidence.likeness(decisions, following, alone, at_least)
        needed = _ENOUGH + _MORE_FOR_MANY * log(len(self._attempts) - 1)
        if not (line.won or source.assisted):
            needed += _MORE_FOR_LOSS
        retraces = line.won and evidence.never_strays(decisions, following)
        retraces = retraces and (own := self._line(attempt)).won and own.detours == line.detours
        if retraces and not common:
            likeness = likeness._replace(evidence=max(likeness.evidence, evidence.retracing(alone)))
        # An assisted source may have followed the coach itself, so there its moves do count.
        elif likeness.evidence >= needed and not (retraces or source.assisted):
            likeness = evidence.likeness(
                decisions, following, with_coach(decisions, alone), at_least
            )
        return Match(source.id, likeness, needed, retraces)

    def _candidates(
        self, attempt: Attempt, counts: Callable[[Attempt, Attempt], bool]
    ) -> list[Attempt]:
        """Those that share the most of its rarest runs of moves."""
        weights: Counter[int] = Counter()
        lookups = 0
        for sharing in sorted((self._with_run[run] for run in _runs(attempt.log)), key=len):
            if lookups > _MOST_LOOKUPS:
                break
            lookups += len(sharing)
            weight = 1 + int(log(len(self._attempts) / len(sharing)))
            for other in sharing:
                weights[other] += weight
        found: dict[str, Attempt] = {}
        for other, _ in weights.most_common():
            source = self._attempts[other]
            if other != attempt.id and counts(attempt, source):
                found.setdefault(source.log, source)
                if len(found) == _CANDIDATES:
                    break
        return list(found.values())

    def _decisions(self, attempt: Attempt) -> list[Decision]:
        if attempt.id not in self._decided:
            try:
                self._decided[attempt.id] = decisions_of(self._start, attempt.log)
            except KlondikeError:
                self._decided[attempt.id] = []
        return self._decided[attempt.id]

    def _line(self, attempt: Attempt) -> Line:
        if attempt.log not in self._lines:
            try:
                self._lines[attempt.log] = line_of(self._start, attempt.log)
            except KlondikeError:
                self._lines[attempt.log] = Line([], set(), {}, won=False)
        return self._lines[attempt.log]


def _decisions_in(game: Earlier) -> list[Decision]:
    try:
        return decisions_of(Position.deal(read_deck(game.deck), Rules(game.draw)), game.log)
    except KlondikeError:
        return []


def _closeness(match: Match) -> tuple[bool, bool, float, int]:
    return match.looks_copied, match.retraces, match.likeness.evidence, match.likeness.same


def _runs(log: str) -> list[str]:
    """The cards of each few moves to columns in a row, which takes no replaying."""
    cards = _TO_COLUMN.findall(log)[:_MOST_RUNS]
    runs = ("".join(cards[at : at + _RUN]) for at in range(len(cards) - _RUN + 1))
    return list(dict.fromkeys(runs))
