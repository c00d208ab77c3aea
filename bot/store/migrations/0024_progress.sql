CREATE TABLE badges (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    badge TEXT NOT NULL,
    game_id INTEGER,  -- the game whose result names it; NULL waits for the player's next
    PRIMARY KEY (player_id, badge)
) WITHOUT ROWID;

-- The best result at each day's dailies, of those that ended before the month closed.
CREATE TABLE daily_stars (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    stars INTEGER NOT NULL,
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;

-- How its player stood as a game ended, so that the result reads the same whenever it is shown.
ALTER TABLE results ADD COLUMN trophy TEXT;  -- that this game earned
ALTER TABLE results ADD COLUMN month_stars INTEGER;  -- if it went on a month's calendar
ALTER TABLE results ADD COLUMN goal TEXT;  -- the next badge

-- This also finds whether a player has seen a deal before.
DROP INDEX games_by_deal;
CREATE INDEX games_by_deal ON games (substr(deck, 1, 23), player_id);

-- The rest gives players what their stored games have earned. Unranked dailies had no stars at first.
UPDATE results SET stars = CASE
    WHEN assisted OR counts_as = 'repeat' THEN 1
    WHEN score >= (SELECT par FROM games g JOIN dailies USING (day, draw) WHERE g.id = game_id) THEN 3
    ELSE 2 END
WHERE won AND NOT stars AND board IS NULL AND (SELECT day FROM games WHERE id = game_id) IS NOT NULL;

INSERT INTO daily_stars SELECT r.player_id, g.day, stars FROM results r CROSS JOIN games g
WHERE g.id = r.game_id AND g.day IS NOT NULL AND ended_at <= CAST(
    strftime('%s', g.day, 'start of month', '+1 month', '+1 hour') AS INTEGER)
ON CONFLICT (player_id, day) DO UPDATE SET stars = max(stars, excluded.stars);

-- In a log, only a press of the stock has a small "d". A look through is a pass and one press more.
INSERT OR IGNORE INTO badges
WITH wins AS (
    SELECT r.player_id, game_id, r.draw, g.day, stars, hard, log, 24 / r.draw AS a_pass,
        NOT r.assisted AND r.scoring != 'relaxed' AS own
    FROM results r CROSS JOIN games g WHERE g.id = r.game_id AND won
    AND (counts_as = 'fresh' OR counts_as = 'chosen' AND g.day IS NOT NULL)),
codes (badge) AS (
    VALUES ('win'), ('own_win'), ('daily_win'), ('draw_3'), ('no_recycle'), ('par'), ('hard'))
SELECT player_id, badge, game_id FROM wins CROSS JOIN codes WHERE CASE badge
    WHEN 'win' THEN 1
    WHEN 'own_win' THEN own
    WHEN 'daily_win' THEN day IS NOT NULL
    WHEN 'draw_3' THEN draw = 3
    WHEN 'par' THEN stars = 3
    WHEN 'hard' THEN own AND hard
    ELSE own AND length(log) - length(replace(log, 'd', '')) = CASE
        WHEN ltrim(substr(log, 1, 2 * (a_pass + 1)), 'd,;') = '' THEN 2 * a_pass + 1 ELSE a_pass END
    END;

INSERT OR IGNORE INTO badges SELECT player_id, 'race', game_id FROM results WHERE race_won;

INSERT INTO badges WITH lengths (days) AS (VALUES (3), (7), (30))
SELECT player_id, 'streak_' || days, NULL FROM standings CROSS JOIN lengths
WHERE board = 'streaks' AND best_streak >= days;

INSERT OR IGNORE INTO badges WITH trophies (badge, least) AS (VALUES ('trophy', 20), ('gold', 70))
SELECT player_id, badge, NULL FROM (
    SELECT player_id, sum(stars) AS stars FROM daily_stars GROUP BY player_id, substr(day, 1, 7))
CROSS JOIN trophies WHERE stars >= least;
