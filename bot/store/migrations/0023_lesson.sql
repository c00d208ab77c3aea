-- A newcomer is offered the lesson on their first board, and their first free games are easy.
ALTER TABLE players ADD COLUMN newcomer INTEGER NOT NULL DEFAULT 0;
UPDATE players SET newcomer = 1
WHERE NOT EXISTS (SELECT 1 FROM games WHERE player_id = players.id)
    AND id NOT IN (SELECT player_id FROM coop_taps);

-- The deal is easy though its player chose no difficulty, so New game doesn't ask for another.
ALTER TABLE games ADD COLUMN easy_unasked INTEGER NOT NULL DEFAULT 0;
