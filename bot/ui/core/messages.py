"""Reading a message that the bot has sent."""

import discord


def ids_by_row(message: discord.Message) -> list[list[str]]:
    """Of its buttons and selects. A link's is empty."""
    rows = (getattr(row, "children", ()) for row in message.components)
    return [[item.custom_id or "" for item in row] for row in rows if row]


def has_button(message: discord.Message, custom_id: str | None) -> bool:
    return any(custom_id in row for row in ids_by_row(message))
