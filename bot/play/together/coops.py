"""Opening a channel's co-op game, and keeping track of its message."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.facts.clock import Clock
from bot.facts.games import Kind
from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.games.boards import Answer, Board, Boards
from bot.play.games.games import Games
from bot.play.games.news import DealtForChannel, Notice
from bot.play.games.starts import Starts
from bot.play.locks import Locks
from bot.play.refusals import NoGame
from bot.play.together.turns import MAX_SEATS, TURN_SECONDS
from bot.store.database import Database, Sql
from bot.store.games import SavedGame
from bot.store.together import coops
from engine.rules import Difficulty, Rules


@dataclass(eq=False, repr=False)
class Coops:
    _db: Database
    _games: Games
    _players: Players
    _starts: Starts
    _boards: Boards
    _allowances: Allowances
    _clock: Clock
    _channel_lock: Locks = field(default_factory=Locks, init=False)
    _idle_told: dict[int, tuple[float, int]] = field(default_factory=dict, init=False)

    async def open(
        self, who: Caller, draw: int, difficulty: Difficulty | None, turns: bool
    ) -> Board:
        """Show the channel's co-op game, or deal one. The board's news says which."""
        server_id = who.server_id
        assert server_id is not None
        self._allowances.take(who.id, Cost.DEAL)
        async with self._players.lock(who.id), self._channel_lock(who.channel_id):
            if game_id := await self.open_in(who.channel_id):
                with suppress(NoGame):
                    return await self._boards.show(game_id, Notice.COOP_EXISTS)
            await self._players.enter(who)
            new = replace(await self._starts.dealt(None, Rules(draw), difficulty), kind=Kind.COOP)

            async def place(tx: Sql, saved: SavedGame) -> None:
                await coops.add(
                    tx, saved.id, server_id, who.channel_id, who.id, turns, new.started_at
                )

            saved = await self._games.begin(new, extra=place)
        dealt = DealtForChannel(await self._players.name_of(who), turns)
        return await self._boards.of(saved, Answer((dealt,)))

    async def open_in(self, channel_id: int) -> int | None:
        """Find the id of the channel's unfinished game."""
        return await coops.open_in(self._db.read, channel_id)

    async def shown_in(self, game_id: int, message_id: int | None) -> None:
        await coops.set_message(self._db, game_id, message_id)

    async def passed_on(self) -> list[int]:
        """The games in which an idle turn has passed on since this was last asked."""
        now = self._clock()
        recent = await coops.taking_turns(self._db.read, now - (MAX_SEATS + 1) * TURN_SECONDS)
        idle = {
            game_id: (since, min(int((now - since) // TURN_SECONDS), seats))
            for game_id, since, seats in recent
            if seats > 1 and now - since >= TURN_SECONDS
        }
        told, self._idle_told = self._idle_told, idle
        return [game_id for game_id, state in idle.items() if told.get(game_id) != state]
