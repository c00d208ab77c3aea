"""Co-op: one board for a channel, with turns if wanted, that no one person can wreck."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.dailies.days import Clock
from bot.play.games.games import Also, Games
from bot.play.games.starts import Starts
from bot.play.games.verbs import PLAYS, Verb
from bot.play.memory import Locks, Recent
from bot.play.refusals import NoGame, Refusal
from bot.store.database import Database, Sql
from bot.store.games import SavedGame
from bot.store.together import coops
from bot.store.together.coops import Coop, Share
from engine.game import Game
from engine.rules import Difficulty, Rules

TURN_SECONDS = 60
MAX_SEATS = 25
MOST_MISSED = 3  # turns in a row, after which a player loses their seat
ABANDONED_SECONDS = 24 * 3600
_STARTERS_OWN = {Verb.RESTART, Verb.REWIND, Verb.RESIGN}


class Turn(NamedTuple):
    player_id: int
    until: float


def turn_at(coop: Coop, now: float) -> Turn | None:
    """Whose turn it is. None when any seated player may move, as after a whole idle round."""
    idle = max(int((now - coop.turn_since) // TURN_SECONDS), 0)
    seats = coop.seats
    if len(seats) < 2 or idle >= len(seats):
        return None
    first = seats.index(coop.turn_of) if coop.turn_of in seats else 0
    return Turn(seats[(first + idle) % len(seats)], coop.turn_since + (idle + 1) * TURN_SECONDS)


class Coops:
    def __init__(
        self,
        db: Database,
        games: Games,
        players: Players,
        starts: Starts,
        allowances: Allowances,
        clock: Clock,
    ) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._starts = starts
        self._allowances = allowances
        self._clock = clock
        self._channel_lock = Locks()
        self._idle_shown: dict[int, tuple[float, int]] = {}
        # By game and player. A restart forgives them.
        self._missed: Recent[tuple[int, int], int] = Recent(4000)

    async def open(
        self, who: Caller, draw: int, difficulty: Difficulty | None, turns: bool
    ) -> tuple[SavedGame, bool]:
        """The channel's game, and whether it was dealt just now."""
        server_id = who.server_id
        assert server_id is not None
        self._allowances.take(who.id, Cost.DEAL)
        async with self._channel_lock(who.channel_id):
            if game_id := await coops.open_in(self._db.read, who.channel_id):
                with suppress(NoGame):
                    return await self._games.get(game_id), False
            await self._players.enter(who)
            new = await self._starts.dealt(None, Rules(draw), difficulty)

            async def place(tx: Sql, saved: SavedGame) -> None:
                await coops.add(
                    tx, saved.id, server_id, who.channel_id, who.id, turns, new.started_at
                )

            return await self._games.begin(new, also=place), True

    async def of(self, saved: SavedGame) -> Coop:
        coop = await coops.load(self._db.read, saved.id, saved.game.taps, bool(saved.outcome))
        if coop is None:
            raise NoGame("That game no longer exists.")
        return coop

    async def shown_in(self, game_id: int, message_id: int | None) -> None:
        await coops.set_message(self._db, game_id, message_id)

    def permit(self, who: Caller, saved: SavedGame, coop: Coop, verb: Verb) -> None:
        """Raise a Refusal unless this player may do that now."""
        now = self._clock()
        in_charge = who.moderator or who.id == coop.starter_id
        if verb in _STARTERS_OWN and not in_charge:
            if verb is not Verb.RESIGN or now - saved.tapped_at < ABANDONED_SECONDS:
                later = " After a day without a move, anyone can." * (verb is Verb.RESIGN)
                raise Refusal(f"Only the starter or a moderator can {verb} a co-op game.{later}")
        elif verb is Verb.UNDO:
            if not in_charge and saved.game.taps and coop.last_mover != who.id:
                raise Refusal("Only the starter or a moderator can undo someone else's move.")
        elif coop.turns and (verb in PLAYS or (verb is Verb.REDO and not in_charge)):
            if who.id not in coop.seats:
                raise Refusal("Players take turns in this game. Tap Join to get one.")
            turn = turn_at(coop, now)
            if turn is not None and turn.player_id != who.id:
                raise Refusal(
                    f"It isn't your turn. An idle turn passes on <t:{int(turn.until)}:R>."
                )

    def crediting(self, who: Caller, coop: Coop, before: Game) -> Also:
        """What to write beside a new tap: who made it, and who is next."""

        async def credit(tx: Sql, saved: SavedGame) -> None:
            old, new = before.position, saved.game.position
            moves, turned = saved.game.moves - before.moves, sum(old.hidden) - sum(new.hidden)
            share = Share(who.id, moves, new.home - old.home, turned)
            await coops.credit(tx, saved.id, saved.game.taps, share)
            if coop.turns:
                staying = await self._unseat_absent(tx, coop, who.id)
                await coops.set_turn(tx, saved.id, _after(staying, who.id), self._clock())

        return credit

    async def _unseat_absent(self, tx: Sql, coop: Coop, mover_id: int) -> Coop:
        """Someone who has walked away must not cost the others a minute in every round."""
        self._missed.drop((coop.game_id, mover_id))
        if turn_at(coop, self._clock()) is None:
            return coop  # everyone took a break
        seats = list(coop.seats)
        player_id = coop.turn_of if coop.turn_of in seats else seats[0]
        while player_id is not None and player_id != mover_id:
            key = (coop.game_id, player_id)
            if self._missed.put(key, (self._missed.get(key) or 0) + 1) >= MOST_MISSED:
                self._missed.drop(key)
                seats.remove(player_id)
                await coops.set_seated(tx, coop.game_id, player_id, False)
                if player_id == coop.starter_id:
                    await coops.set_starter(tx, coop.game_id, mover_id)
            player_id = _after(coop, player_id)
        return replace(coop, seats=seats)

    async def seat(self, who: Caller, coop: Coop, seated: bool) -> None:
        """Join or leave the turns. A starter who leaves hands the game on."""
        if not coop.turns:
            raise Refusal("Anyone may move in this game: there is nothing to join.")
        if seated == (who.id in coop.seats):
            raise Refusal("You have already joined." if seated else "You haven't joined this game.")
        if seated and len(coop.seats) >= MAX_SEATS:
            raise Refusal(f"This game is full: {MAX_SEATS} players take turns at most.")
        now = self._clock()
        turn = turn_at(coop, now)
        async with self._db.transaction() as tx:
            await coops.set_seated(tx, coop.game_id, who.id, seated)
            # Turns are counted from a seat, so fix the count before the seats shift.
            if turn is None:
                # Someone who sat alone goes first, unless they have just moved.
                waited = len(coop.seats) == 1 and coop.last_mover not in coop.seats
                first = who.id if seated and not waited else coop.seats[0]
                await coops.set_turn(tx, coop.game_id, first, now if seated else 0)
            elif turn.player_id == who.id:
                await coops.set_turn(tx, coop.game_id, _after(coop, who.id), now)
            else:
                await coops.set_turn(tx, coop.game_id, turn.player_id, turn.until - TURN_SECONDS)
            if not seated and who.id == coop.starter_id and len(coop.seats) > 1:
                await coops.set_starter(tx, coop.game_id, _after(coop, who.id))

    async def passed_on(self) -> list[int]:
        """The games in which an idle turn has passed on since this was last asked."""
        now = self._clock()
        recent = await coops.taking_turns(self._db.read, now - (MAX_SEATS + 1) * TURN_SECONDS)
        idle = {
            game_id: (since, min(int((now - since) // TURN_SECONDS), seats))
            for game_id, since, seats in recent
            if seats > 1 and now - since >= TURN_SECONDS
        }
        shown, self._idle_shown = self._idle_shown, idle
        return [game_id for game_id, state in idle.items() if shown.get(game_id) != state]


def _after(coop: Coop, player_id: int) -> int:
    return coop.seats[(coop.seats.index(player_id) + 1) % len(coop.seats)]
