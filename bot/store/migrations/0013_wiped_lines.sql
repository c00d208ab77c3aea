-- A line that was taken back and played over, while it is the furthest that its game has got, and
-- how many cards it left face down. So going back hides no copy.
ALTER TABLE games ADD COLUMN wiped TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN wiped_face_down INTEGER NOT NULL DEFAULT 0;
