"""Players who have the same name. Every name that is shown beside others comes through here."""

from collections import Counter
from collections.abc import Mapping

from bot.facts.names import name_key, tagged
from bot.store.database import Sql

_AT_ONCE = 1000  # a statement takes only so many values


async def told_apart(sql: Sql, server_id: int | None, names: Mapping[int, str]) -> dict[int, str]:
    """Tag each name that another of these players has too, or anyone who has played in the server.

    So a player reads the same on every page of a list, and where they are named alone.
    """
    keys = {player_id: name_key(name) for player_id, name in names.items()}
    counts, pairs, shown = Counter(keys.values()), [*keys.items()], dict(names)
    for start in range(0, len(pairs), _AT_ONCE):
        some = pairs[start : start + _AT_ONCE]
        rows = await sql.all(
            f"""WITH asked (id, key) AS (VALUES {", ".join(["(?, ?)"] * len(some))})
            SELECT id, coalesce(username, ''), EXISTS (
                SELECT 1 FROM members INDEXED BY members_by_name
                WHERE server_id = ? AND name_key = key AND player_id != id)
            FROM asked LEFT JOIN players USING (id)""",
            [*(value for pair in some for value in pair), server_id],
        )
        for player_id, username, is_taken in rows:
            if is_taken or counts[keys[player_id]] > 1:
                shown[player_id] = tagged(names[player_id], player_id, username)
    return shown
