-- A puzzle is one of a day's three, or comes from a player's own game, or else is in the pool.
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    day TEXT,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,  -- whose mistake it was
    level TEXT NOT NULL,
    idea TEXT NOT NULL,
    text TEXT NOT NULL  -- as `Puzzle.text` writes it, with the hidden cards and the answer
);
CREATE UNIQUE INDEX puzzles_by_day ON puzzles (day, level) WHERE day IS NOT NULL;
CREATE INDEX puzzles_by_player ON puzzles (player_id, day);

CREATE TABLE puzzle_answers (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    choice INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    PRIMARY KEY (player_id, puzzle_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_answers_by_puzzle ON puzzle_answers (puzzle_id, choice);

-- A day's three puzzles, once a player has answered them all.
CREATE TABLE puzzle_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    in_time INTEGER NOT NULL,  -- finished before the day closed, so it keeps the streak
    UNIQUE (player_id, day)
);

-- As `shares`, for a finished set.
CREATE TABLE puzzle_shares (
    set_id INTEGER NOT NULL REFERENCES puzzle_sets ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    place_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (set_id, place_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_shares_by_player ON puzzle_shares (player_id);

-- Whether the game has been searched for mistakes that make puzzles.
ALTER TABLE results ADD COLUMN searched INTEGER NOT NULL DEFAULT 0;
