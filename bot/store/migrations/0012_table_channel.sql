-- A sign-in keeps the channel where its link was made, for that channel's races, co-op games and
-- shared results. From here on, coop_id is set only if the table should open on that game.
ALTER TABLE sign_ins ADD COLUMN channel_id INTEGER;
UPDATE sign_ins
SET channel_id = (SELECT channel_id FROM coops WHERE game_id = coop_id), coop_id = NULL;
