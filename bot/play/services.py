"""Every service that a screen calls, wired together."""

import time
from datetime import date

from bot.play.accounts.players import Players
from bot.play.accounts.privacy import Host, Privacy
from bot.play.allowances import Allowances
from bot.play.dailies.dailies import Dailies
from bot.play.dailies.days import Clock
from bot.play.dailies.posts import Posts
from bot.play.games.advice import Adviser
from bot.play.games.boards import Tables
from bot.play.games.dealer import Dealer
from bot.play.games.games import Games
from bot.play.games.starts import Starts
from bot.play.games.taps import Taps
from bot.play.ranking.leaderboards import Ranking
from bot.play.ranking.lookups import Lookups
from bot.play.servers.moderation import Moderation
from bot.play.servers.presence import Presence
from bot.play.servers.settings import Servers
from bot.play.together.coops import Coops
from bot.play.together.races import Races
from bot.store.database import Database
from bot.store.ranking.periods import day_of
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
    ) -> None:
        self.clock = clock
        self.workers = workers
        self.dealer = dealer = dealer or Dealer(workers)
        self.painter = Painter()
        self.allowances = allowances = Allowances(clock)
        self.players = players = Players(db)
        self.games = games = Games(db, clock)
        self.starts = starts = Starts(games, players, dealer, allowances, clock)
        self.dailies = Dailies(db, games, players, starts, dealer, clock)
        self.races = Races(db, games, players, starts, dealer, clock)
        self.coops = Coops(db, games, players, starts, allowances, clock)
        self.tables = Tables(db, games, players, self.coops, clock)
        self.adviser = Adviser(workers, games, allowances)
        self.taps = Taps(games, players, self.coops, self.adviser, self.tables, clock)
        self.ranking = Ranking(db, clock)
        self.posts = Posts(db, self.ranking, clock)
        self.servers = Servers(db)
        self.presence = Presence(db, clock)
        self.moderation = Moderation(db)
        self.lookups = Lookups(self.ranking, players, self.moderation, allowances, clock)
        self.privacy = Privacy(db, games, players, self.races, allowances, clock, host or Host())

    @property
    def today(self) -> date:
        return day_of(self.clock())
