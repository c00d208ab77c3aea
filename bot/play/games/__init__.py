"""Playing one game: the rules."""
