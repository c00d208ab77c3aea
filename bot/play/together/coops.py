"""Opening a channel's co-op game, and keeping track of its message."""

from contextlib import suppress
from dataclasses import replace

from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.dailies.days import Clock
from bot.play.games.boards import Answer, Board, Boards
from bot.play.games.games import Games
from bot.play.games.news import DealtForChannel, Notice
from bot.play.games.starts import Starts
from bot.play.locks import Locks
from bot.play.refusals import NoGame
from bot.play.together.turns import MAX_SEATS, TURN_SECONDS
from bot.store.database import Database, Sql
from bot.store.games import Kind, SavedGame
from bot.store.together import coops
from engine.rules import Difficulty, Rules


class Coops:
    def __init__(
        self,
        db: Database,
        games: Games,
        players: Players,
        starts: Starts,
        boards: Boards,
        allowances: Allowances,
        clock: Clock,
    ) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._starts = starts
        self._boards = boards
        self._allowances = allowances
        self._clock = clock
        self._channel_lock = Locks()
        self._idle_told: dict[int, tuple[float, int]] = {}

    async def open(
        self, who: Caller, draw: int, difficulty: Difficulty | None, turns: bool
    ) -> Board:
        """The channel's game. Its news tells whether there was one already."""
        server_id = who.server_id
        assert server_id is not None
        self._allowances.take(who.id, Cost.DEAL)
        async with self._players.lock(who.id), self._channel_lock(who.channel_id):
            if game_id := await coops.open_in(self._db.read, who.channel_id):
                with suppress(NoGame):
                    return await self._boards.show(game_id, Notice.COOP_EXISTS)
            await self._players.enter(who)
            new = replace(await self._starts.dealt(None, Rules(draw), difficulty), kind=Kind.COOP)

            async def place(tx: Sql, saved: SavedGame) -> None:
                await coops.add(
                    tx, saved.id, server_id, who.channel_id, who.id, turns, new.started_at
                )

            saved = await self._games.begin(new, extra=place)
        return await self._boards.of(saved, Answer((DealtForChannel(who.nick, turns),)))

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
