-- Pictures show it in place of a name that no font covers. Empty until the player next plays.
ALTER TABLE players ADD COLUMN username TEXT NOT NULL DEFAULT '';
