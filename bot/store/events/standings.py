"""An event's entrants in order: by points, then wins, then fewer moves. Equals share a place."""

from bot.facts.events import Entrant, Event
from bot.store.accounts.namesakes import told_apart
from bot.store.database import Row, Sql

_ORDER = "negated_points, negated_wins, moves"
_LISTED = """entrants WHERE event_id = :event
    AND player_id NOT IN (SELECT player_id FROM bars WHERE server_id = :server)"""
# Taking the few who are barred away afterwards is quicker than looking each entrant up.
_COUNT = """SELECT (SELECT count(*) FROM entrants WHERE event_id = :event {0}) - (
    SELECT count(*) FROM bars CROSS JOIN entrants USING (player_id)
    WHERE server_id = :server AND event_id = :event {0})"""
_NAMED = f"""SELECT {_ORDER}, played, e.player_id, coalesce(m.name, p.name), username
    FROM ({{}}) e CROSS JOIN players p ON p.id = e.player_id
    LEFT JOIN members m ON m.server_id = :server AND m.player_id = e.player_id
    ORDER BY {_ORDER}, e.player_id"""


def _of(event: Event) -> dict[str, int]:
    return {"event": event.id, "server": event.server_id}


async def _named(sql: Sql, event: Event, chosen: str, **values: int) -> list[Row]:
    rows = await sql.all(_NAMED.format(chosen), _of(event) | values)
    names = await told_apart(sql, event.server_id, {row[4]: row[5] for row in rows})
    return [(*row[:5], names[row[4]], *row[6:]) for row in rows]


def _entrant(place: int, row: Row) -> Entrant:
    return Entrant(place, -row[0], -row[1], *row[2:])


async def count(sql: Sql, event: Event) -> int:
    return int(await sql.value(_COUNT.format(""), _of(event)))


async def count_as_good(sql: Sql, event: Event, one: Entrant) -> int:
    """Count the entrants ahead of this one or level with them, including this one."""
    return await _place(sql, event, (-one.points, -one.wins, one.moves + 1)) - 1


async def in_order(sql: Sql, event: Event, skip: int = 0, most: int = -1) -> list[Entrant]:
    chosen = f"SELECT * FROM {_LISTED} ORDER BY {_ORDER}, player_id LIMIT :most OFFSET :skip"
    rows = await _named(sql, event, chosen, skip=skip, most=most)
    place = await _place(sql, event, rows[0]) if rows and skip else 1
    found = []
    for at, row in enumerate(rows):
        if at and row[:3] != rows[at - 1][:3]:
            place = skip + at + 1
        found.append(_entrant(place, row))
    return found


async def of_player(sql: Sql, event: Event, player_id: int) -> Entrant | None:
    chosen = f"SELECT * FROM {_LISTED} AND player_id = :player"
    rows = await _named(sql, event, chosen, player=player_id)
    return _entrant(await _place(sql, event, rows[0]), rows[0]) if rows else None


async def around(sql: Sql, event: Event, one: Entrant) -> list[Entrant]:
    """List an entrant with the ones just above and below."""
    key = {"points": -one.points, "wins": -one.wins, "moves": one.moves, "player": one.player_id}
    before = f"AND ({_ORDER}, player_id) < (:points, :wins, :moves, :player)"
    above = int(await sql.value(_COUNT.format(before), _of(event) | key))
    return await in_order(sql, event, max(above - 1, 0), 3 if above else 2)


async def winners(sql: Sql, event: Event) -> list[Entrant]:
    """All who share first place. Nobody wins without a point, or before the event has closed."""
    if event.cancelled or not event.closed:
        return []
    best = f"SELECT {_ORDER} FROM {_LISTED} AND negated_points < 0 ORDER BY {_ORDER} LIMIT 1"
    chosen = f"SELECT * FROM {_LISTED} AND ({_ORDER}) = ({best})"
    return [_entrant(1, row) for row in await _named(sql, event, chosen)]


async def _place(sql: Sql, event: Event, row: Row) -> int:
    ahead = await sql.value(
        _COUNT.format(f"AND ({_ORDER}) < (:points, :wins, :moves)"),
        {**_of(event), "points": row[0], "wins": row[1], "moves": row[2]},
    )
    return int(ahead) + 1
