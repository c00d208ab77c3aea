"""The Discord bot: its command line, storage and interface."""
