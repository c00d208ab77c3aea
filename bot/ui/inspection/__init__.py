"""An admin's commands that look into results."""
