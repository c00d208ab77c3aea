"""Playing for longer, or taking help later, never costs a place.

Everyone follows one wasteful line of play, and each gives it up at a later move than the last.
"""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from bot.facts.clock import day_of
from bot.facts.events import Terms
from bot.facts.ranking import Leaderboard, Period, Query
from bot.play.accounts.players import Caller
from bot.play.games import history
from bot.play.games.verbs import Tap, Verb
from bot.play.services import Services
from bot.store.ranking import leaderboards
from engine import Game, Rules, parse_move, read_deck
from engine.finish import can_finish
from engine.moves import DRAW
from engine.rules import Difficulty
from tests.world import WINS, Clock, StackedDealer, open_database

SERVER, STOPS = 1, 12


def wasteful_line(win, luck):
    """A winning line's game after each move, with needless passes through the stock put in."""
    line = [Game.start(read_deck(win["deck"]), Rules(1))]
    for text in win["moves"]:
        position = line[-1].position
        if position.won:
            break
        cards = len(position.stock) + len(position.waste)
        wasted = [DRAW] * (cards + 1) if cards and luck.random() < 0.06 else []
        for move in (*wasted, parse_move(text)):
            line.append(line[-1].tap([move], auto_play=False))
    return line


class Field:
    """Those who resign at each stop, and those who take help there and then win."""

    def __init__(self, db, services, line, luck):
        self.db, self.services, self.won = db, services, line[-1]
        unfinished = next(n for n, game in enumerate(line) if can_finish(game.position))
        # Cards that go home below the best score are what a tie-break could punish.
        hardest = next(
            n
            for n in range(2, unfinished)
            if line[n].best.home > line[n - 1].best.home
            and line[n].best.score == line[n - 1].best.score
        )
        stops = [*luck.sample(range(1, unfinished), STOPS - 3), hardest - 1, hardest]
        self.stops = [line[n] for n in sorted(stops)] + [self.won]
        players = [Caller(n, f"p{n}", f"p{n}", SERVER, 1) for n in range(1, 2 * STOPS)]
        self.quitters, self.helped = players[:STOPS], players[STOPS:]

    async def play(self, begin, with_help=True):
        for who, stop in zip(self.quitters, self.stops, strict=True):
            game_id = await self._reach((await begin(who)).game.id, stop)
            await self._tap(who, game_id, Verb.RESIGN)
        for who, stop in zip(self.helped if with_help else (), self.stops, strict=False):
            game_id = await self._reach((await begin(who)).game.id, stop)
            await self._tap(who, game_id, Verb.RESTART)
            await self._reach(game_id, self.won)

    def check(self, places, with_help=True):
        """`places` is by player, and leaves out anyone who has none."""
        quitters, helped = (
            [places.get(who.id) or 99 for who in group] for group in (self.quitters, self.helped)
        )
        assert all(earlier >= later for earlier, later in pairwise(quitters)), quitters
        assert quitters[0] > quitters[-1] == 1
        assert not with_help or helped == quitters[:-1]

    async def check_boards(self, day, *boards):
        for board in boards:
            for period in Period:
                query = Query(board, period, 1, day)
                lines = await leaderboards.lines(self.db.read, SERVER, query, 0, 99)
                assert len(lines) == 2 * STOPS - 1
                self.check({line.player_id: place for place, line in lines})

    async def _reach(self, game_id, game):
        async with self.services.games.hold(game_id) as saved:
            await self.services.games.save(saved, history.moved_on(saved, game))
        return game_id

    async def _tap(self, who, game_id, verb):
        version = (await self.services.games.get(game_id)).version
        await self.services.taps.tap(replace(who, confirmed=True), Tap(game_id, version, verb))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(params=range(3))
async def field(request, tmp_path, shared_workers, clock):
    luck, dealer = Random(request.param), StackedDealer(shared_workers)
    win = [win for win in WINS if win["draw"] == 1][request.param]
    dealer.deck, dealer.par = win["deck"], 600
    db = await open_database(tmp_path / "klondike.db")
    services = Services(db, shared_workers, clock, dealer, monotonic=clock.monotonic)
    yield Field(db, services, wasteful_line(win, luck), luck)
    await db.close()


async def test_on_the_boards_of_dailies(field, clock):
    for _ in range(5):
        clock.now += 86400
        await field.play(lambda who: field.services.dailies.open(who, 1, day_of(clock())))
    boards = Leaderboard.DAY, Leaderboard.DAILIES, Leaderboard.FORM
    await field.check_boards(day_of(clock()), *boards)


async def test_in_free_play(field, clock):
    await field.play(lambda who: field.services.starts.new(who, Rules(1), Difficulty.HARD))
    await field.check_boards(day_of(clock()), Leaderboard.FREE, Leaderboard.HARD)


async def test_in_a_race(field):
    races, (host, *others) = field.services.races, field.quitters + field.helped
    race_id = (await races.open(host, 1, Difficulty.MEDIUM, 15))[0].race.id
    for who in others:
        await races.join(who, race_id)
    await races.start(host, race_id)
    await field.play(lambda who: races.board(who, race_id))
    field.check({racer.player_id: at for at, racer in (await races.show(race_id)).standings()})


async def test_in_an_event(field):
    event = await field.services.events.create(field.quitters[0], Terms("Cup", deals=2))
    for _ in range(2):
        await field.play(lambda who: field.services.entries.play(who, event.id), with_help=False)
    pages = [await field.services.event_standings.page(who, event.id, 1) for who in field.quitters]
    field.check({page.own.player_id: page.own.place for page in pages}, with_help=False)
