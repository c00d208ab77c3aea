-- Running a server: its time zone, where boards are public, its roles, and who decided what.

ALTER TABLE servers ADD COLUMN time_zone TEXT;  -- such as Europe/Berlin; NULL is UTC
ALTER TABLE players ADD COLUMN private_boards INTEGER NOT NULL DEFAULT 0;

-- In a server with none, boards are public everywhere.
CREATE TABLE public_channels (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, channel_id)
) WITHOUT ROWID;

CREATE TABLE server_roles (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    purpose TEXT NOT NULL,  -- champion, winner or ping
    role_id INTEGER NOT NULL,
    awarded_for TEXT,  -- the week or the event; NULL until its holders have been chosen
    PRIMARY KEY (server_id, purpose)
) WITHOUT ROWID;

-- Written before Discord is asked, so that a crash can't lose track of who has a role.
CREATE TABLE role_holders (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    stage TEXT NOT NULL,  -- giving, held or taking
    PRIMARY KEY (server_id, role_id, player_id)
) WITHOUT ROWID;
CREATE INDEX role_holders_by_player ON role_holders (player_id);
CREATE INDEX roles_moving ON role_holders (server_id) WHERE stage != 'held';

CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    at REAL NOT NULL,
    admin_id INTEGER REFERENCES players ON DELETE SET NULL,
    deed TEXT NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE SET NULL,  -- whom it was about
    number INTEGER,  -- of a result, an event, a channel or a role
    detail TEXT NOT NULL
);
CREATE INDEX admin_log_by_server ON admin_log (server_id, id);
CREATE INDEX admin_log_by_age ON admin_log (at);
CREATE INDEX admin_log_by_admin ON admin_log (admin_id);
CREATE INDEX admin_log_by_player ON admin_log (player_id);
