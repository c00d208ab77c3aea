"""A server's settings and its admins: the messages and buttons."""
