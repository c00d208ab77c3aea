"""Everything stored about one player, as JSON."""

import asyncio
import json
from datetime import date
from itertools import product

from bot.store.accounts.privacy import PLAYER_COLUMNS
from bot.store.database import Sql
from bot.store.events.entries import secret_games
from bot.store.inspection import pace

FORMAT = 2  # goes up when a column is renamed or dropped


async def as_json(sql: Sql, player_id: int, first_open_day: date) -> bytes:
    """Less other people's ids, the solver's lines, and the cards of whatever is still open."""
    tables = {
        table: await sql.records(
            f"SELECT * FROM {table} WHERE {' OR '.join(f'{c} = :id' for c in columns)}",
            {"id": player_id},
        )
        for table, columns in PLAYER_COLUMNS.items()
    }
    racing = await sql.column(
        "SELECT id FROM races WHERE NOT announced AND stage IN ('lobby', 'running')"
    )
    in_events = set(await secret_games(sql, player_id))
    for row in tables["games"]:
        del row["plan"]
        row["pace"] = pace.readable(row["pace"]) if isinstance(row["pace"], bytes) else None
        open_daily = str(row["day"] or "") >= first_open_day.isoformat()
        if (
            row["outcome"] is None
            or open_daily
            or row["race_id"] in racing
            or row["id"] in in_events
        ):
            row.update(deck=None, deal_number=None, log=None, undone=None)
    for row in tables["races"]:
        del row["deck"], row["plan"]
    for row in tables["sign_ins"]:
        del row["hash"]
    for table in ("coops", "admin_log"):
        for row, column in product(tables[table], PLAYER_COLUMNS[table]):
            row[column] = row[column] if row[column] == player_id else None
    text = await asyncio.to_thread(
        json.dumps, {"format": FORMAT, **tables}, ensure_ascii=False, indent=1, default=repr
    )
    return text.encode()
