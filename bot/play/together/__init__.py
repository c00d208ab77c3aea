"""Races and co-op: the rules."""
