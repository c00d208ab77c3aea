"""Badges, and the stars of each day. They are written with a result, and never taken away."""

from collections.abc import Iterable
from datetime import date

from bot.facts.games import Kind
from bot.facts.progress import (
    STREAK_DAYS,
    Badge,
    Earned,
    Month,
    Progress,
    Trophy,
    month_closes_at,
    next_badge,
    trophy_for,
)
from bot.facts.ranking import Period
from bot.store.database import Sql
from bot.store.games import SavedGame
from engine.game import Game
from engine.rules import Difficulty, Scoring

_KINDS = (Kind.FREE, Kind.DAILY, Kind.RACE, Kind.EVENT)
_STOCK = 24  # cards


async def record(tx: Sql, saved: SavedGame, stars: int, unseen: bool) -> None:
    """Store what a game has earned, after its result. `unseen` says that its cards were new."""
    assert saved.player_id is not None and saved.ended_at is not None
    if saved.kind not in _KINDS:
        return
    badges = _for_win(saved, stars) if unseen and saved.game.position.won else []
    total = new_trophy = None
    if saved.day is not None and saved.ended_at <= month_closes_at(saved.day):
        before, total = await _add_stars(tx, saved.player_id, saved.day, stars)
        if (trophy := trophy_for(total)) != trophy_for(before):
            new_trophy = trophy
            badges += [Badge.TROPHY, Badge.GOLD] if trophy is Trophy.GOLD else [Badge.TROPHY]
    held = await _badges(tx, saved.player_id)
    await award(tx, saved.player_id, set(badges) - held, saved.id)
    # No result has named a badge that came without a game, as a streak does by puzzles.
    await tx.run(
        "UPDATE badges SET game_id = ? WHERE player_id = ? AND game_id IS NULL",
        (saved.id, saved.player_id),
    )
    await tx.run(
        "UPDATE results SET trophy = ?, month_stars = ?, goal = ? WHERE game_id = ?",
        (new_trophy, total, next_badge(held.union(badges)), saved.id),
    )


async def award(tx: Sql, player_id: int, badges: Iterable[Badge], game_id: int | None) -> None:
    """Give a player those of these badges that they lack, naming the game that earned them."""
    for badge in badges:
        await tx.run("INSERT OR IGNORE INTO badges VALUES (?, ?, ?)", (player_id, badge, game_id))


async def award_streak(tx: Sql, player_id: int, days: int, game_id: int | None) -> None:
    reached = [badge for badge, least in STREAK_DAYS.items() if days >= least]
    await award(tx, player_id, reached, game_id)


async def without_a_game(sql: Sql, player_id: int) -> list[Badge]:
    """List a player's badges that no game's result has named yet."""
    statement = "SELECT badge FROM badges WHERE player_id = ? AND game_id IS NULL"
    return [*map(Badge, await sql.column(statement, (player_id,)))]


async def earned_by(sql: Sql, game_id: int) -> Earned:
    rows = await sql.all(
        """SELECT trophy, month_stars, goal, counts_as != 'fresh' AND g.day IS NULL, badge
        FROM results r JOIN games g ON g.id = r.game_id
        LEFT JOIN badges b ON b.player_id = r.player_id AND b.game_id = r.game_id
        WHERE r.game_id = ?""",
        (game_id,),
    )
    if not rows:
        return Earned()
    (trophy, month_stars, goal, known_deal, _), badges = rows[0], {row[-1] for row in rows}
    return Earned(
        badges=tuple(badge for badge in Badge if badge in badges),
        trophy=Trophy(trophy) if trophy else None,
        month_stars=month_stars,
        # A race is decided after its winner's game has ended, so that badge may come later.
        goal=Badge(goal) if goal and goal not in badges else None,
        known_deal=bool(known_deal),
    )


async def load(sql: Sql, player_id: int, day: date) -> Progress:
    """Load a player's progress, with the calendar of the month that holds `day`."""
    totals = await sql.all(
        """SELECT date(day, 'start of month'), sum(stars) FROM daily_stars
        WHERE player_id = ? GROUP BY 1""",
        (player_id,),
    )
    return Progress(
        badges=await _badges(sql, player_id),
        month=await _month(sql, player_id, day),
        totals={date.fromisoformat(first): stars for first, stars in totals},
    )


def _for_win(saved: SavedGame, stars: int) -> list[Badge]:
    rules = saved.game.rules
    # A relaxed game keeps no record of help.
    own = not saved.assisted and rules.scoring is not Scoring.RELAXED
    earns = {
        Badge.WIN: True,
        Badge.OWN_WIN: own,
        Badge.DAILY_WIN: saved.day is not None,
        Badge.DRAW_3: rules.draw == 3,
        Badge.NO_RECYCLE: own and _never_recycled(saved.game),
        Badge.PAR: stars == 3,
        Badge.HARD: own and saved.difficulty is Difficulty.HARD,
    }
    return [badge for badge, earned in earns.items() if earned]


def _never_recycled(won: Game) -> bool:
    """Tell whether a win took one pass, apart from a look through before any card was moved.

    A win empties the stock, so the presses in its log tell this with no replay.
    """
    a_pass, log = _STOCK // won.rules.draw, won.log.replace(";", ",")
    return log.removeprefix("d," * (a_pass + 1)).count("d") == a_pass


async def _add_stars(tx: Sql, player_id: int, day: date, stars: int) -> tuple[int, int]:
    """Keep a day's best stars, and return its month's total before and after."""
    month = await _month(tx, player_id, day)
    had = month.days.get(day, 0)
    best = max(had, stars)
    await tx.run("INSERT OR REPLACE INTO daily_stars VALUES (?, ?, ?)", (player_id, str(day), best))
    return month.stars, month.stars + best - had


async def _month(sql: Sql, player_id: int, day: date) -> Month:
    first, last = Period.MONTH.span(day)
    rows = await sql.all(
        "SELECT day, stars FROM daily_stars WHERE player_id = ? AND day BETWEEN ? AND ?",
        (player_id, str(first), str(last)),
    )
    return Month(first, {date.fromisoformat(text): stars for text, stars in rows})


async def _badges(sql: Sql, player_id: int) -> frozenset[Badge]:
    codes = await sql.column("SELECT badge FROM badges WHERE player_id = ?", (player_id,))
    return frozenset(map(Badge, codes))
