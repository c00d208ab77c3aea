"""What the monkey types. A new command needs nothing here, unless it takes text of a new kind."""

from tests.bot.ui.core.test_ids import ODD, RELEASED
from tests.world import EASY, STUCK

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE = range(1, 9)

WEIGHTS = {
    "solitaire play": 8,
    "solitaire daily": 6,
    "solitaire new": 4,
    "solitaire move": 4,
    "solitaire coop": 2,
    "solitaire event": 5,
    "solitaire-admin setup": 2,
    "solitaire replay": 0.3,  # slow
    "solitaire-admin inspect": 0.3,  # it draws a replay too
}
"""How often a command is sent. Any other has 1."""

TEXTS = {
    "moves": ["d", "d, d, d", "ac home", "as home", "7h 8s", "w 3", "2 5", "undo", "ks f"],
    "deal": ["1", "24", EASY, EASY, STUCK, "K1-x"],
    "name": ["Cup", "cup", "Winter Cup", "=1+1", "id:1"],
    "starts": ["now", "in 2 hours", "tomorrow 6pm", "friday", "3/4", "yesterday"],
    "time_zone": ["Europe/Berlin", "new york", "Pacific/Chatham", "UTC", "EST"],
    "result": ["1", "2", "#3", "5: a daily"],
    "date": ["today", "yesterday", "3 days ago", "2026-12-20", "24 Dec", "3/4", "tomorrow"],
}
"""Sensible values, by the name of an option or of a form's field."""

_JUNK = [*filter(str.strip, ODD), "@everyone", "**`", "<@1>", "{n}", "%s", "\u202e", "🂡" * 100]


def commands(registered):
    """Every command that can be typed, as its path and its options."""
    found = {}

    def walk(path, node):
        options = node.get("options") or []
        below = [option for option in options if option["type"] in (SUBCOMMAND, GROUP)]
        for each in below:
            walk(f"{path} {each['name']}", each)
        if not below:
            found[path] = options

    for command in registered:
        walk(command["name"], command)
    return found


def text(luck, name, longest=100):
    sensible = name in TEXTS and luck.random() < 0.8
    return luck.choice(TEXTS[name] if sensible else _JUNK)[:longest]


def options(luck, declared, players, server):
    """Values that Discord's app would let through, for all that are required and some others."""
    return {
        option["name"]: _value(luck, option, players, server)
        for option in declared
        if option.get("required") or luck.random() < 0.3
    }


def _value(luck, option, players, server):
    if option.get("choices"):
        return luck.choice(option["choices"])["value"]
    if option["type"] == STRING:
        return text(luck, option["name"], option.get("max_length", 6000))
    if option["type"] == INTEGER:
        least, most = option.get("min_value", -(2**53)), option.get("max_value", 2**53)
        return luck.choice([least, most, luck.randint(least, most)])
    pools = {BOOLEAN: [False, True], USER: players, CHANNEL: [server.channel], ROLE: server.roles}
    return luck.choice(pools[option["type"]])


def made_up_id(luck, seen):
    """A real or a released id, with some fields taken from another or from nowhere."""
    parts = luck.choice(seen if seen and luck.random() < 0.6 else list(RELEASED)).split(":")
    other = luck.choice(seen or list(RELEASED)).split(":")
    for _ in range(luck.randrange(3) if len(parts) > 2 else 0):
        near = str(luck.randrange(60))
        parts[luck.randrange(2, len(parts))] = luck.choice([near, near, *other, luck.choice(ODD)])
    return (":".join(parts) + luck.choice(["", "", "", "!1", f"!{luck.randrange(60)}"]))[:100]
