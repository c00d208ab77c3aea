-- Which roles may be given although their powers in some channels are hidden from the bot.

ALTER TABLE server_roles ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0;  -- by an admin

-- The roles that the bot created, whether or not they are still chosen.
CREATE TABLE made_roles (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    PRIMARY KEY (server_id, role_id)
) WITHOUT ROWID;
