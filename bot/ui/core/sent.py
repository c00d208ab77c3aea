"""Reading a message that the bot has sent."""

import discord


def has_button(message: discord.Message, custom_id: str | None) -> bool:
    """Check whether a message has a button or a select with this id."""
    items = (item for row in message.components for item in getattr(row, "children", ()))
    return any((item.custom_id or "") == custom_id for item in items)
