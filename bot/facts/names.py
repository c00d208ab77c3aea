"""Telling apart players who have the same name, as in "Sam (@sam_k)"."""

import re
import unicodedata

# Unicode calls these letters or symbols, but fonts draw nothing: Hangul fillers and the like.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
# These marks draw nothing either: variation selectors and the like.
_UNSEEN = re.compile(f"[{BLANKS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_TAG = r"\([@#][a-z0-9_.]+\)"
_LONGEST = 32  # Discord's limit for a name, for which every list has room
_LONGEST_USERNAME = 20


def name_key(name: str) -> str:
    """Reduce a name to what a reader would notice: no case, spaces or invisible characters.

    A tag is dropped too, so that a nickname can't pass for somebody's tagged name.
    """
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKC", name)).casefold()
    seen = "".join(one for one in plain if one.isprintable() and one != " ")
    return re.sub(f"({_TAG})+$", "", unicodedata.normalize("NFC", seen))


def tagged(name: str, player_id: int, username: str) -> str:
    """Add a player's username to their name, or the end of their id if it is unknown or long."""
    fits = len(username) <= _LONGEST_USERNAME and re.fullmatch(_TAG, f"(@{username.lower()})")
    tag = f" (@{username.lower()})" if fits else f" (#{str(player_id)[-5:]})"
    room = _LONGEST - len(tag)
    return (name if len(name) <= room else f"{name[: room - 1]}…") + tag


def split_tag(name: str) -> tuple[str, str]:
    """Split a name from its tag, which is empty if it has none.

    >>> split_tag(tagged("Sam", 7, "sam_k"))
    ('Sam', '(@sam_k)')
    """
    found = re.fullmatch(f"(.+) ({_TAG})", name)
    return (found[1], found[2]) if found else (name, "")
