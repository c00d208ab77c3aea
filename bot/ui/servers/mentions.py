"""Channels, roles, times and long lists in a message."""

from collections.abc import Iterable

from bot.words.saying import say_count

_CHANNELS_SHOWN = 5


def channel_mention(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role_mention(role_id: int) -> str:
    """Mention a role. That pings nobody, unless the message names the role in `pings`."""
    return f"<@&{role_id}>"


def local_time(at: float) -> str:
    """Write a time of day that each reader sees in their own time zone."""
    return f"<t:{int(at)}:t>"


def channel_list(channel_ids: Iterable[int]) -> str:
    return listed([*map(channel_mention, channel_ids)], _CHANNELS_SHOWN)


def listed(names: list[str], most: int) -> str:
    shown, others = names[:most], len(names) - most
    if others > 0:
        shown.append(say_count("{n} more", "{n} more", others))
    return ", ".join(shown)
