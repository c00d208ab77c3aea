"""Each game's kind, games that wait, the tray's setting, and a race's notice as a code."""

import sqlite3
from collections.abc import Iterator

from bot.store.schema import run_script

_BATCH = 20_000

_COLUMNS = """
ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'free';
-- 0 for the game in play. Of a player's others, the one that waited last has the highest.
ALTER TABLE games ADD COLUMN waiting INTEGER NOT NULL DEFAULT 0;
-- How many taps a restart or a rewind has just undone, which one Undo brings back.
ALTER TABLE games ADD COLUMN rewound INTEGER NOT NULL DEFAULT 0;
-- The finished game that this one plays on from.
ALTER TABLE games ADD COLUMN replays_id INTEGER REFERENCES games ON DELETE SET NULL;

ALTER TABLE players ADD COLUMN tray INTEGER NOT NULL DEFAULT 1;

UPDATE races SET notice = CASE
    WHEN notice LIKE 'Everyone left%' THEN 'everyone left'
    WHEN notice LIKE 'The host left%' THEN 'host left'
    WHEN notice LIKE 'Nobody started%' THEN 'not started'
    ELSE '' END;
"""

# A race is deleted with its server, and its games are then known by their deadline.
_KINDS = """
UPDATE games SET kind = CASE
    WHEN player_id IS NULL THEN 'coop' WHEN day IS NOT NULL THEN 'daily' ELSE 'race' END
WHERE id > ? AND id <= ?
    AND (player_id IS NULL OR coalesce(day, race_id, deadline) IS NOT NULL)
"""

_INDEXES = """
DROP INDEX one_open_game;
CREATE UNIQUE INDEX one_open_game_of_a_kind ON games (player_id, kind) WHERE outcome IS NULL;
CREATE UNIQUE INDEX one_game_in_play ON games (player_id) WHERE outcome IS NULL AND NOT waiting;
CREATE INDEX games_by_replayed ON games (replays_id) WHERE replays_id IS NOT NULL;
"""


def migrate(db: sqlite3.Connection) -> Iterator[float]:
    run_script(db, _COLUMNS)
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
    for after in range(0, last, _BATCH):
        db.execute(_KINDS, (after, after + _BATCH))
        yield 0.8 * min((after + _BATCH) / last, 1)
    run_script(db, _INDEXES)
    yield 1
