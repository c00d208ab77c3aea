"""Races: a lobby, the same deal for all, a deadline, and an end."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace

from bot.facts.clock import Clock, day_of
from bot.facts.games import Kind
from bot.facts.together import Race, Racer, Remark, Stage
from bot.play.accounts.players import Caller, Players
from bot.play.changes import Changes, RaceChanged
from bot.play.games.boards import Board, Boards
from bot.play.games.dealer import Dealer
from bot.play.games.games import Games
from bot.play.games.news import Notice
from bot.play.games.starts import Starts
from bot.play.locks import Locks
from bot.play.refusals import NoGame, Refusal
from bot.play.together.lineup import Lineup
from bot.play.together.refusals import GroupRefusal, NeverStarted
from bot.store.database import Database, Sql
from bot.store.games import SavedGame
from bot.store.ranking import bars, results
from bot.store.together import races
from engine.game import Game
from engine.rules import Difficulty, Rules

MIN_RACERS, MAX_RACERS = 2, 25
DEFAULT_MINUTES, MAX_MINUTES = 15, 120
LOBBY_MINUTES = 10


class StillRacing(Exception):
    """The racer has opened their board, so leaving means resigning, which they must confirm."""


class LeavesForGood(Exception):
    """The race has started, so the racer couldn't join again, and must confirm that they leave."""


@dataclass(eq=False, repr=False)
class Races:
    _db: Database
    _games: Games
    _players: Players
    _starts: Starts
    _boards: Boards
    _dealer: Dealer
    _changes: Changes
    _clock: Clock
    _channel_lock: Locks = field(default_factory=Locks, init=False)
    _race_lock: Locks = field(default_factory=Locks, init=False)

    async def open(
        self, who: Caller, draw: int, difficulty: Difficulty, minutes: int, chat_only: bool = False
    ) -> tuple[Lineup, bool]:
        """Join or open the channel's lobby. Returns it, and whether it was opened just now."""
        assert who.server_id is not None
        if difficulty is Difficulty.RANDOM:
            raise Refusal(GroupRefusal.RACE_NEEDS_WINNABLE)
        if not 1 <= minutes <= MAX_MINUTES:
            raise Refusal(GroupRefusal.RACE_LENGTH)
        Rules(draw)
        async with self._players.lock(who.id), self._channel_lock(who.channel_id):
            if race_id := await self.lobby_in(who.channel_id):
                async with self._hold(race_id, who) as lineup:
                    if lineup.racer(who.id):
                        # This brings back its message, if that was deleted.
                        return await self._changed(race_id), False
                    return await self._join(who, lineup), False
            await self._starts.admit(who, Kind.RACE)
            race = Race(
                server_id=who.server_id,
                channel_id=who.channel_id,
                host_id=who.id,
                draw=draw,
                difficulty=difficulty,
                minutes=minutes,
                stage=Stage.LOBBY,
                deadline=self._clock() + LOBBY_MINUTES * 60,
                chat_only=chat_only,
            )
            async with self._db.transaction() as tx:
                race = await races.add(tx, race)
                await races.join(tx, race.id, who.id, who.nick, who.gives_up)
            return await self._lineup(race.id), True

    async def lobby_in(self, channel_id: int) -> int | None:
        """Find the id of the channel's race that can still be joined."""
        return await races.lobby_in(self._db.read, channel_id, self._clock())

    async def show(self, race_id: int, who: Caller | None = None) -> Lineup:
        async with self._hold(race_id, who) as lineup:
            return lineup

    async def join(self, who: Caller, race_id: int) -> Lineup:
        async with self._players.lock(who.id), self._hold(race_id, who) as lineup:
            return await self._join(who, lineup)

    async def leave(self, player_id: int, race_id: int, ask_first: bool = False) -> Lineup:
        """Leave a lobby, or a running race whose board is unopened.

        Raises StillRacing, or with `ask_first`, LeavesForGood.
        """
        async with self._hold(race_id) as lineup:
            race, racer = lineup.race, lineup.racer(player_id)
            if race.is_over:
                _need_lobby(race)
            if racer is None:
                raise Refusal(GroupRefusal.NOT_RACING)
            if racer.game_id is not None:
                raise Refusal(GroupRefusal.RACE_FINISHED_FOR_YOU) if racer.outcome else StillRacing
            if racer.has_left:
                raise Refusal(GroupRefusal.LEFT_RACE)
            if race.stage is Stage.RUNNING and ask_first:
                raise LeavesForGood
            others = [other.player_id for other in lineup.racers if other is not racer]
            if race.stage is Stage.LOBBY and not others:
                race = replace(race, stage=Stage.CLOSED, notice=Remark.EVERYONE_LEFT)
            elif race.stage is Stage.LOBBY and race.host_id == player_id:
                race = replace(race, host_id=others[0], notice=Remark.HOST_LEFT)
            async with self._db.transaction() as tx:
                leave = races.leave if race.stage is Stage.LOBBY else races.drop_out
                await leave(tx, race_id, player_id)
                await races.update(tx, race)
            return await self._settled(await self._changed(race_id, player_id))

    async def start(self, who: Caller, race_id: int) -> Lineup:
        async with self._hold(race_id, who) as lineup:
            race = lineup.race
            _need_lobby(race)
            if who.id != race.host_id and not who.moderator:
                raise Refusal(GroupRefusal.NOT_HOST)
            if len(lineup.racers) < MIN_RACERS:
                raise Refusal(GroupRefusal.TOO_FEW_RACERS)
            deal = await self._dealer.deal(Rules(race.draw), race.difficulty)
            ends = self._clock() + race.minutes * 60
            race = replace(race, stage=Stage.RUNNING, deadline=ends, notice=Remark.NONE)
            async with self._db.transaction() as tx:
                await races.update(tx, race)
                await races.set_deal(tx, race_id, deal.deck, deal.plan)
            return await self._changed(race_id)

    async def board(self, who: Caller, race_id: int) -> Board:
        """The racer's own game, begun when they first ask for it. Raises NeedsConsent."""
        async with self._players.lock(who.id), self._hold(race_id) as lineup:
            racer = lineup.racer(who.id)
            if racer is None:
                raise NoGame(GroupRefusal.ONLY_WATCHING)
            if racer.has_left:
                raise NoGame(GroupRefusal.LEFT_RACE)
            if racer.game_id is None:
                saved = await self._begin(who, lineup.race, racer)
            else:
                saved = await self._games.bring_back(await self._games.get(racer.game_id))
        news = [] if saved.version else [Notice.RACE_BEGUN]
        news += [Notice.EASY_NOT_RANKED] if news and saved.difficulty is Difficulty.EASY else []
        return await self._boards.put_in_play(saved, *news)

    async def awaiting(self, player_id: int, in_place_of: int | None = None) -> int | None:
        """A running race whose board this player has not opened.

        With `in_place_of`, only one for which they agreed to give that game up.
        """
        for race_id in await races.entered(self._db.read, player_id, Stage.RUNNING):
            lineup = await self.show(race_id)
            racer = lineup.racer(player_id)
            if racer and in_place_of in (None, racer.replaces) and not lineup.race.is_over:
                return race_id
        return None

    async def withdraw(self, player_id: int) -> None:
        """Leave every lobby."""
        for race_id in await races.entered(self._db.read, player_id, Stage.LOBBY):
            with suppress(Refusal):
                await self.leave(player_id, race_id)

    async def overdue(self) -> list[int]:
        """Races whose time has run out, and whose public message is not final."""
        return await races.unannounced(self._db.read, self._clock())

    async def unannounced(self) -> list[int]:
        return await races.unannounced(self._db.read, float("inf"))

    async def shown_in(self, race_id: int, message_id: int | None, reposted: bool = False) -> None:
        """Keep this public message up to date from now on, or with None, none."""
        await races.set_message(self._db, race_id, message_id, reposted)

    async def announced(self, race_id: int) -> None:
        """Note that the public message is final."""
        await races.set_announced(self._db, race_id)

    async def _join(self, who: Caller, lineup: Lineup) -> Lineup:
        """Add a player to a lobby. Another race's game ends only when they open this board."""
        _need_lobby(lineup.race)
        if lineup.racer(who.id):
            raise Refusal(GroupRefusal.ALREADY_RACING)
        if len(lineup.racers) >= MAX_RACERS:
            raise Refusal(GroupRefusal.RACE_FULL)
        await self._games.check_consent(who.id, Kind.RACE, who.gives_up)
        await self._players.enter(who)
        async with self._db.transaction() as tx:
            await races.join(tx, lineup.race.id, who.id, who.nick, who.gives_up)
        return await self._changed(lineup.race.id)

    async def _begin(self, who: Caller, race: Race, racer: Racer) -> SavedGame:
        if race.stage is not Stage.RUNNING:
            _need_lobby(race)
            raise Refusal(GroupRefusal.RACE_NOT_STARTED)
        deck, plan = await races.deal(self._db.read, race.id)
        new = replace(
            self._starts.blank(who.id, Game.start(deck, Rules(race.draw))),
            kind=Kind.RACE,
            started_at=race.deadline - race.minutes * 60,
            difficulty=race.difficulty,
            plan=plan,
            ranked=True,
            race_id=race.id,
            deadline=race.deadline,
        )

        async def seat(tx: Sql, saved: SavedGame) -> None:
            await races.seat(tx, race.id, who.id, saved.id)

        return await self._games.begin(new, who.gives_up or racer.replaces, seat)

    @asynccontextmanager
    async def _hold(self, race_id: int, who: Caller | None = None) -> AsyncIterator[Lineup]:
        async with self._race_lock(race_id):
            lineup = await self._lineup(race_id)
            if who and who.server_id != lineup.race.server_id and not lineup.racer(who.id):
                raise Refusal(GroupRefusal.RACE_ELSEWHERE)
            yield await self._settled(lineup)

    async def _settled(self, lineup: Lineup) -> Lineup:
        """Close the lobby or end the race, if it is time to."""
        race, racers = lineup.race, lineup.racers
        late = race.deadline <= self._clock()
        if race.stage is Stage.LOBBY and late:
            async with self._db.transaction() as tx:
                await races.update(tx, replace(race, stage=Stage.CLOSED, notice=Remark.NOT_STARTED))
            return await self._changed(race.id)
        all_done = all(one.outcome or one.has_left for one in racers)
        if race.stage is not Stage.RUNNING or not (late or all_done):
            return lineup
        for racer in racers:
            if racer.game_id is not None and not racer.outcome:
                with suppress(NoGame):
                    await self._games.get(racer.game_id)  # which ends it, being overdue
        lineup = await self._lineup(race.id)
        async with self._db.transaction() as tx:
            remarks = [await _count_win(tx, lineup, winner) for winner in lineup.winners()]
            notice = remarks[0] if remarks and all(remarks) else Remark.NONE
            await races.update(tx, replace(race, stage=Stage.ENDED, notice=notice))
        return await self._changed(race.id)

    async def _changed(self, race_id: int, *leavers: int) -> Lineup:
        lineup = await self._lineup(race_id)
        racers = frozenset(one.player_id for one in lineup.racers if one.player_id).union(leavers)
        self._changes.announce(RaceChanged(race_id, racers))
        return lineup

    async def _lineup(self, race_id: int) -> Lineup:
        sql = self._db.read
        race = await races.load(sql, race_id)
        if race is None:
            raise Refusal(GroupRefusal.RACE_GONE)
        racers = await races.racers(sql, race_id)
        scorers = [racer.player_id for racer in racers if racer.has_scored]
        barred = [one for one in scorers if await bars.is_barred(sql, race.server_id, one)]
        return Lineup(race, racers, frozenset(barred))


async def _count_win(tx: Sql, lineup: Lineup, winner: Racer) -> Remark:
    """Record a win if it was over a rival who scored, and who is new to the winner today.

    Otherwise a second account could hand out wins. Returns why it does not count, if it doesn't.
    """
    assert winner.game_id is not None
    rivals = {one.player_id for one in lineup.racers if one.has_scored and one != winner}
    if not rivals:
        return Remark.NO_RIVAL
    day = day_of(winner.ended_at or lineup.race.deadline)
    if rivals <= await results.rivals_beaten(tx, winner.player_id, day):
        return Remark.SAME_RIVALS
    await results.record_race_win(tx, winner.game_id)
    return Remark.NONE


def _need_lobby(race: Race) -> None:
    match race.stage:
        case Stage.RUNNING:
            raise Refusal(GroupRefusal.RACE_STARTED)
        case Stage.ENDED:
            raise Refusal(GroupRefusal.RACE_OVER)
        case Stage.CLOSED:
            raise Refusal(NeverStarted(race.notice))
