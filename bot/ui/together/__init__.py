"""Races and co-op: the messages and buttons."""
