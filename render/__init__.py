"""Pictures and text made from what a player may see."""
