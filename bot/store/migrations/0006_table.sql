-- Links to the table that have not been used, and the browsers that are signed in.
CREATE TABLE sign_ins (
    hash BLOB PRIMARY KEY,  -- SHA-256 of the secret, which only the player has
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,  -- link, browser or activity
    server_id INTEGER REFERENCES servers ON DELETE SET NULL,  -- whose leaderboards it shows
    coop_id INTEGER REFERENCES coops ON DELETE SET NULL,  -- the one shared game that it reaches
    expires_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX sign_ins_by_player ON sign_ins (player_id, kind, expires_at);
CREATE INDEX sign_ins_by_server ON sign_ins (server_id);
CREATE INDEX sign_ins_by_coop ON sign_ins (coop_id);

ALTER TABLE races ADD COLUMN chat_only INTEGER NOT NULL DEFAULT 0;
