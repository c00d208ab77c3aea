"""Events: setting one up, playing in it, its standings and its posts."""
