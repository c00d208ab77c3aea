"""What a player can ask for, and the page that answers it, written once for both screens."""
