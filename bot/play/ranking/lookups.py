"""What someone who asks for a leaderboard or for stats is shown."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.facts.clock import Clock, day_of
from bot.facts.events import Event
from bot.facts.progress import Progress
from bot.facts.ranking import Excluded, Leaderboard, Query
from bot.facts.stats import Stats
from bot.play.accounts.players import Caller, Players
from bot.play.events.standings import EventStandings
from bot.play.ranking.accuracy import Accuracies, WorstHabit
from bot.play.ranking.choices import Choice, Day, When, choose
from bot.play.ranking.leaderboards import LeaderboardPage, OwnRecord, Ranking
from bot.play.ranking.refusals import StatsRefusal
from bot.play.refusals import Refusal
from bot.play.servers.members import Members
from bot.play.servers.moderation import Moderation


class Unplaced(Enum):
    """Why the asker has no line on a board."""

    PLAYS_ELSEWHERE = auto()
    NO_RESULT = auto()


@dataclass(frozen=True, slots=True)
class Standings:
    page: LeaderboardPage
    asker: str
    place: int | Unplaced | Excluded


@dataclass(frozen=True, slots=True)
class Profile:
    player_id: int
    name: str
    stats: Stats
    progress: Progress
    accuracy: list[float]  # of recent games, oldest first
    habit: WorstHabit | None
    username: str
    events_won: list[Event]


@dataclass(eq=False, repr=False)
class Lookups:
    _events: EventStandings
    _accuracies: Accuracies
    _ranking: Ranking
    _players: Players
    _members: Members
    _moderation: Moderation
    _clock: Clock

    async def choose(
        self, who: Caller, board: Day | Leaderboard, when: When | None, draw: int | None
    ) -> Choice:
        settings = await self._players.settings_of(who)
        return choose(board, when, draw, settings.draw, day_of(self._clock()))

    async def leaderboard(self, who: Caller, query: Query, number: int) -> Standings | OwnRecord:
        """A page of this server's board, or outside a server the asker's own record."""
        if who.server_id is None:
            return await self._ranking.own_record(who.id, query)
        await self._members.note_seen(who.server_id, who.id)
        page = await self._ranking.page(who.server_id, query, who.id, number)
        if page.number == 1:
            self._members.note_first_page(who.server_id, page.query)
        place = (
            page.own.place
            if page.own
            else await self._why_unplaced(who.server_id, who.id, page.query)
        )
        return Standings(page, await self._players.name_of(who), place)

    async def stats(self, who: Caller, player_id: int | None) -> Profile:
        """Load the caller's statistics, or those of someone who has played in this server."""
        player_id, name, username = await self._visible_player(who, player_id)
        stats = await self._ranking.stats(player_id)
        progress = await self._ranking.progress(player_id, day_of(self._clock()))
        accuracy, habit = await self._accuracies.record(who.id, player_id)
        won = await self._events.won_by(player_id)
        return Profile(player_id, name, stats, progress, accuracy, habit, username, won)

    async def progress(self, who: Caller, player_id: int | None, day: date) -> tuple[str, Progress]:
        """Load a player's name and their progress in a day's month, if `stats` would show them."""
        player_id, name, _ = await self._visible_player(who, player_id)
        return name, await self._ranking.progress(player_id, day)

    async def _visible_player(self, who: Caller, player_id: int | None) -> tuple[int, str, str]:
        """Give a player's id, name and username. Raises Refusal if the caller may not see them."""
        if player_id is None or player_id == who.id:
            player_id, name, username = who.id, who.nick, who.username
        elif who.server_id is None:
            raise Refusal(StatsRefusal.OTHERS_NEED_A_SERVER)
        else:
            player = await self._players.find(player_id)
            if player is None or who.server_id not in player.servers:
                raise Refusal(StatsRefusal.NOT_PLAYED_HERE)
            if player.private_boards:
                raise Refusal(StatsRefusal.PRIVATE)
            name, username = player.servers[who.server_id], player.username
        return player_id, await self._players.name_in(who.server_id, player_id, name), username

    async def _why_unplaced(
        self, server_id: int, player_id: int, query: Query
    ) -> Unplaced | Excluded:
        if await self._moderation.is_barred(server_id, player_id):
            return Excluded.BARRED
        if await self._moderation.removed_from(server_id, player_id, query):
            return Excluded.REMOVED
        player = await self._players.find(player_id)
        if player is not None and server_id not in player.servers:
            return Unplaced.PLAYS_ELSEWHERE
        return Unplaced.NO_RESULT
