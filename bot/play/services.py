"""Every service that a screen calls, wired together."""

import time
from datetime import date

from bot.facts.clock import Clock, day_of
from bot.facts.games import Kind
from bot.play.accounts.players import Players
from bot.play.accounts.privacy import Host, Privacy
from bot.play.accounts.sign_ins import SignIns
from bot.play.allowances import Allowances
from bot.play.changes import Changes
from bot.play.dailies.dailies import Dailies
from bot.play.dailies.deals import DailyDeals
from bot.play.dailies.live_posts import LivePosts
from bot.play.dailies.policy import DailyPolicy
from bot.play.dailies.posts import Posts
from bot.play.dailies.talking_points import TalkingPoints
from bot.play.dailies.watching import Watching
from bot.play.events.deals import EventDeals
from bot.play.events.entries import Entries
from bot.play.events.events import Events
from bot.play.events.policy import EventPolicy
from bot.play.events.posts import EventPosts
from bot.play.events.standings import EventStandings
from bot.play.games.advice import Adviser
from bot.play.games.boards import Boards
from bot.play.games.dealer import Dealer
from bot.play.games.games import Games
from bot.play.games.in_play import InPlay
from bot.play.games.policy import Policy
from bot.play.games.reviews import Reviews
from bot.play.games.starts import Starts
from bot.play.games.taps import Taps
from bot.play.inspection.copies import Copies
from bot.play.inspection.inspections import Inspections
from bot.play.inspection.work import Work
from bot.play.lesson.lessons import Lessons
from bot.play.lesson.policy import LessonPolicy
from bot.play.puzzles.mistakes import Mistakes
from bot.play.puzzles.policy import PuzzlePolicy
from bot.play.puzzles.puzzles import Puzzles
from bot.play.puzzles.supply import PuzzleSupply
from bot.play.ranking.accuracy import Accuracies
from bot.play.ranking.leaderboards import Ranking
from bot.play.ranking.lookups import Lookups
from bot.play.schedule import Schedule
from bot.play.servers.channels import PublicChannels
from bot.play.servers.log import AdminLog
from bot.play.servers.members import Members
from bot.play.servers.moderation import Moderation
from bot.play.servers.presence import Presence
from bot.play.servers.roles import Roles
from bot.play.servers.settings import Servers
from bot.play.shares import Shares
from bot.play.together.coop_policy import CoopPolicy
from bot.play.together.coops import Coops
from bot.play.together.race_policy import RacePolicy
from bot.play.together.races import Races
from bot.store import shares
from bot.store.database import Database
from bot.workers.painter import Painter
from bot.workers.pool import Workers


class Services:
    def __init__(
        self,
        db: Database,
        workers: Workers,
        clock: Clock = time.time,
        dealer: Dealer | None = None,
        host: Host | None = None,
        monotonic: Clock = time.monotonic,
    ) -> None:
        """Build the services. `monotonic` times waits that setting the clock must not lengthen."""
        self.clock = clock
        self.monotonic = monotonic
        self.host = host or Host()
        self.workers = workers
        self.dealer = dealer = dealer or Dealer(workers)
        self.painter = Painter()
        self.allowances = allowances = Allowances(monotonic)
        self.changes = changes = Changes()
        self.players = players = Players(db, changes)
        self.admin_log = log = AdminLog(db, clock)
        self.sign_ins = SignIns(db, players, allowances, clock)
        policies = {
            Kind.FREE: Policy(),
            Kind.DAILY: DailyPolicy(clock),
            Kind.RACE: RacePolicy(db),
            Kind.COOP: CoopPolicy(db, changes, clock),
            Kind.EVENT: EventPolicy(db, clock),
            Kind.LESSON: LessonPolicy(),
            Kind.PUZZLE: PuzzlePolicy(),
        }
        self.games = games = Games(db, policies, changes, clock)
        self.boards = boards = Boards(db, games, players, clock)
        self.adviser = Adviser(workers, allowances)
        self.taps = Taps(games, players, self.adviser, boards, clock)
        accuracies = Accuracies(db, self.adviser)
        self.reviews = Reviews(db, games, players, self.adviser)
        self.starts = starts = Starts(games, players, boards, dealer, allowances, clock)
        self.daily_deals = deals = DailyDeals(db, dealer, clock)
        self.dailies = Dailies(db, games, players, starts, boards, deals, allowances, clock)
        self.puzzle_supply = supply = PuzzleSupply(db, dealer, deals, clock)
        self.mistakes = mistakes = Mistakes(db, games, dealer, allowances)
        self.puzzles = Puzzles(db, players, starts, supply, mistakes, allowances, clock)
        self.daily_shares = Shares(db, shares.DAILIES)
        self.puzzle_shares = Shares(db, shares.PUZZLES)
        self.races = races = Races(db, games, players, starts, boards, dealer, changes, clock)
        self.coops = coops = Coops(db, games, players, starts, boards, allowances, clock)
        self.events = events = Events(db, games, log, clock)
        self.event_deals = spares = EventDeals(db, dealer)
        self.entries = Entries(db, events, spares, games, players, starts, boards, clock)
        self.event_standings = standings = EventStandings(db, events, allowances, clock)
        self.event_posts = notices = EventPosts(db, clock)
        self.in_play = InPlay(games, players, starts, races, self.taps, boards)
        self.lessons = Lessons(games, players, starts, self.in_play, boards)
        self.ranking = ranking = Ranking(db, clock)
        self.watching = Watching(db, games, players, ranking, self.adviser)
        points = TalkingPoints(db, workers, monotonic)
        self.posts = posts = Posts(db, ranking, deals, points, clock, monotonic)
        self.live_posts = live = LivePosts(db, posts, clock, monotonic)
        self.servers = Servers(db, log)
        self.public_channels = PublicChannels(db, log, monotonic)
        self.roles = roles = Roles(db, log, clock, monotonic)
        self.presence = presence = Presence(db, clock)
        self.moderation = moderation = Moderation(db, log)
        work = Work(workers, allowances)
        self.inspections = Inspections(db, games, moderation, log, work)
        self.copies = Copies(db, games, log, work, clock)
        self.members = members = Members(db, players, clock)
        self.lookups = Lookups(standings, accuracies, ranking, players, members, moderation, clock)
        self.privacy = Privacy(db, games, players, races, allowances, changes, clock)
        self.schedule = Schedule(
            deals,
            supply,
            mistakes,
            races,
            coops,
            posts,
            live,
            presence,
            members,
            roles,
            events,
            spares,
            notices,
            clock,
        )

    @property
    def today(self) -> date:
        return day_of(self.clock())
