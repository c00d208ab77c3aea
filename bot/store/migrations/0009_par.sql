-- What the coach scored on a daily. NULL where the deal was not one of its wins.
ALTER TABLE dailies ADD COLUMN par INTEGER;

-- Worked out when first wanted. A game with no real choice is judged, and has no accuracy.
ALTER TABLE results ADD COLUMN judged INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN accuracy REAL;
