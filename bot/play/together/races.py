"""Races: a lobby, the same deal for all, a deadline, and a finishing order."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.play.accounts.players import Caller, Players
from bot.play.dailies.days import Clock
from bot.play.games.dealer import Dealer
from bot.play.games.games import Games
from bot.play.games.starts import Starts
from bot.play.memory import Locks
from bot.play.refusals import NoGame, Refusal
from bot.store.database import Database, Sql
from bot.store.games import Outcome, SavedGame
from bot.store.ranking import results
from bot.store.together import races
from bot.store.together.races import Race, Racer, Stage
from engine.deals import deck_text, read_deck
from engine.game import Game
from engine.rules import Difficulty, Rules

MIN_RACERS, MAX_RACERS = 2, 25
DEFAULT_MINUTES, MAX_MINUTES = 15, 120
LOBBY_MINUTES = 10


@dataclass(frozen=True, slots=True)
class Lineup:
    """A race and its racers, in the order in which they joined."""

    race: Race
    racers: list[Racer]

    def racer(self, player_id: int | None) -> Racer | None:
        return next((racer for racer in self.racers if racer.player_id == player_id), None)

    def placed(self) -> list[tuple[int, Racer]]:
        """Everyone with their place, best first. Equal results share one."""
        ordered = sorted(self.racers, key=_merit)
        merits = [_merit(racer) for racer in ordered]
        return [(merits.index(_merit(racer)) + 1, racer) for racer in ordered]

    def winners(self) -> list[Racer]:
        """Those in first place, if they achieved anything at all."""
        return [racer for place, racer in self.placed() if place == 1 and racer.has_scored]


def _merit(racer: Racer) -> tuple[float, ...]:
    if racer.outcome == Outcome.WON:
        return (racer.assisted, racer.ended_at or 0)
    return (2, -racer.home, -racer.score)


class Races:
    def __init__(
        self,
        db: Database,
        games: Games,
        players: Players,
        starts: Starts,
        dealer: Dealer,
        clock: Clock,
    ) -> None:
        self._db = db
        self._games = games
        self._players = players
        self._starts = starts
        self._dealer = dealer
        self._clock = clock
        self._lock = Locks()
        self._catch_ups = 1  # a restart may have lost word of a change

    async def open(
        self, who: Caller, draw: int, difficulty: Difficulty, minutes: int
    ) -> tuple[Lineup, bool]:
        """The channel's lobby with this player in it, and whether it was opened just now."""
        assert who.server_id is not None
        if difficulty is Difficulty.RANDOM:
            raise Refusal("A race is always on a winnable deal: choose easy, medium or hard.")
        if not 1 <= minutes <= MAX_MINUTES:
            raise Refusal(f"A race lasts 1 to {MAX_MINUTES} minutes.")
        Rules(draw)
        async with self._lock(("channel", who.channel_id)):
            if race_id := await races.lobby_in(self._db.read, who.channel_id, self._clock()):
                field = await self.show(race_id)
                self.redraw(race_id)  # which brings back its message, if that was deleted
                return field if field.racer(who.id) else await self.join(who, race_id), False
            await self._starts.admit(who)
            closes = self._clock() + LOBBY_MINUTES * 60
            place = (who.server_id, who.channel_id, who.id)
            race = Race(*place, draw, difficulty, minutes, Stage.LOBBY, closes)
            async with self._db.transaction() as tx:
                race = await races.add(tx, race)
                await races.join(tx, race.id, who.id, who.nick, who.consent)
            return await self._field(race.id), True

    async def show(self, race_id: int, who: Caller | None = None) -> Lineup:
        async with self._hold(race_id, who) as field:
            return field

    async def join(self, who: Caller, race_id: int) -> Lineup:
        """The player's present game is given up only when they open the race's board."""
        async with self._hold(race_id, who) as field:
            _need_lobby(field.race)
            if field.racer(who.id):
                raise Refusal("You are already in this race.")
            if len(field.racers) >= MAX_RACERS:
                raise Refusal(f"This race is full: it takes {MAX_RACERS} players.")
            await self._games.check_consent(who.id, who.consent)
            await self._players.enter(who)
            async with self._db.transaction() as tx:
                await races.join(tx, race_id, who.id, who.nick, who.consent)
            return await self._changed(race_id)

    async def leave(self, player_id: int, race_id: int) -> Lineup:
        async with self._hold(race_id) as field:
            race = field.race
            _need_lobby(race)
            if not field.racer(player_id):
                raise Refusal("You aren't in this race.")
            others = [racer.player_id for racer in field.racers if racer.player_id != player_id]
            if not others:
                race = replace(race, stage=Stage.CLOSED, notice="Everyone left.")
            elif race.host_id == player_id:
                handed = "The host left, so whoever joined next is the host now."
                race = replace(race, host_id=others[0], notice=handed)
            async with self._db.transaction() as tx:
                await races.leave(tx, race_id, player_id)
                await races.update(tx, race)
            return await self._changed(race_id)

    async def start(self, who: Caller, race_id: int) -> Lineup:
        async with self._hold(race_id, who) as field:
            race = field.race
            _need_lobby(race)
            if who.id != race.host_id and not who.moderator:
                raise Refusal("Only the host or a moderator can start the race.")
            if len(field.racers) < MIN_RACERS:
                raise Refusal(f"A race needs at least {MIN_RACERS} players.")
            deal = await self._dealer.deal(Rules(race.draw), race.difficulty)
            ends = self._clock() + race.minutes * 60
            race = replace(race, stage=Stage.RUNNING, deadline=ends, notice="")
            return await self._save(replace(race, deck=deck_text(deal.deck), plan=deal.plan))

    async def board(self, who: Caller, race_id: int) -> SavedGame:
        """The racer's own game, begun when they first ask for it."""
        async with self._hold(race_id) as field:
            race, racer = field.race, field.racer(who.id)
            if racer is None:
                raise NoGame("You aren't in this race, but you can have a game of your own.")
            if racer.game_id is not None:
                return await self._games.get(racer.game_id)
            if race.stage is not Stage.RUNNING:
                _need_lobby(race)
                raise Refusal("The race hasn't started yet. Tap **My board** again once it has.")
            new = replace(
                self._starts.blank(who.id, Game.start(read_deck(race.deck), Rules(race.draw))),
                started_at=race.deadline - race.minutes * 60,
                difficulty=race.difficulty,
                plan=race.plan,
                ranked=True,
                race_id=race_id,
                deadline=race.deadline,
            )

            async def seat(tx: Sql, saved: SavedGame) -> None:
                await races.seat(tx, race_id, who.id, saved.id)

            return await self._games.begin(new, who.consent or racer.replaces, seat)

    async def awaiting(self, player_id: int) -> int | None:
        """A running race whose board this player has not opened."""
        for race_id in await races.entered(self._db.read, player_id, Stage.RUNNING):
            if not (await self.show(race_id)).race.is_over:
                return race_id
        return None

    async def withdraw(self, player_id: int) -> None:
        """Leave every lobby."""
        for race_id in await races.entered(self._db.read, player_id, Stage.LOBBY):
            with suppress(Refusal):
                await self.leave(player_id, race_id)

    async def note(self, race_id: int, **changes: Any) -> None:
        """Record what became of the public message."""
        async with self._hold(race_id) as field, self._db.transaction() as tx:
            await races.update(tx, replace(field.race, **changes))

    async def shown_in(self, race_id: int, message_id: int) -> None:
        """Keep this message up to date from now on."""
        await self.note(race_id, message_id=message_id)

    def redraw(self, race_id: int | None = None) -> None:
        """Have one race's public message drawn anew, or every live one's."""
        if race_id is None:
            self._catch_ups += 1
        else:
            self._games.changed_races.add(race_id)

    async def to_redraw(self) -> set[int]:
        """Races that changed or fell due since this was last asked: many changes, one edit."""
        asked = self._catch_ups
        due = await races.unannounced(self._db.read, float("inf") if asked else self._clock())
        self._catch_ups -= asked
        changed, self._games.changed_races = self._games.changed_races, set()
        return changed.union(due)

    @asynccontextmanager
    async def _hold(self, race_id: int, who: Caller | None = None) -> AsyncIterator[Lineup]:
        async with self._lock(race_id):
            field = await self._field(race_id)
            race = field.race
            if who is not None and who.server_id != race.server_id and not field.racer(who.id):
                raise Refusal("That race belongs to another server.")
            late = race.deadline <= self._clock()
            if race.stage is Stage.LOBBY and late:
                why = f"Nobody started it within {LOBBY_MINUTES} minutes."
                field = await self._save(replace(race, stage=Stage.CLOSED, notice=why))
            elif race.stage is Stage.RUNNING and (late or all(r.outcome for r in field.racers)):
                field = await self._end(field)
            yield field

    async def _end(self, field: Lineup) -> Lineup:
        for racer in field.racers:
            if racer.game_id is not None and not racer.outcome:
                with suppress(NoGame):
                    await self._games.get(racer.game_id)  # which ends it, being overdue
        field = await self._field(field.race.id)
        async with self._db.transaction() as tx:
            await races.update(tx, replace(field.race, stage=Stage.ENDED))
            for winner in field.winners():
                assert winner.game_id is not None
                await results.record_race_win(tx, winner.game_id)
        return await self._changed(field.race.id)

    async def _save(self, race: Race) -> Lineup:
        async with self._db.transaction() as tx:
            await races.update(tx, race)
        return await self._changed(race.id)

    async def _changed(self, race_id: int) -> Lineup:
        self.redraw(race_id)
        return await self._field(race_id)

    async def _field(self, race_id: int) -> Lineup:
        race = await races.load(self._db.read, race_id)
        if race is None:
            raise Refusal("That race no longer exists.")
        return Lineup(race, await races.racers(self._db.read, race_id))


def _need_lobby(race: Race) -> None:
    if race.stage is Stage.RUNNING:
        raise Refusal("This race has already started.")
    if race.is_over:
        why = f"never started. {race.notice}" if race.stage is Stage.CLOSED else "is over."
        raise Refusal(f"This race {why} Open a new one with `/solitaire race`.")
