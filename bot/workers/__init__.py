"""Child processes, for work that would hold up taps."""
