"""Results, leaderboards and stats: the SQL."""
