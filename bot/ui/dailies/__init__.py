"""The daily challenge and its post: the messages and buttons."""
