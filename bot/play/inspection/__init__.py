"""Facts about a result, and the results that look copied: the rules."""
