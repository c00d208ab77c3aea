"""Playing one game: the messages and buttons."""
