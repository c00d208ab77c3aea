"""Starting the lesson, skipping it, and the easy game that follows it."""

from dataclasses import dataclass, replace

from bot.facts.games import Kind, Outcome
from bot.play.accounts.players import Caller, Players
from bot.play.games.boards import Board, Boards
from bot.play.games.games import Games
from bot.play.games.in_play import InPlay
from bot.play.games.news import Notice
from bot.play.games.starts import Starts
from bot.play.lesson.steps import START
from bot.store.games import SavedGame
from engine.rules import Rules


@dataclass(eq=False, repr=False)
class Lessons:
    _games: Games
    _players: Players
    _starts: Starts
    _in_play: InPlay
    _boards: Boards

    async def open(self, who: Caller) -> Board:
        """Put the player's unfinished lesson in play, or else a new one. Any other game waits."""
        async with self._players.lock(who.id):
            if saved := await self._open_game(who, Kind.LESSON):
                saved = await self._games.bring_back(saved)
            else:
                await self._starts.admit(who, Kind.LESSON)
                new = replace(self._starts.blank(who.id, START), kind=Kind.LESSON)
                saved = await self._games.begin(new)
            racing = await self._open_game(who, Kind.RACE)
        news = [Notice.RACE_CLOCK_RUNS] if racing and racing.ranked else []
        return await self._boards.put_in_play(saved, *news)

    async def skip(self, who: Caller) -> Board:
        """End the player's lesson, if one is open. Then show their own game, or deal one."""
        async with self._players.lock(who.id), self._games.hold_open(who.id) as found:
            for saved in found:
                if saved.kind is Kind.LESSON:
                    await self._games.save(saved, await self._games.ended(saved, Outcome.RESIGNED))
        return await self._in_play.show(who)

    async def easy_game(self, who: Caller) -> Board:
        """Put an easy game in play: the one that waits, or a new one.

        Raises NeedsConsent if that would end another free game.
        """
        waiting = await self._open_game(who, Kind.FREE)
        if waiting and self._games.summary(waiting).is_easy:
            return await self._in_play.resume(who, waiting.id)
        return await self._starts.new(who, Rules(draw=1), after_lesson=True)

    async def _open_game(self, who: Caller, kind: Kind) -> SavedGame | None:
        return next((one for one in await self._games.open_games(who.id) if one.kind is kind), None)
