"""Channels, roles, times and long lists in a message."""

from collections.abc import Iterable

from bot.words.saying import say_count

_CHANNELS_SHOWN = 5


def channel_mention(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role_mention(role_id: int) -> str:
    """It pings nobody, unless it is its screen's `pings`."""
    return f"<@&{role_id}>"


def local_time(at: float) -> str:
    """Each reader sees it by their own clock."""
    return f"<t:{int(at)}:t>"


def channel_list(channel_ids: Iterable[int]) -> str:
    return listed([*map(channel_mention, channel_ids)], _CHANNELS_SHOWN)


def listed(names: list[str], most: int) -> str:
    shown, others = names[:most], len(names) - most
    if others > 0:
        shown.append(say_count("{n} more", "{n} more", others))
    return ", ".join(shown)
