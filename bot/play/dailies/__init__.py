"""The daily challenge and its post: the rules."""
