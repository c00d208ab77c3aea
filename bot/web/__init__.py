"""The table in the browser: its routes, its socket and its page."""
