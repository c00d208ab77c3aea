"""Every attempt at a deal, wherever it was played, and which of them count in a server."""

from typing import NamedTuple

from bot.facts.clock import day_of
from bot.store.accounts.namesakes import told_apart
from bot.store.database import Sql
from engine.copies.field import Attempt, Earlier

_LONGEST_LOG = 3000  # characters, which hold more moves than are compared
_FURTHEST = f"substr(coalesce(nullif(wiped, ''), log || undone), 1, {_LONGEST_LOG})"
_EARLIER, _LOOKED_AT = 5, 50  # of a player's games
_FEWEST_MOVES = 30
# The first half lets the indexes be used.
_ON_DEAL = "substr(deck, 1, 23) = substr(:deck, 1, 23) AND deck = :deck AND draw = :draw"
_THEIRS = "WHERE server_id = :server AND player_id = g.player_id"
# Whoever leaves a server stays in its events' standings.
_IS_LISTED = f"""(EXISTS (SELECT 1 FROM listed {_THEIRS})
    OR g.kind = 'event' AND NOT EXISTS (SELECT 1 FROM bars {_THEIRS}))"""
_NOT_REMOVED = "NOT EXISTS (SELECT 1 FROM removals WHERE server_id = :server AND game_id = g.id)"


class Deal(NamedTuple):
    deck: str
    draw: int


async def on_deal(sql: Sql, deal: Deal) -> list[Attempt]:
    """List all attempts at a deal, including open ones. An erased one has a negative id."""
    rows = await sql.all(
        f"""SELECT id, player_id, {_FURTHEST}, assisted,
            started_at + 0, tapped_at + 0
        FROM games WHERE {_ON_DEAL} AND player_id IS NOT NULL AND outcome IS NOT 'damaged'
        UNION ALL SELECT -id, NULL, log, assisted, started_at, tapped_at
        FROM erased_attempts WHERE {_ON_DEAL}""",
        deal._asdict(),
    )
    return [Attempt(*row) for row in rows]


async def earlier_games(sql: Sql, game_id: int) -> list[Earlier]:
    """List the last few unassisted ranked games by this game's player, on other deals."""
    rows = await sql.all(
        f"""SELECT g.deck, g.draw, substr(g.log, 1, {_LONGEST_LOG})
        FROM games this CROSS JOIN games g ON g.id IN (
            SELECT id FROM games INDEXED BY games_by_player
            WHERE player_id = this.player_id AND id < this.id ORDER BY id DESC LIMIT {_LOOKED_AT})
        WHERE this.id = ? AND g.ranked AND NOT g.assisted AND g.outcome != 'damaged'
            AND g.moves >= {_FEWEST_MOVES} AND g.deck != this.deck
        ORDER BY g.id DESC LIMIT {_EARLIER}""",
        (game_id,),
    )
    return [Earlier(*row) for row in rows]


async def count_on_deal(sql: Sql, deal: Deal) -> int:
    statement = "SELECT count(*) FROM games WHERE substr(deck, 1, 23) = substr(?, 1, 23)"
    return int(await sql.value(statement, (deal.deck,)))


async def counted_on_deal(sql: Sql, server_id: int, deal: Deal) -> list[int]:
    """The games whose results count in this server."""
    return await sql.column(
        f"""SELECT id FROM games g WHERE {_ON_DEAL} AND {_IS_LISTED} AND {_NOT_REMOVED}
        AND EXISTS (SELECT 1 FROM results WHERE game_id = g.id AND (board IS NOT NULL OR EXISTS (
            SELECT 1 FROM event_games JOIN events e ON e.id = event_id
            WHERE game_id = g.id AND server_id = :server))) ORDER BY id""",
        {"server": server_id, **deal._asdict()},
    )


async def contest_results(sql: Sql, server_id: int, since: float) -> dict[Deal, list[int]]:
    """Unassisted results that count here, of contests on shared cards that closed after `since`.

    Events come first, then the latest deals; and on each deal, the highest scores.
    """
    rows = await sql.all(
        f"""SELECT deck, g.draw, group_concat(g.score || ' ' || g.id) FROM (
            SELECT game_id FROM listed CROSS JOIN results USING (player_id)
            WHERE server_id = :server AND board IN ('dailies', 'free', 'races') AND draw IN (1, 3)
                AND day >= :day
            UNION ALL SELECT game_id FROM events CROSS JOIN event_games ON event_id = id
            WHERE server_id = :server AND ends_at > :since AND NOT cancelled AND NOT own_deals
                AND points IS NOT NULL)
        CROSS JOIN games g ON id = game_id
        WHERE deadline > :since AND NOT assisted AND {_IS_LISTED} AND {_NOT_REMOVED}
        GROUP BY deck, g.draw ORDER BY max(kind = 'event') DESC, min(id) DESC""",
        {"server": server_id, "since": since, "day": day_of(since - 86400).isoformat()},
    )
    return {Deal(deck, draw): _best_first(results) for deck, draw, results in rows}


def _best_first(results: str) -> list[int]:
    pairs = (result.split() for result in results.split(","))
    return [int(game_id) for _, game_id in sorted(pairs, key=lambda pair: -float(pair[0]))]


async def has_had_attempt(sql: Sql, player_id: int, kind: str, deal: Deal) -> bool:
    """Whether their ranked attempt at it is over."""
    statement = f"""SELECT 1 FROM games INDEXED BY games_by_player
        WHERE player_id = :player AND kind = :kind AND {_ON_DEAL}
            AND ranked AND outcome IS NOT NULL"""
    return bool(await sql.one(statement, {"player": player_id, "kind": kind, **deal._asdict()}))


async def listed_name(sql: Sql, server_id: int, game_id: int) -> str | None:
    """Name the player of one of a server's results, unless they are off its boards."""
    row = await sql.one(
        f"""SELECT player_id, name FROM games g JOIN members USING (player_id)
        WHERE id = :game AND server_id = :server AND {_IS_LISTED}""",
        {"game": game_id, "server": server_id},
    )
    return (await told_apart(sql, server_id, dict([row])))[row[0]] if row else None


async def member_name(sql: Sql, server_id: int, game_id: int) -> str | None:
    """Name a game's player as this server knows them, if they are a member."""
    row = await sql.one(
        """SELECT player_id, name FROM games JOIN members USING (player_id)
        WHERE id = ? AND server_id = ? AND NOT has_left""",
        (game_id, server_id),
    )
    return (await told_apart(sql, server_id, dict([row])))[row[0]] if row else None


async def keep_nameless(tx: Sql, player_id: int, since: float) -> None:
    """Keep, unnamed, an erased player's moves in shared contests that closed after `since`."""
    await tx.run(
        f"""INSERT INTO erased_attempts
            (deck, draw, log, assisted, started_at, tapped_at, closes_at)
        SELECT * FROM (
            SELECT deck, draw, {_FURTHEST} AS moves, assisted,
                started_at, tapped_at, coalesce(
                    deadline, strftime('%s', day, '+1 day') + 0,
                    (SELECT deadline FROM races WHERE id = race_id)) AS closes_at
            FROM games g WHERE player_id = :player AND outcome IS NOT 'damaged' AND NOT EXISTS (
                SELECT 1 FROM event_games WHERE game_id = g.id AND par IS NOT NULL))
        WHERE closes_at > max(:since, started_at) AND moves != ''""",
        {"player": player_id, "since": since},
    )


async def forget_nameless(tx: Sql, before: float) -> None:
    await tx.run("DELETE FROM erased_attempts WHERE closes_at <= ?", (before,))
