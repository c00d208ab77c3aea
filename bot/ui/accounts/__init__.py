"""A player's settings and data: the messages and buttons."""
