"""What admins can look into: all its SQL."""
