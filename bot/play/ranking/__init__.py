"""Results, leaderboards and stats: the rules."""
