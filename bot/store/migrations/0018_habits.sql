-- What each kind of slip cost in a game, as a JSON object. It is worked out with the accuracy when
-- first wanted, so an accuracy from before habits were kept is worked out again too.
ALTER TABLE results ADD COLUMN habits TEXT;

-- Whether its par was set by a coach that plays for the score.
ALTER TABLE dailies ADD COLUMN par_for_score INTEGER NOT NULL DEFAULT 0;
