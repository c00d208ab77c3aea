"""The lesson: a short guided game for someone who has never played."""
