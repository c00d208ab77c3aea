"""Where a player is named, and erasing them from all of it."""

from bot.store.database import Sql
from bot.store.ranking import bars
from bot.store.servers import roles

# Each table that names a player, and the columns that do. A test holds this to the schema.
PLAYER_COLUMNS = {
    "players": ("id",),
    "members": ("player_id",),
    "games": ("player_id",),
    "results": ("player_id",),
    "badges": ("player_id",),
    "daily_stars": ("player_id",),
    "shares": ("player_id",),
    "puzzles": ("player_id",),
    "puzzle_answers": ("player_id",),
    "puzzle_sets": ("player_id",),
    "puzzle_shares": ("player_id",),
    "standings": ("player_id",),
    "places": ("player_id",),
    "bars": ("player_id",),
    "removals": ("player_id",),
    "races": ("host_id",),
    "racers": ("player_id",),
    "coops": ("starter_id", "turn_of"),
    "coop_seats": ("player_id",),
    "coop_taps": ("player_id",),
    "event_games": ("player_id",),
    "entrants": ("player_id",),
    "sign_ins": ("player_id",),
    "role_holders": ("player_id",),
    "admin_log": ("admin_id", "player_id"),
}


async def erase(tx: Sql, player_id: int) -> bool:
    """Returns whether there was anything."""
    await roles.award_anew_without(tx, player_id)
    barred = await bars.leave_only_marks(tx, player_id)
    return bool(await tx.change("DELETE FROM players WHERE id = ?", (player_id,))) or barred
