-- Where a daily's result was posted, so that Share posts it once in each server or DM.
CREATE TABLE shares (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    place_id INTEGER NOT NULL,  -- the server, which may not have the bot; or else the DM
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, place_id)
) WITHOUT ROWID;
CREATE INDEX shares_by_player ON shares (player_id);
