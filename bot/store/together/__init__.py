"""Races and co-op: the SQL."""
