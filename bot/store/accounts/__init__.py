"""A player's settings and data: the SQL."""
