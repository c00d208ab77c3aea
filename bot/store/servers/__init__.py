"""A server's settings and its admins: the SQL."""
