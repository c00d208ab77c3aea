CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    deals INTEGER NOT NULL,
    days INTEGER NOT NULL,
    draw INTEGER NOT NULL,
    difficulty TEXT NOT NULL,
    repeat TEXT,  -- weekly or monthly
    own_deals INTEGER NOT NULL,
    role_id INTEGER,
    account_age INTEGER NOT NULL,  -- in days
    zone TEXT NOT NULL,  -- repeats keep to its clocks
    first_start REAL NOT NULL,  -- of the series
    starts_at REAL NOT NULL,
    ends_at REAL NOT NULL,
    cancelled INTEGER NOT NULL DEFAULT 0,
    closed INTEGER NOT NULL DEFAULT 0,  -- it is over, and so are all its games
    secret BLOB NOT NULL,  -- keys the marks in event_attempts
    owed TEXT,  -- the post still to be made: announcement or ending
    post_at REAL NOT NULL,
    sending_since REAL,  -- that post was begun then, and may or may not have arrived
    trouble TEXT  -- why it could not be made
);
CREATE INDEX events_by_server ON events (server_id, closed, ends_at);
CREATE INDEX events_to_close ON events (ends_at) WHERE NOT closed;
CREATE INDEX events_to_post ON events (post_at) WHERE owed IS NOT NULL;

-- The deals that all entrants share, until the event closes.
CREATE TABLE event_deals (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    number INTEGER NOT NULL,
    deck TEXT NOT NULL,
    plan TEXT NOT NULL,
    PRIMARY KEY (event_id, number)
) WITHOUT ROWID;

-- Deals with a par that nobody has seen. Each goes to one entrant.
CREATE TABLE spare_deals (
    id INTEGER PRIMARY KEY,
    draw INTEGER NOT NULL,
    difficulty TEXT NOT NULL,
    deck TEXT NOT NULL,
    plan TEXT NOT NULL,
    par INTEGER NOT NULL
);

-- How many deals someone has begun, by a keyed hash. It outlives an erasure, until the event closes.
CREATE TABLE event_attempts (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    mark BLOB NOT NULL,
    begun INTEGER NOT NULL,
    PRIMARY KEY (event_id, mark)
) WITHOUT ROWID;

CREATE TABLE event_games (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    par INTEGER,  -- of an entrant's own deal
    points INTEGER,  -- once it has ended
    UNIQUE (event_id, player_id, number)
);
CREATE INDEX event_games_by_player ON event_games (player_id);

-- Totals of the games that have ended, less any that an admin removed.
CREATE TABLE entrants (
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    negated_points INTEGER NOT NULL,
    negated_wins INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    played INTEGER NOT NULL,
    PRIMARY KEY (player_id, event_id)
) WITHOUT ROWID;
CREATE INDEX entrants_in_order
ON entrants (event_id, negated_points, negated_wins, moves, player_id, played);
