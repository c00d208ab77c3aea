"""How a ranked daily's result stands: in the server, and against the player's best."""

from typing import NamedTuple

from bot.facts.ranking import Leaderboard, Period, Query
from bot.store.database import Sql
from bot.store.games import SavedGame
from bot.store.ranking import leaderboards, results

_ENOUGH_FOR_A_SHARE = 10  # players


class DailyStanding(NamedTuple):
    place: tuple[int, int] | None  # and of how many; None where it is on no server's board
    ahead_of: float | None  # the share of the others there, once enough have played
    earlier_best: int | None  # the player's, in dailies of this draw


async def standing_of(sql: Sql, saved: SavedGame, server_id: int | None) -> DailyStanding:
    assert saved.day is not None and saved.player_id is not None
    draw, place, ahead_of = saved.game.rules.draw, None, None
    if server_id is not None:
        query = Query(Leaderboard.DAY, Period.ALL, draw, saved.day)
        for number, line in await leaderboards.line_of(sql, server_id, query, saved.player_id):
            players, _ = await leaderboards.size(sql, server_id, query)
            place = number, players
            if players >= _ENOUGH_FOR_A_SHARE:
                behind = await leaderboards.count_behind(sql, server_id, query, line)
                ahead_of = behind / (players - 1)
    best = await results.best_daily_before(sql, saved.player_id, saved.day, draw)
    return DailyStanding(place, ahead_of, best)
