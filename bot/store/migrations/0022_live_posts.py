"""Daily posts that are kept up to date, and the triggers that mark one as outdated."""

import sqlite3
from collections.abc import Iterator

_STATEMENTS = (
    "ALTER TABLE players ADD COLUMN named_in_posts INTEGER NOT NULL DEFAULT 1",
    # The move that lost a daily, once the solver has looked: see bot/facts/posts.py.
    "ALTER TABLE results ADD COLUMN lost_at INTEGER",
    # The topics of its posts' talking points, the latest last.
    "ALTER TABLE servers ADD COLUMN topics TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE servers ADD COLUMN post_offered INTEGER NOT NULL DEFAULT 0",
    "UPDATE servers SET post_offered = 1 WHERE coalesce(channel_id, posted_day) IS NOT NULL",
    """CREATE TABLE live_posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,  -- NULL until it has arrived
    weekly INTEGER NOT NULL,
    topic TEXT,
    pictured TEXT NOT NULL,
    shown TEXT NOT NULL,
    changes INTEGER NOT NULL DEFAULT 1,
    changes_shown INTEGER NOT NULL DEFAULT 0,
    closed INTEGER NOT NULL DEFAULT 0,  -- it has been brought up to date since its daily closed
    next_edit_at REAL NOT NULL DEFAULT 0,
    UNIQUE (server_id, day)
)""",
)

_THEIR_SERVERS = "SELECT server_id FROM members WHERE player_id = NEW.{}"
# By name: what happens, and in which servers it counts. A move in a game fires none of these.
_TRIGGERS = {
    "daily_begun": (
        "INSERT ON games WHEN NEW.kind = 'daily' AND NEW.ranked",
        _THEIR_SERVERS.format("player_id"),
    ),
    "daily_ended": (
        "INSERT ON results WHEN NEW.board = 'dailies'",
        _THEIR_SERVERS.format("player_id"),
    ),
    "naming_changed": (
        "UPDATE OF named_in_posts ON players WHEN NEW.named_in_posts != OLD.named_in_posts",
        _THEIR_SERVERS.format("id"),
    ),
    "member_changed": (
        """UPDATE OF name, has_left ON members
        WHEN NEW.name != OLD.name OR NEW.has_left != OLD.has_left""",
        "NEW.server_id",
    ),
    "member_added": ("INSERT ON members", "NEW.server_id"),
    "member_erased": ("DELETE ON members", "OLD.server_id"),
    "barred": ("INSERT ON bars", "NEW.server_id"),
    "unbarred": ("DELETE ON bars", "OLD.server_id"),
    "removed": ("INSERT ON removals", "NEW.server_id"),
    "restored": ("DELETE ON removals", "OLD.server_id"),
}


def migrate(db: sqlite3.Connection) -> Iterator[float]:
    for statement in _STATEMENTS:
        db.execute(statement)
    for name, (event, servers) in _TRIGGERS.items():
        db.execute(
            f"""CREATE TRIGGER outdate_posts_{name} AFTER {event} BEGIN
            UPDATE live_posts SET changes = changes + 1 WHERE server_id IN ({servers}); END"""
        )
    yield 1
