"""How a ranked daily's result stands: against par, the server, and the player's best."""

from typing import NamedTuple

from bot.store import dailies
from bot.store.database import Sql
from bot.store.games import SavedGame
from bot.store.ranking import leaderboards, results
from bot.store.ranking.lines import Query
from bot.store.ranking.periods import Leaderboard, Period


class DailyStanding(NamedTuple):
    par: int | None
    place: tuple[int, int] | None  # and of how many; None where it is on no server's board
    earlier_best: int | None  # the player's, in dailies of this draw


async def standing_of(sql: Sql, saved: SavedGame, server_id: int | None) -> DailyStanding:
    assert saved.day is not None and saved.player_id is not None
    draw, place = saved.game.rules.draw, None
    if server_id is not None:
        query = Query(Leaderboard.DAY, Period.ALL, draw, saved.day)
        for number, _ in await leaderboards.line_of(sql, server_id, query, saved.player_id):
            place = number, (await leaderboards.size(sql, server_id, query))[0]
    best = await results.best_daily_before(sql, saved.player_id, saved.day, draw)
    return DailyStanding(await dailies.par(sql, saved.day, draw), place, best)
