"""What someone who asks for a leaderboard or for stats is shown."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.play.accounts.players import Caller, Players
from bot.play.allowances import Allowances, Cost
from bot.play.dailies.days import Clock
from bot.play.events.standings import EventStandings
from bot.play.ranking.accuracy import Accuracies
from bot.play.ranking.choices import Choice, Day, When, choose
from bot.play.ranking.leaderboards import OwnRecord, Page, Ranking
from bot.play.ranking.refusals import WhyNot
from bot.play.refusals import Refusal
from bot.play.servers.members import Members
from bot.play.servers.moderation import Moderation
from bot.store.events.events import Event
from bot.store.ranking.lines import Query
from bot.store.ranking.periods import Leaderboard, day_of
from bot.store.ranking.stats import Stats


class Unplaced(Enum):
    """Why the asker has no line on a board."""

    BARRED = auto()
    PLAYS_ELSEWHERE = auto()
    NO_RESULT = auto()


@dataclass(frozen=True, slots=True)
class Standings:
    page: Page
    asker: str
    place: int | Unplaced


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    today: date
    stats: Stats
    accuracy: list[float]  # of recent games, oldest first
    username: str
    events_won: list[Event]


class Lookups:
    def __init__(
        self,
        events: EventStandings,
        accuracies: Accuracies,
        ranking: Ranking,
        players: Players,
        members: Members,
        moderation: Moderation,
        allowances: Allowances,
        clock: Clock,
    ) -> None:
        self._events = events
        self._accuracies = accuracies
        self._ranking = ranking
        self._players = players
        self._members = members
        self._moderation = moderation
        self._allowances = allowances
        self._clock = clock

    async def choose(
        self, who: Caller, board: Day | Leaderboard, when: When | None, draw: int | None
    ) -> Choice:
        settings = await self._players.settings_of(who)
        return choose(board, when, draw, settings.draw, day_of(self._clock()))

    async def leaderboard(self, who: Caller, query: Query, number: int) -> Standings | OwnRecord:
        """A page of this server's board, or outside a server the asker's own record."""
        self._allowances.take(who.id, Cost.REPORT)
        if who.server_id is None:
            return await self._ranking.own_record(who.id, query)
        await self._members.note_seen(who.server_id, who.id)
        page = await self._ranking.page(who.server_id, query, who.id, number)
        if page.number == 1:
            self._members.note_first_page(who.server_id, page.query)
        place = page.own.place if page.own else await self._why_unplaced(who.server_id, who.id)
        return Standings(page, who.nick, place)

    async def stats(self, who: Caller, player_id: int | None, calendar_days: int) -> Profile:
        """One's own, or those of someone who has played in this server."""
        self._allowances.take(who.id, Cost.REPORT)
        if player_id is None or player_id == who.id:
            player_id, name, username = who.id, who.nick, who.username
        elif who.server_id is None:
            raise Refusal(WhyNot.OTHERS_NEED_A_SERVER)
        else:
            player = await self._players.find(player_id)
            if player is None or who.server_id not in player.servers:
                raise Refusal(WhyNot.NOT_PLAYED_HERE)
            name, username = player.servers[who.server_id], player.username
        stats = await self._ranking.stats(player_id, calendar_days)
        accuracy = await self._accuracies.over_time(who.id, player_id)
        won = await self._events.won_by(player_id)
        return Profile(name, day_of(self._clock()), stats, accuracy, username, won)

    async def _why_unplaced(self, server_id: int, player_id: int) -> Unplaced:
        if await self._moderation.is_barred(server_id, player_id):
            return Unplaced.BARRED
        player = await self._players.find(player_id)
        if player is not None and server_id not in player.servers:
            return Unplaced.PLAYS_ELSEWHERE
        return Unplaced.NO_RESULT
