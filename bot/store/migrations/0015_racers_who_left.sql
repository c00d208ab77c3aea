-- A racer who leaves after the start, without opening their board, stays in the standings.
ALTER TABLE racers ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;
