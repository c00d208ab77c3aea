"""Events: what was set up, its deals, and its standings."""
