-- How many taps came after a pause of each length. inspection/pace.py has the form.
ALTER TABLE games ADD COLUMN pace BLOB NOT NULL DEFAULT x'';

-- Eight cards tell deals apart, in a sixth of the room.
CREATE INDEX games_by_deal ON games (substr(deck, 1, 23));

-- The moves of an erased attempt at a contest, so that erasing a second account hides no copy.
CREATE TABLE erased_attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    deck TEXT NOT NULL,
    draw INTEGER NOT NULL,
    log TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    started_at REAL NOT NULL,
    tapped_at REAL NOT NULL,
    closes_at REAL NOT NULL  -- of its contest
);
CREATE INDEX erased_attempts_by_deal ON erased_attempts (substr(deck, 1, 23));
