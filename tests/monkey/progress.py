"""Badges and calendars, worked out again from the games by the rules in docs/progress.md."""

from collections import Counter
from datetime import date

from bot.facts.clock import day_of
from bot.store import games
from engine.moves import DRAW


async def faults(sql):
    """Only each result's stars, whether its deal was new, and the streaks are taken on trust."""
    badges, days, months = set(), {}, Counter()
    for game_id, player_id, stars, counts_as, race_won in await sql.all(
        """SELECT game_id, r.player_id, stars, counts_as, race_won FROM results r
        JOIN games ON id = game_id WHERE kind IN ('free', 'daily', 'race', 'event')"""
    ):
        saved = await games.load(sql, game_id)
        if saved.day and _month(day_of(saved.ended_at - 3600.000001)) <= _month(saved.day):
            key = player_id, str(saved.day)
            days[key] = max(days.get(key, 0), stars)
        new = counts_as == "fresh" or (counts_as == "chosen" and saved.day)
        codes = _for_win(saved, stars) if new and saved.game.position.won else []
        badges |= {(player_id, code) for code in codes + ["race"] * race_won}
    for (player_id, day), stars in days.items():
        months[player_id, _month(date.fromisoformat(day))] += stars
    for (player_id, _), stars in months.items():
        badges |= {(player_id, code) for code, n in (("trophy", 20), ("gold", 70)) if stars >= n}
    for player_id, best in await sql.all(
        "SELECT player_id, best_streak FROM standings WHERE board = 'streaks'"
    ):
        badges |= {(player_id, f"streak_{n}") for n in (3, 7, 30) if best >= n}
    badges ^= set(map(tuple, await sql.all("SELECT player_id, badge FROM badges")))
    stars = {(*key, stars) for key, stars in days.items()}
    stars ^= set(map(tuple, await sql.all("SELECT * FROM daily_stars")))
    return [f"a wrong or missing badge: {one}" for one in badges] + [
        f"a wrong or missing day of a calendar: {one}" for one in stars
    ]


def _month(day):
    return day.year, day.month


def _for_win(saved, stars):
    game = saved.game
    own = not saved.assisted and game.rules.scoring != "relaxed"
    first_move = next(n for n, move in enumerate(game.all_moves()) if move != DRAW)
    looked = game.up_to(first_move).position.recycles > 0
    earns = {
        "win": True,
        "own_win": own,
        "daily_win": saved.day,
        "draw_3": game.rules.draw == 3,
        "no_recycle": own and game.position.recycles == looked,
        "par": stars == 3,
        "hard": own and saved.difficulty == "hard",
    }
    return [code for code, earned in earns.items() if earned]
