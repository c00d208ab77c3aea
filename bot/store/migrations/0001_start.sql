-- Times are seconds since 1970 and days are ISO dates, both in UTC.
-- Every column that names a player refers to players(id), so one DELETE erases them everywhere.
-- Only bars stand apart, since someone can be barred who has never played.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    theme TEXT NOT NULL DEFAULT 'classic',
    text_only INTEGER NOT NULL DEFAULT 0,
    auto_play INTEGER NOT NULL DEFAULT 1,
    draw INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    removed_at REAL,
    channel_id INTEGER,  -- of the daily post
    hour INTEGER NOT NULL DEFAULT 0,
    paused TEXT,  -- why the posts have stopped
    posted_day TEXT,
    sending_since REAL  -- a post was begun then, and may or may not have arrived
);
CREATE INDEX servers_posting ON servers (hour) WHERE channel_id IS NOT NULL;

CREATE TABLE members (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player_id);

CREATE TABLE dailies (
    day TEXT NOT NULL,
    draw INTEGER NOT NULL,
    deck TEXT NOT NULL,
    plan TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    secret BLOB NOT NULL,  -- keys the marks in attempts
    PRIMARY KEY (day, draw)
);

-- A keyed hash for each ranked attempt. It outlives an erasure, until the day closes.
CREATE TABLE attempts (
    day TEXT NOT NULL,
    mark BLOB NOT NULL,
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;

CREATE TABLE races (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    host_id INTEGER REFERENCES players ON DELETE SET NULL,
    draw INTEGER NOT NULL,
    difficulty TEXT NOT NULL,
    minutes INTEGER NOT NULL,
    stage TEXT NOT NULL,  -- lobby, running, ended or closed
    deadline REAL NOT NULL,  -- of the lobby, then of the race
    message_id INTEGER,
    deck TEXT NOT NULL DEFAULT '',
    plan TEXT NOT NULL DEFAULT '',
    notice TEXT NOT NULL DEFAULT '',
    reposted INTEGER NOT NULL DEFAULT 0,
    announced INTEGER NOT NULL DEFAULT 0  -- the public message is final
);
CREATE INDEX races_live ON races (id) WHERE NOT announced;
CREATE INDEX races_by_host ON races (host_id);
CREATE INDEX races_by_server ON races (server_id);

-- AUTOINCREMENT: an old button must never come to name a newer game.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,  -- NULL in co-op
    deck TEXT NOT NULL,
    draw INTEGER NOT NULL,
    passes INTEGER,
    scoring TEXT NOT NULL,
    difficulty TEXT,  -- NULL for a chosen deal
    deal_number INTEGER,
    ranked INTEGER NOT NULL,
    day TEXT,  -- the daily whose cards these are
    race_id INTEGER REFERENCES races ON DELETE SET NULL,  -- the race whose cards these are
    rival_id INTEGER REFERENCES games ON DELETE SET NULL,  -- the game that this one challenges
    started_at REAL NOT NULL,
    deadline REAL,
    version INTEGER NOT NULL,
    undos INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    seconds REAL NOT NULL,
    tapped_at REAL NOT NULL,
    score INTEGER NOT NULL,  -- score, moves and home follow from the log; kept for standings
    moves INTEGER NOT NULL,
    home INTEGER NOT NULL,
    outcome TEXT,  -- won, resigned, replaced, expired or damaged
    ended_at REAL,
    plan TEXT NOT NULL,
    log TEXT NOT NULL,
    undone TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_game ON games (player_id) WHERE outcome IS NULL;
CREATE INDEX games_by_player ON games (player_id);
CREATE INDEX games_due ON games (deadline) WHERE outcome IS NULL AND deadline IS NOT NULL;
CREATE INDEX games_by_race ON games (race_id) WHERE race_id IS NOT NULL;
CREATE INDEX games_by_rival ON games (rival_id) WHERE rival_id IS NOT NULL;

CREATE TABLE results (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    board TEXT,  -- dailies or free; NULL when unranked
    draw INTEGER NOT NULL,
    scoring TEXT NOT NULL,
    day TEXT NOT NULL,
    won INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    score INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    race_won INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX results_by_player ON results (player_id, board, draw, day);
CREATE UNIQUE INDEX one_ranked_daily ON results (day, draw, player_id) WHERE board = 'dailies';

-- Each player's own totals, kept in step with results.
CREATE TABLE standings (
    board TEXT NOT NULL,
    draw INTEGER NOT NULL,  -- 0 for streaks
    period TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points REAL NOT NULL,  -- for streaks: the latest run of days
    games INTEGER NOT NULL,  -- for streaks: the longest run
    assisted INTEGER NOT NULL,
    last_day TEXT NOT NULL,  -- of a streak
    PRIMARY KEY (board, draw, period, player_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_player ON standings (player_id);

CREATE TABLE bars (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;
CREATE INDEX bars_by_player ON bars (player_id);

CREATE TABLE removals (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (server_id, game_id)
) WITHOUT ROWID;
CREATE INDEX removals_by_game ON removals (game_id);
CREATE INDEX removals_by_player ON removals (player_id);

-- Every board of every server, in order, so that a page costs the same however large the rest.
CREATE TABLE places (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    board TEXT NOT NULL,
    draw INTEGER NOT NULL,
    period TEXT NOT NULL,
    tier INTEGER NOT NULL,
    minus_points REAL NOT NULL,
    moves INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    assisted INTEGER NOT NULL,
    extra INTEGER NOT NULL,
    last_day TEXT NOT NULL,
    PRIMARY KEY (server_id, board, draw, period, tier, minus_points, moves, player_id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX places_by_player ON places (player_id, server_id, board, draw, period);

-- A player's lines in the shape of places, before any admin's decision.
CREATE VIEW day_lines AS
SELECT 'day' AS board, draw, day AS period, CASE WHEN won THEN assisted ELSE 2 END AS tier,
    -score AS minus_points, moves, player_id, assisted, seconds AS extra, '' AS last_day
FROM results WHERE results.board = 'dailies';
CREATE VIEW own_lines AS
SELECT * FROM day_lines UNION ALL
SELECT board, draw, period, 0, -points, 0, player_id, assisted, games, last_day FROM standings;

CREATE VIEW listed AS SELECT server_id, player_id FROM members m
WHERE NOT EXISTS (SELECT 1 FROM bars WHERE server_id = m.server_id AND player_id = m.player_id);

-- These copy own lines to places. The code then corrects those that a removal changes.
CREATE TRIGGER place_daily AFTER INSERT ON results WHEN NEW.board = 'dailies'
BEGIN
    INSERT INTO places SELECT server_id, d.* FROM listed JOIN day_lines d USING (player_id)
    WHERE player_id = NEW.player_id AND draw = NEW.draw AND period = NEW.day;
END;

CREATE TRIGGER place_standing AFTER INSERT ON standings
BEGIN
    INSERT OR REPLACE INTO places SELECT server_id, NEW.board, NEW.draw, NEW.period, 0, -NEW.points,
        0, player_id, NEW.assisted, NEW.games, NEW.last_day
    FROM listed WHERE player_id = NEW.player_id;
END;

-- BEFORE, since a change of name replaces the member's row.
CREATE TRIGGER place_newcomer BEFORE INSERT ON members WHEN NOT EXISTS (
    SELECT 1 FROM members WHERE server_id = NEW.server_id AND player_id = NEW.player_id
    UNION ALL SELECT 1 FROM bars WHERE server_id = NEW.server_id AND player_id = NEW.player_id)
BEGIN
    INSERT INTO places SELECT NEW.server_id, * FROM own_lines WHERE player_id = NEW.player_id;
END;

CREATE TABLE racers (
    race_id INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    replaces INTEGER NOT NULL,  -- the game they agreed to give up, or 0
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    UNIQUE (race_id, player_id)
);
CREATE INDEX racers_by_player ON racers (player_id);
CREATE INDEX racers_by_game ON racers (game_id);

CREATE TABLE coops (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    starter_id INTEGER REFERENCES players ON DELETE SET NULL,
    turns INTEGER NOT NULL,
    turn_of INTEGER REFERENCES players ON DELETE SET NULL,
    turn_since REAL NOT NULL
);
CREATE INDEX coops_by_channel ON coops (channel_id);
CREATE INDEX coops_by_server ON coops (server_id);
CREATE INDEX coops_by_starter ON coops (starter_id);
CREATE INDEX coops_by_turn ON coops (turn_of);
CREATE INDEX coops_taking_turns ON coops (turn_since) WHERE turns;

CREATE TABLE coop_seats (
    game_id INTEGER NOT NULL REFERENCES coops ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    UNIQUE (game_id, player_id)
);
CREATE INDEX coop_seats_by_player ON coop_seats (player_id);

CREATE TABLE coop_taps (
    game_id INTEGER NOT NULL REFERENCES coops ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    moves INTEGER NOT NULL,
    home INTEGER NOT NULL,
    turned INTEGER NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE INDEX coop_taps_by_player ON coop_taps (player_id);
