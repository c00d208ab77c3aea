"""A co-op game: a channel's board, with turns if wanted, that no one person can wreck."""

from cachetools import LRUCache

from bot.play.accounts.players import Caller
from bot.play.changes import Changes, GameChanged
from bot.play.dailies.days import Clock
from bot.play.games import refusals as game_refusals
from bot.play.games.news import LostSeat
from bot.play.games.policy import BesideMove, Policy
from bot.play.games.verbs import ONLY_LOOKS, PLAYS, Tap, Verb
from bot.play.refusals import NoGame, Refusal
from bot.play.together.refusals import NotYourTurn, WhyNot
from bot.play.together.turns import (
    MAX_SEATS,
    MOST_MISSED,
    TURN_SECONDS,
    Team,
    next_after,
    skipped,
    turn_at,
)
from bot.store.database import Database, Sql
from bot.store.games import SavedGame
from bot.store.together import coops
from bot.store.together.coops import Coop, Share

ABANDONED_SECONDS = 24 * 3600
_STARTERS_OWN = {
    Verb.RESTART: WhyNot.NOT_YOURS_TO_RESTART,
    Verb.REWIND: WhyNot.NOT_YOURS_TO_REWIND,
    Verb.RESIGN: WhyNot.NOT_YOURS_TO_RESIGN,
}


class CoopPolicy(Policy):
    shared = True

    def __init__(self, db: Database, changes: Changes, clock: Clock) -> None:
        self._db = db
        self._changes = changes
        self._clock = clock
        # Missed turns, by game and player. A restart forgives them.
        self._missed: LRUCache[tuple[int, int], int] = LRUCache(4000)

    async def team(self, saved: SavedGame) -> Team:
        coop = await coops.load(self._db.read, saved.id, saved.game.taps, bool(saved.outcome))
        if coop is None:
            raise NoGame(game_refusals.WhyNot.GONE)
        return Team(coop, turn_at(coop, self._clock()))

    async def check_tap(self, who: Caller, saved: SavedGame, tap: Tap) -> None:
        (coop, turn), verb = await self.team(saved), tap.verb
        if coop.channel_id != who.channel_id:
            raise NoGame(WhyNot.COOP_ELSEWHERE)
        if saved.outcome or verb in ONLY_LOOKS or tap.version != saved.version:
            return
        in_charge = who.moderator or who.id == coop.starter_id
        if verb in _STARTERS_OWN and not in_charge:
            if verb is not Verb.RESIGN or self._clock() - saved.tapped_at < ABANDONED_SECONDS:
                raise Refusal(_STARTERS_OWN[verb])
        elif verb is Verb.UNDO and not in_charge:
            if saved.rewound or (saved.game.taps and coop.last_mover != who.id):
                raise Refusal(WhyNot.NOT_YOURS_TO_UNDO)
        elif coop.turns and (verb in PLAYS or (verb is Verb.REDO and not in_charge)):
            if who.id not in coop.seats:
                raise Refusal(WhyNot.JOIN_FOR_A_TURN)
            if turn is not None and turn.player_id != who.id:
                raise Refusal(NotYourTurn(turn.until))

    async def beside_move(self, who: Caller, before: SavedGame) -> BesideMove:
        """Who made the move, and who is next."""
        coop, now = (await self.team(before)).coop, self._clock()
        absent = self._absent(coop, who.id, now) if coop.turns else []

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
                await coops.set_turn(tx, saved.id, next_after(staying, who.id), now)

        return BesideMove(credit, tuple(LostSeat(coop.names.get(one, "")) for one in absent))

    async def seat(self, who: Caller, saved: SavedGame, seated: bool) -> None:
        """A starter who leaves hands the game on."""
        (coop, turn), now = await self.team(saved), self._clock()
        if not coop.turns:
            raise Refusal(WhyNot.NO_TURNS)
        if seated == (who.id in coop.seats):
            raise Refusal(WhyNot.ALREADY_SEATED if seated else WhyNot.NOT_SEATED)
        if seated and len(coop.seats) >= MAX_SEATS:
            raise Refusal(WhyNot.COOP_FULL)
        async with self._db.transaction() as tx:
            await coops.set_seated(tx, saved.id, who.id, seated)
            # Turns are counted from a seat, so fix the count before the seats shift.
            if turn is None:
                # Someone who sat alone goes first, unless they have just moved.
                waited = len(coop.seats) == 1 and coop.last_mover not in coop.seats
                first = who.id if seated and not waited else coop.seats[0]
                await coops.set_turn(tx, saved.id, first, now if seated else 0)
            elif turn.player_id == who.id:
                await coops.set_turn(tx, saved.id, next_after(coop.seats, who.id), now)
            else:
                await coops.set_turn(tx, saved.id, turn.player_id, turn.until - TURN_SECONDS)
            if not seated and who.id == coop.starter_id and len(coop.seats) > 1:
                await coops.set_starter(tx, saved.id, next_after(coop.seats, who.id))
        self._changes.announce(GameChanged(saved.id, saved.kind, None, None, saved.version, None))

    def _absent(self, coop: Coop, mover_id: int, now: float) -> list[int]:
        """Someone who has walked away must not cost the others a minute in every round."""
        self._missed.pop((coop.game_id, mover_id), None)
        absent = []
        for player_id in skipped(coop, mover_id, now):
            missed = self._missed.pop((coop.game_id, player_id), 0) + 1
            if missed < MOST_MISSED:
                self._missed[coop.game_id, player_id] = missed
            else:
                absent.append(player_id)
        return absent
