"""The real bot with no token, in a browser page that stands in for Discord."""
