"""Asking and answering puzzles. An answer leaves here only once the player's choice is stored."""

import logging
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.facts.clock import GRACE_SECONDS, ONE_DAY, Clock, closes_at, day_of
from bot.facts.errors import Damaged
from bot.facts.progress import STREAK_DAYS, Badge
from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.games.boards import Board
from bot.play.games.starts import Starts
from bot.play.puzzles.mistakes import Mistakes
from bot.play.puzzles.refusals import PuzzleRefusal
from bot.play.puzzles.supply import PuzzleSupply
from bot.play.refusals import Refusal
from bot.store import progress, puzzles
from bot.store.database import Database
from bot.store.puzzles import SavedPuzzle
from bot.store.ranking import results
from engine.choices import Offer
from engine.coach.reasons import Reason
from engine.coach.slips import Slip
from engine.puzzles.puzzle import Idea, Level
from engine.view import View, view_of

log = logging.getLogger(__name__)


class Question(NamedTuple):
    """All that a screen is told about a puzzle before it is answered."""

    id: int
    day: date | None  # of a daily puzzle
    own: bool  # it comes from one of the player's games
    level: Level
    view: View
    choices: tuple[Offer, ...]


class Finished(NamedTuple):
    """A day's set of puzzles that a player has answered."""

    id: int
    day: date
    correct: dict[int, bool]  # by puzzle, easiest first
    in_time: bool
    streak: int  # 0 beside a set that is old or late
    badges: tuple[Badge, ...]  # that this day of the streak earned


class Answered(NamedTuple):
    question: Question
    chosen: int
    answer: int
    chances: tuple[float, ...]
    reason: Reason
    slip: Slip | None  # of a wrong choice
    idea: Idea
    votes: tuple[int, ...]  # for each choice: in the player's server, or with none, everywhere
    finished: Finished | None  # its set, if this is the last of the three and all are answered


@dataclass(eq=False, repr=False)
class Puzzles:
    _db: Database
    _players: Players
    _starts: Starts
    _supply: PuzzleSupply
    _mistakes: Mistakes
    _allowances: Allowances
    _clock: Clock

    async def todays(self, who: Caller) -> Question | Finished:
        """Give the player's next daily puzzle, or today's set if they have finished it."""
        today = day_of(self._clock())
        if question := await self._next_daily(who, today):
            return question
        return await self._shown_here(who, today)

    async def next(self, who: Caller, after_own: bool) -> Question:
        """Give the next daily puzzle, or another once those are done.

        The player's own mistakes take turns with the pool.
        """
        if question := await self._next_daily(who, day_of(self._clock())):
            return question
        while True:
            puzzle_id = await self._next_extra(who, after_own)
            try:
                return _question(await self._load(who, puzzle_id))
            except Damaged as error:  # it would come first every time, and hold up the rest
                log.error("An extra puzzle is being deleted, because %s", error)
                await puzzles.delete(self._db, puzzle_id)

    async def answer(self, who: Caller, puzzle_id: int, choice: int) -> Answered:
        """Store a choice and explain it. If the player has chosen before, that choice stands."""
        async with self._players.lock(who.id):
            saved = await self._load(who, puzzle_id)
            if choice >= len(saved.puzzle.choices):
                raise Refusal(PuzzleRefusal.GONE)
            await self._players.enter(who)
            chosen = await puzzles.choice_of(self._db.read, who.id, puzzle_id)
            if chosen is None:
                await self._record(who.id, saved, chosen := choice)
        return await self._explained(who, saved, chosen)

    async def look_back(self, who: Caller, puzzle_id: int) -> Answered:
        """Explain again a puzzle that the player has answered."""
        return await self._explained(who, *await self._answered(who, puzzle_id))

    async def play_on(self, who: Caller, puzzle_id: int) -> Board:
        """Start a game at a puzzle that the player has answered. Raises NeedsConsent."""
        saved, _ = await self._answered(who, puzzle_id)
        return await self._starts.from_puzzle(who, saved.puzzle.game())

    async def share(self, who: Caller, set_id: int) -> Finished:
        """Give one of the player's own finished sets, to be shared."""
        day = await puzzles.day_of_set(self._db.read, who.id, set_id)
        if day is None:
            raise Refusal(PuzzleRefusal.GONE)
        return await self._shown_here(who, day)

    async def _next_daily(self, who: Caller, today: date) -> Question | None:
        """Find the next daily puzzle. A set begun yesterday comes first until that day closes."""
        for day in sorted({day_of(self._clock() - GRACE_SECONDS), today}):
            correct = await puzzles.of_day(self._db.read, who.id, day)
            left = [puzzle_id for puzzle_id in correct if correct[puzzle_id] is None]
            if left and len(correct) == len(Level) and (day == today or len(left) < len(Level)):
                return _question(await self._load(who, left[0]))
        if len(correct) < len(Level):
            raise Refusal(PuzzleRefusal.NOT_READY)
        return None

    async def _next_extra(self, who: Caller, after_own: bool) -> int:
        own = await puzzles.next_mistake(self._db.reports, who.id)
        pooled = await puzzles.next_in_pool(self._db.reports, who.id)
        self._supply.check_pool()
        if own is None:
            self._mistakes.ask_for(who.id)
        puzzle_id = (pooled or own) if after_own else (own or pooled)
        if puzzle_id is None:
            raise Refusal(PuzzleRefusal.NO_MORE_YET)
        return puzzle_id

    async def _load(self, who: Caller, puzzle_id: int) -> SavedPuzzle:
        """Load a puzzle, unless its day is still to come or it is someone else's mistake."""
        saved, today = await puzzles.load(self._db.read, puzzle_id), day_of(self._clock())
        if saved is None or saved.player_id not in (None, who.id) or (saved.day or today) > today:
            raise Refusal(PuzzleRefusal.GONE)
        return saved

    async def _answered(self, who: Caller, puzzle_id: int) -> tuple[SavedPuzzle, int]:
        saved = await self._load(who, puzzle_id)
        chosen = await puzzles.choice_of(self._db.read, who.id, puzzle_id)
        if chosen is None:
            raise Refusal(PuzzleRefusal.NOT_ANSWERED)
        return saved, chosen

    async def _record(self, player_id: int, saved: SavedPuzzle, choice: int) -> None:
        in_pool = saved.day is None and saved.player_id is None
        if in_pool and not await puzzles.is_answered(self._db.read, saved.id):
            self._allowances.take(player_id, Cost.PUZZLE)  # a worker must now make another
        async with self._db.transaction(brief=True) as tx:
            await puzzles.add_answer(tx, player_id, saved, choice)
            if saved.day is not None:
                correct = await puzzles.of_day(tx, player_id, saved.day)
                if len(correct) == len(Level) and None not in correct.values():
                    in_time = self._clock() < closes_at(saved.day)
                    await puzzles.finish_set(tx, player_id, saved.day, in_time)

    async def _explained(self, who: Caller, saved: SavedPuzzle, chosen: int) -> Answered:
        puzzle, votes = saved.puzzle, await puzzles.votes(self._db.reports, saved.id, who.server_id)
        last_of = saved.day if puzzle.level is Level.HARD else None
        return Answered(
            question=_question(saved),
            chosen=chosen,
            answer=puzzle.answer,
            chances=puzzle.chances,
            reason=puzzle.reason(),
            slip=puzzle.slip(chosen),
            idea=puzzle.idea,
            votes=tuple(votes.get(choice, 0) for choice in range(len(puzzle.choices))),
            finished=await self._finished(who.id, last_of) if last_of else None,
        )

    async def _shown_here(self, who: Caller, day: date) -> Finished:
        """Give a finished set, and put its player's streak on this server's board."""
        async with self._players.lock(who.id):
            finished = await self._finished(who.id, day)
            if finished is None:  # erased a moment ago
                raise Refusal(PuzzleRefusal.GONE)
            await self._players.enter(who)
        return finished

    async def _finished(self, player_id: int, day: date) -> Finished | None:
        sql, today = self._db.read, day_of(self._clock())
        found = await puzzles.finished_on(sql, player_id, day)
        if found is None:
            return None
        streak = 0
        if found.in_time and day >= today - ONE_DAY:
            streak, _ = await results.streak(sql, player_id, today)
        correct = await puzzles.of_day(sql, player_id, day)
        marks = {puzzle_id: bool(right) for puzzle_id, right in correct.items()}
        unnamed = await progress.without_a_game(sql, player_id)
        badges = tuple(badge for badge in unnamed if STREAK_DAYS.get(badge) == streak)
        return Finished(found.id, day, marks, found.in_time, streak, badges)


def _question(saved: SavedPuzzle) -> Question:
    puzzle, own = saved.puzzle, saved.player_id is not None
    return Question(
        saved.id, saved.day, own, puzzle.level, view_of(puzzle.position), puzzle.choices
    )
