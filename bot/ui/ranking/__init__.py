"""Results, leaderboards and stats: the messages and buttons."""
