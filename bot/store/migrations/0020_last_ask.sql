-- The last numbered ask from a browser that changed a game. It is saved with the move, so that after a
-- restart the page can be told whether a move that was never answered has been made.
ALTER TABLE games ADD COLUMN last_ask TEXT NOT NULL DEFAULT '';
