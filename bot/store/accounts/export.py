"""Everything stored about one player, as JSON."""

import json
from collections.abc import AsyncIterator
from datetime import date
from typing import Any

from bot.facts.games import Kind
from bot.store.accounts.privacy import PLAYER_COLUMNS
from bot.store.database import Sql
from bot.store.events.entries import secret_games
from bot.store.inspection import pace

FORMAT = 2  # goes up when a column is renamed or dropped

_LEFT_OUT = {
    "games": ("plan",),
    "races": ("deck", "plan"),
    "sign_ins": ("hash",),
    "puzzles": ("idea", "text"),
}


async def as_json(snapshot: Sql, player_id: int, first_open_day: date) -> AsyncIterator[str]:
    """Write one JSON object in small pieces, with a list of the player's rows for each table."""
    yield f'{{\n "format": {FORMAT}'
    for table in PLAYER_COLUMNS:
        yield f',\n "{table}": ['
        comma = ""
        async for rows in _rows(snapshot, table, player_id, first_open_day):
            listed = json.dumps(rows, ensure_ascii=False, indent=1, default=repr)
            yield comma + listed[1:-2].replace("\n", "\n ")  # without its brackets, one level in
            comma = ","
        yield "\n ]" if comma else "]"
    yield "\n}"


async def _rows(
    sql: Sql, table: str, player_id: int, first_open_day: date
) -> AsyncIterator[list[dict[str, Any]]]:
    """Read a table's rows, less other people's ids, the solver's lines and any secret cards."""
    columns = PLAYER_COLUMNS[table]
    racing = in_events = []
    if table == "games":
        racing = await sql.column(
            "SELECT id FROM races WHERE NOT announced AND stage IN ('lobby', 'running')"
        )
        in_events = await secret_games(sql, player_id)
    theirs = " OR ".join(f"{column} = :id" for column in columns)
    async for rows in sql.batches(f"SELECT * FROM {table} WHERE {theirs}", {"id": player_id}):
        for row in rows:
            for column in _LEFT_OUT.get(table, ()):
                del row[column]
            row.update({column: None for column in columns if row[column] != player_id})
            if table != "games":
                continue
            row["pace"] = pace.readable(row["pace"]) if isinstance(row["pace"], bytes) else None
            if (
                row["outcome"] is None
                or str(row["day"] or "") >= first_open_day.isoformat()
                or row["kind"] == Kind.PUZZLE
                or row["race_id"] in racing
                or row["id"] in in_events
            ):
                row.update(deck=None, deal_number=None, log=None, undone=None, wiped=None)
        yield rows
