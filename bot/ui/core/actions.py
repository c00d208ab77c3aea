"""The actions that only chat has: those of channel posts, admins' pages and the Activity."""

from datetime import date
from enum import StrEnum

from bot.facts.events import EventPost
from bot.pages.actions import Action, TodaysDaily


class PlayFromPost(TodaysDaily):
    day: date  # tells one day's post from another's


class EventPostButton(Action):
    event_id: int
    post: EventPost


class OpenActivity(Action):
    coop: bool = False


class Setting(StrEnum):
    TAB = "tab"
    CLOCK = "clock"  # the first step to a time zone
    ZONE = "zone"
    HOUR = "hour"
    CHANNEL = "channel"
    PUBLIC = "public"
    CHAMPION = "champion"
    WINNER = "winner"
    PING = "ping"
    NEW_ROLES = "newroles"
    LANGUAGE = "language"


class Setup(Action):
    what: Setting
    value: str = ""


class ShowLog(Action):
    before: int | None  # the entry that the page starts after


class RemoveResult(Action):
    player_id: int
    game_id: int
    yes: bool


class SetPing(Action):
    wanted: bool | None  # None is the opposite of what the member has
