"""A co-op game: a channel's board, with turns if wanted, that no one person can wreck."""

from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.facts.clock import Clock
from bot.facts.together import Coop, Share
from bot.play.accounts.players import Caller
from bot.play.changes import Changes, GameChanged
from bot.play.games.news import LostSeat
from bot.play.games.policy import MoveEffects, Policy
from bot.play.games.refusals import GameRefusal
from bot.play.games.verbs import ONLY_LOOKS, PLAYS, Tap, Verb
from bot.play.refusals import NoGame, Refusal
from bot.play.together import turns
from bot.play.together.late_moves import LateMoves
from bot.play.together.refusals import GroupRefusal, NotYourTurn
from bot.store.database import Database, Sql
from bot.store.games import SavedGame
from bot.store.together import coops

ABANDONED_SECONDS = 24 * 3600
_STARTERS_OWN = {
    Verb.RESTART: GroupRefusal.NOT_YOURS_TO_RESTART,
    Verb.REWIND: GroupRefusal.NOT_YOURS_TO_REWIND,
    Verb.RESIGN: GroupRefusal.NOT_YOURS_TO_RESIGN,
}


@dataclass(eq=False, repr=False)
class CoopPolicy(Policy):
    shared = True

    _db: Database
    _changes: Changes
    _clock: Clock
    # Missed turns, by game and player. A restart forgives them.
    _missed: LRUCache[tuple[int, int], int] = field(
        default_factory=lambda: LRUCache(4000), init=False
    )
    _late: LateMoves = field(default_factory=LateMoves, init=False)

    def caught_up(self, who: Caller, saved: SavedGame, tap: Tap) -> Tap:
        # The table is shown each move at once, and the moves in its queue depend on one another.
        if who.at_table or not self._late.still_stands(saved, tap):
            return tap
        return tap._replace(version=saved.version)

    async def team(self, saved: SavedGame) -> turns.Team:
        coop = await coops.load(self._db.read, saved.id, saved.game.taps, bool(saved.outcome))
        if coop is None:
            raise NoGame(GameRefusal.GONE)
        return turns.Team(coop, turns.turn_at(coop, self._clock()))

    async def check_tap(self, who: Caller, saved: SavedGame, tap: Tap) -> None:
        (coop, turn), verb = await self.team(saved), tap.verb
        if coop.channel_id != who.channel_id:
            raise NoGame(GroupRefusal.COOP_ELSEWHERE)
        if saved.outcome or verb in ONLY_LOOKS or tap.version != saved.version:
            return
        in_charge = who.moderator or who.id == coop.starter_id
        if verb in _STARTERS_OWN and not in_charge:
            if verb is not Verb.RESIGN or self._clock() - saved.tapped_at < ABANDONED_SECONDS:
                raise Refusal(_STARTERS_OWN[verb])
        elif verb is Verb.UNDO and not in_charge:
            if saved.rewound or (saved.game.taps and coop.last_mover != who.id):
                raise Refusal(GroupRefusal.NOT_YOURS_TO_UNDO)
        elif coop.turns and (verb in PLAYS or (verb is Verb.REDO and not in_charge)):
            if who.id not in coop.seats:
                raise Refusal(GroupRefusal.JOIN_FOR_A_TURN)
            if turn is not None and turn.player_id != who.id:
                raise Refusal(NotYourTurn(turn.until))

    async def move_effects(self, who: Caller, before: SavedGame) -> MoveEffects:
        """Credit the move to its player, unseat absent players, and pass the turn on."""
        coop, now = (await self.team(before)).coop, self._clock()
        absent = self._absent(coop, who.id, now) if coop.turns else []
        self._late.note_move(before)

        async def credit(tx: Sql, saved: SavedGame) -> None:
            old, new = before.game.position, saved.game.position
            moves, turned = saved.game.moves - before.game.moves, sum(old.hidden) - sum(new.hidden)
            share = Share(who.id, moves, new.home - old.home, turned)
            await coops.credit(tx, saved.id, saved.game.taps, share)
            for player_id in absent:
                await coops.set_seated(tx, saved.id, player_id, False)
            if coop.starter_id in absent:
                await coops.set_starter(tx, saved.id, who.id)
            if coop.turns:
                staying = [seat for seat in coop.seats if seat not in absent]
                await coops.set_turn(tx, saved.id, turns.next_after(staying, who.id), now)

        return MoveEffects(credit, tuple(LostSeat(coop.names.get(one, "")) for one in absent))

    async def seat(self, who: Caller, saved: SavedGame, seated: bool) -> None:
        """Join or leave the turns. A starter who leaves hands the game on."""
        (coop, turn), now = await self.team(saved), self._clock()
        if not coop.turns:
            raise Refusal(GroupRefusal.NO_TURNS)
        if seated == (who.id in coop.seats):
            raise Refusal(GroupRefusal.ALREADY_SEATED if seated else GroupRefusal.NOT_SEATED)
        if seated and len(coop.seats) >= turns.MAX_SEATS:
            raise Refusal(GroupRefusal.COOP_FULL)
        async with self._db.transaction() as tx:
            await coops.set_seated(tx, saved.id, who.id, seated)
            # Turns are counted from a seat, so fix the count before the seats shift.
            if turn is None:
                # Someone who sat alone goes first, unless they have just moved.
                waited = len(coop.seats) == 1 and coop.last_mover not in coop.seats
                first = who.id if seated and not waited else coop.seats[0]
                await coops.set_turn(tx, saved.id, first, now if seated else 0)
            elif turn.player_id == who.id:
                await coops.set_turn(tx, saved.id, turns.next_after(coop.seats, who.id), now)
            else:
                await coops.set_turn(tx, saved.id, turn.player_id, turn.until - turns.TURN_SECONDS)
            if not seated and who.id == coop.starter_id and len(coop.seats) > 1:
                await coops.set_starter(tx, saved.id, turns.next_after(coop.seats, who.id))
        self._changes.announce(GameChanged(saved.id, saved.kind, None, None, saved.version, None))

    def _absent(self, coop: Coop, mover_id: int, now: float) -> list[int]:
        """Count missed turns, and list who loses their seat, so that they hold nobody up again."""
        self._missed.pop((coop.game_id, mover_id), None)
        absent = []
        for player_id in turns.skipped(coop, mover_id, now):
            missed = self._missed.pop((coop.game_id, player_id), 0) + 1
            if missed < turns.MOST_MISSED:
                self._missed[coop.game_id, player_id] = missed
            else:
                absent.append(player_id)
        return absent
