-- Ranking: plain columns, a board of hard deals, and corrections to the figures.
-- No game and no result is deleted.

DROP TRIGGER place_daily;
DROP TRIGGER place_standing;
DROP TRIGGER place_newcomer;
DROP VIEW own_lines;
DROP VIEW day_lines;
DROP VIEW listed;

ALTER TABLE servers ADD COLUMN hour_chosen INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET hour_chosen = 1 WHERE channel_id IS NOT NULL;

-- When a barred player erases their data, only a hash of their id stays, under the server's key.
ALTER TABLE servers ADD COLUMN bar_key BLOB;
CREATE TABLE erased_bars (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    mark BLOB NOT NULL,
    PRIMARY KEY (server_id, mark)
) WITHOUT ROWID;

ALTER TABLE members ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN checked_at REAL NOT NULL DEFAULT 0;  -- when Discord was last asked
CREATE INDEX members_who_left ON members (server_id, checked_at) WHERE has_left;

-- Who is on a server's boards.
CREATE VIEW listed AS SELECT server_id, player_id FROM members m WHERE NOT has_left
AND NOT EXISTS (SELECT 1 FROM bars WHERE server_id = m.server_id AND player_id = m.player_id);

ALTER TABLE results ADD COLUMN hard INTEGER NOT NULL DEFAULT 0;
UPDATE results SET hard = 1 WHERE game_id IN (SELECT id FROM games WHERE difficulty = 'hard');

-- Where the race was held, of a race win.
ALTER TABLE results ADD COLUMN race_server_id INTEGER REFERENCES servers ON DELETE SET NULL;
UPDATE results SET race_server_id = (
    SELECT server_id FROM games JOIN races ON races.id = race_id WHERE games.id = game_id)
WHERE race_won;
CREATE INDEX race_wins ON results (race_server_id, player_id) WHERE race_server_id IS NOT NULL;

-- fresh, chosen or repeat. A game that played on kept its original's difficulty and was assisted.
-- It is also the only unranked standard game with unlimited passes on a deal from the bot.
ALTER TABLE results ADD COLUMN counts_as TEXT NOT NULL DEFAULT 'fresh';
UPDATE results SET counts_as = CASE WHEN chosen AND nth = 1 THEN 'chosen' ELSE 'repeat' END
FROM (
    SELECT id, difficulty IS NULL OR g.day IS NOT NULL AS chosen,
        g.scoring = 'standard' AND passes IS NULL AS rankable,
        row_number() OVER (PARTITION BY g.player_id, deck ORDER BY id) AS nth
    FROM results JOIN games g ON id = game_id)
WHERE id = game_id AND board IS NULL AND (chosen OR rankable OR assisted AND nth > 1);

-- One that is still open must not count as fresh when it ends.
UPDATE games SET replays_id = (
    SELECT max(id) FROM games earlier
    WHERE player_id = games.player_id AND deck = games.deck AND id < games.id)
WHERE outcome IS NULL AND NOT ranked AND assisted AND difficulty IS NOT NULL AND day IS NULL;

ALTER TABLE standings RENAME TO old_standings;
ALTER TABLE places RENAME TO old_places;
DROP INDEX standings_by_player;
DROP INDEX places_by_player;

-- Each player's own line for each board, before any admin's decision.
-- Lines sort best first by tier, negated_points and moves, which order.py works out.
CREATE TABLE standings (
    board TEXT NOT NULL,
    draw INTEGER NOT NULL,  -- 0 for streaks
    period TEXT NOT NULL,
    tier INTEGER NOT NULL,
    negated_points REAL NOT NULL,  -- a day of a streak and a race win are a point each
    moves INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    counted INTEGER NOT NULL,  -- how many results the points come from
    assisted INTEGER NOT NULL,  -- how many of those were
    seconds INTEGER NOT NULL,  -- on a day's board
    best_streak INTEGER NOT NULL,
    last_day TEXT NOT NULL,  -- of a streak
    PRIMARY KEY (player_id, board, draw, period)
) WITHOUT ROWID;

-- The same lines for every server, in order, so that a page costs the same however large the rest.
CREATE TABLE places (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    board TEXT NOT NULL,
    draw INTEGER NOT NULL,
    period TEXT NOT NULL,
    tier INTEGER NOT NULL,
    negated_points REAL NOT NULL,
    moves INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    counted INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    last_day TEXT NOT NULL,
    PRIMARY KEY (server_id, board, draw, period, tier, negated_points, moves, player_id)
) WITHOUT ROWID;

INSERT INTO standings
SELECT 'day', draw, day, CASE WHEN won THEN assisted ELSE 2 END, -score, moves, player_id, 1,
    assisted, seconds, 0, ''
FROM results WHERE board = 'dailies' ORDER BY player_id, draw, day;

INSERT INTO standings
SELECT board, draw, period, 0, -points, 0, player_id, games, assisted, 0, 0, ''
FROM old_standings WHERE board != 'streaks' ORDER BY player_id, board, draw, period;

INSERT INTO places
SELECT server_id, board, draw, period, tier, minus_points, moves, player_id,
    CASE board WHEN 'day' THEN 1 ELSE extra END, assisted,
    CASE board WHEN 'day' THEN extra ELSE 0 END, 0, ''
FROM old_places WHERE board NOT IN ('streaks', 'races');

DROP TABLE old_standings;
DROP TABLE old_places;

-- Streaks and hard deals are worked out from the results: once for each player (server 0), and
-- again for each server that has removed a result of theirs.
CREATE TEMP TABLE corrected AS
SELECT DISTINCT server_id, player_id FROM removals JOIN listed USING (server_id, player_id);

CREATE TEMP VIEW counting AS
SELECT 0 AS server_id, * FROM results UNION ALL
SELECT server_id, r.* FROM corrected c CROSS JOIN results r USING (player_id)
WHERE NOT EXISTS (SELECT 1 FROM removals WHERE server_id = c.server_id AND game_id = r.game_id);

CREATE TEMP TABLE spans (span TEXT, best INTEGER);
INSERT INTO spans VALUES ('week', 5), ('month', 20), ('all', 100);

CREATE TEMP TABLE new_lines AS SELECT * FROM places LIMIT 0;

-- The rule only joins runs that were apart, so no streak shrinks.
INSERT INTO new_lines
WITH won AS (SELECT DISTINCT server_id, player_id, day FROM counting WHERE board = 'dailies' AND won),
gaps AS (
    SELECT *, julianday(day) - lag(julianday(day), 1, 0)
        OVER (PARTITION BY server_id, player_id ORDER BY day) AS gap FROM won),
numbered AS (
    SELECT *, sum(gap > 2) OVER (PARTITION BY server_id, player_id ORDER BY day) AS run FROM gaps),
runs AS (
    SELECT server_id, player_id, count(*) AS days, max(day) AS last_day,
        max(count(*)) OVER (PARTITION BY server_id, player_id) AS longest
    FROM numbered GROUP BY server_id, player_id, run)
SELECT server_id, 'streaks', 0, 'all', 0, -days, 0, player_id, days, 0, 0, longest, max(last_day)
FROM runs GROUP BY server_id, player_id;

INSERT INTO new_lines
WITH scores AS (
    SELECT server_id, player_id, draw, assisted, score / (1.0 + assisted) AS points, best,
        CASE span WHEN 'week' THEN 'week ' || date(day, 'weekday 0', '-6 days')
            WHEN 'month' THEN 'month ' || date(day, 'start of month') ELSE span END AS period
    FROM counting, spans WHERE board = 'free' AND hard),
numbered AS (
    SELECT *, row_number() OVER (
        PARTITION BY server_id, player_id, draw, period ORDER BY points DESC, assisted) AS nth
    FROM scores)
SELECT server_id, 'hard', draw, period, 0, -sum(points), 0, player_id, count(*), sum(assisted),
    0, 0, ''
FROM numbered WHERE nth <= best GROUP BY server_id, player_id, draw, period;

INSERT INTO standings
SELECT board, draw, period, tier, negated_points, moves, player_id, counted, assisted, seconds,
    best_streak, last_day
FROM new_lines WHERE server_id = 0;

INSERT INTO places SELECT * FROM new_lines WHERE server_id != 0;

INSERT INTO places
SELECT server_id, standings.*
FROM (SELECT * FROM listed EXCEPT SELECT * FROM corrected) JOIN standings USING (player_id)
WHERE board IN ('streaks', 'hard');

INSERT INTO places
SELECT server_id, 'races', draw,
    CASE span WHEN 'week' THEN 'week ' || date(day, 'weekday 0', '-6 days')
        WHEN 'month' THEN 'month ' || date(day, 'start of month') ELSE span END AS period,
    0, -count(*), 0, r.player_id, count(*), sum(assisted), 0, 0, ''
FROM results r JOIN listed l ON server_id = race_server_id AND l.player_id = r.player_id, spans
WHERE board = 'free'
    AND NOT EXISTS (SELECT 1 FROM removals WHERE server_id = l.server_id AND game_id = r.game_id)
GROUP BY server_id, r.player_id, draw, period;

DROP VIEW counting;
DROP TABLE corrected;
DROP TABLE spans;
DROP TABLE new_lines;

CREATE UNIQUE INDEX places_by_player ON places (player_id, server_id, board, draw, period);

-- The code then corrects the lines that a removal changes, and places race wins.
CREATE TRIGGER place_standing AFTER INSERT ON standings WHEN NEW.board != 'races'
BEGIN
    INSERT OR REPLACE INTO places SELECT server_id, NEW.board, NEW.draw, NEW.period, NEW.tier,
        NEW.negated_points, NEW.moves, player_id, NEW.counted, NEW.assisted, NEW.seconds,
        NEW.best_streak, NEW.last_day
    FROM listed WHERE player_id = NEW.player_id;
END;
