"""The real bot with no token, in a browser page that stands in for Discord."""

from bot.demo.room import run

__all__ = ["run"]
