"""Pictures made from what a player may see, and from ready-made words."""
