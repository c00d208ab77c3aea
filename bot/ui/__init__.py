"""All discord.py."""
