"""The club holds every service that the interface calls."""

import time
from datetime import date

from bot.play.advice import Adviser
from bot.play.coops import Coops
from bot.play.dailies import Dailies
from bot.play.days import Clock
from bot.play.dealer import Dealer
from bot.play.easel import Easel
from bot.play.games import Games
from bot.play.players import Players
from bot.play.posts import Posts
from bot.play.privacy import Privacy
from bot.play.races import Races
from bot.play.ranking import Ranking
from bot.play.servers import Servers
from bot.play.starts import Starts
from bot.play.tables import Tables
from bot.play.taps import Taps
from bot.play.throttle import Throttle
from bot.play.workers import Workers
from bot.store.database import Database
from bot.store.periods import day_of


class Club:
    def __init__(
        self,
        db: Database,
        workers: Workers,
        clock: Clock = time.time,
        dealer: Dealer | None = None,
    ) -> None:
        self.clock = clock
        self.workers = workers
        self.dealer = dealer = dealer or Dealer(workers)
        self.easel = Easel()
        self.throttle = throttle = Throttle(clock)
        self.players = players = Players(db)
        self.games = games = Games(db, clock)
        self.starts = starts = Starts(games, players, dealer, throttle, clock)
        self.dailies = Dailies(db, games, players, starts, dealer, clock)
        self.races = Races(db, games, players, starts, dealer, clock)
        self.coops = Coops(db, games, players, starts, throttle, clock)
        self.tables = Tables(db, games, players, self.coops, clock)
        self.adviser = Adviser(workers, games, throttle)
        self.taps = Taps(games, players, self.coops, self.adviser, self.tables, clock)
        self.ranking = Ranking(db, clock)
        self.posts = Posts(db, self.ranking, clock)
        self.servers = Servers(db, clock)
        self.privacy = Privacy(db, games, players, self.races, clock)

    @property
    def today(self) -> date:
        return day_of(self.clock())
