"""Comparing attempts at one deal, to find those that follow another."""
