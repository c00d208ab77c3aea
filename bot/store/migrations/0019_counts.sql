-- A game counts for the best that its player reached on their own: the highest score, the most cards
-- home, and the moves to that score. These are NULL where that was not kept, and such a game ranks by
-- its last score, as it did when it was played.
ALTER TABLE games ADD COLUMN own_score INTEGER;
ALTER TABLE games ADD COLUMN own_home INTEGER;
ALTER TABLE games ADD COLUMN own_moves INTEGER;
ALTER TABLE results ADD COLUMN own_score INTEGER;
ALTER TABLE results ADD COLUMN own_home INTEGER;
ALTER TABLE results ADD COLUMN own_moves INTEGER;

-- Events that exist already keep to last scores, and to a share of par for own deals.
ALTER TABLE events ADD COLUMN by_count INTEGER NOT NULL DEFAULT 0;

-- A daily's stars, and the day that a win adds to its player's streak.
ALTER TABLE results ADD COLUMN stars INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN streak_day TEXT;
UPDATE results SET streak_day = day, stars = CASE
    WHEN assisted THEN 1
    WHEN score >= (SELECT par FROM dailies d WHERE d.day = results.day AND d.draw = results.draw) THEN 3
    ELSE 2 END
WHERE board = 'dailies' AND won;
CREATE INDEX streak_days ON results (player_id, streak_day) WHERE streak_day IS NOT NULL;

-- Lines gain the cards home, which break a tie, and a day's stars.
DROP TRIGGER place_standing;
ALTER TABLE standings RENAME TO old_standings;
ALTER TABLE places RENAME TO old_places;

CREATE TABLE standings (
    board TEXT NOT NULL,
    draw INTEGER NOT NULL,  -- 0 for streaks
    period TEXT NOT NULL,
    tier INTEGER NOT NULL,
    negated_points REAL NOT NULL,  -- a day of a streak and a race win are a point each
    negated_home INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    counted INTEGER NOT NULL,  -- how many results the points come from
    assisted INTEGER NOT NULL,  -- how many of those were
    seconds INTEGER NOT NULL,  -- on a day's board
    best_streak INTEGER NOT NULL,
    last_day TEXT NOT NULL,  -- of a streak, or on which a line of Form still holds
    stars INTEGER NOT NULL,  -- on a day's board
    PRIMARY KEY (player_id, board, draw, period)
) WITHOUT ROWID;

CREATE TABLE places (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    board TEXT NOT NULL,
    draw INTEGER NOT NULL,
    period TEXT NOT NULL,
    tier INTEGER NOT NULL,
    negated_points REAL NOT NULL,
    negated_home INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    counted INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    last_day TEXT NOT NULL,
    stars INTEGER NOT NULL,
    PRIMARY KEY (
        server_id, board, draw, period, tier, negated_points, negated_home, moves, player_id)
) WITHOUT ROWID;

INSERT INTO standings SELECT board, draw, period, tier, negated_points, 0, moves, player_id, counted,
    assisted, seconds, best_streak, last_day, CASE WHEN board != 'day' OR tier = 2 THEN 0 ELSE (
        SELECT coalesce(max(stars), 1) FROM results r WHERE r.board = 'dailies' AND r.day = s.period
        AND r.draw = s.draw AND r.player_id = s.player_id) END
FROM old_standings s;

INSERT INTO places SELECT server_id, board, draw, period, tier, negated_points, 0, moves, player_id,
    counted, assisted, seconds, best_streak, last_day, CASE WHEN board != 'day' THEN 0 ELSE (
        SELECT coalesce(max(stars), 0) FROM standings s WHERE s.player_id = p.player_id
        AND s.board = 'day' AND s.draw = p.draw AND s.period = p.period) END
FROM old_places p;

DROP TABLE old_standings;
DROP TABLE old_places;
CREATE UNIQUE INDEX places_by_player ON places (player_id, server_id, board, draw, period);

CREATE TRIGGER place_standing AFTER INSERT ON standings WHEN NEW.board != 'races'
BEGIN
    INSERT OR REPLACE INTO places SELECT server_id, NEW.board, NEW.draw, NEW.period, NEW.tier,
        NEW.negated_points, NEW.negated_home, NEW.moves, player_id, NEW.counted, NEW.assisted,
        NEW.seconds, NEW.best_streak, NEW.last_day, NEW.stars
    FROM listed WHERE player_id = NEW.player_id;
END;
