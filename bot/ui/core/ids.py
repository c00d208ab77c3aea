"""Button ids: `k1:<route>:<field>…[!<consent>[p]]`.

A button carries all that it needs, so it works after any restart. Old messages keep their
buttons for good: a route's fields never change, and a new form takes a new route.
An id is input like any other. It proves nothing, and whatever it asks for is checked again.
"""

import re
from collections.abc import Callable
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from bot.play.dailies.days import FIRST_DAILY
from bot.play.games.verbs import Verb
from bot.store.events.events import Owed
from bot.store.ranking.periods import Leaderboard, Period
from bot.ui.core.errors import BadButton
from engine.rules import Difficulty, Scoring


class Route(StrEnum):
    TAP = "t"
    PLAY = "play"
    NEW = "new"
    KEEP = "keep"
    TRY = "try"
    PLAY_ON = "on"
    REVIEW = "review"
    REPLAY = "replay"
    DAILY = "daily"
    TODAY = "today"
    POST = "post"
    SHARE = "share"
    BOARD = "board"
    RACE = "race"
    LOBBY = "lobby"
    COOP = "coop"
    HELP = "help"
    SETTING = "set"
    PRIVACY = "privacy"
    RESUME = "resume"
    REVIEW_STEP = "step"
    KEEP_GAME = "kept"
    EVENT = "event"
    EVENT_PLAY = "enter"
    EVENT_POST = "eventpost"
    HALL = "hall"
    CHAT_RACE = "chatrace"
    TABLE = "table"
    ACTIVITY = "activity"
    SETUP = "setup"
    LOG = "log"
    PING = "ping"


class Lobby(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    BOARD = "board"
    STANDINGS = "standings"


class Setup(StrEnum):
    TAB = "tab"
    CLOCK = "clock"  # the first step to a time zone
    ZONE = "zone"
    HOUR = "hour"
    CHANNEL = "channel"
    PUBLIC = "public"
    CHAMPION = "champion"
    WINNER = "winner"
    PING = "ping"
    LANGUAGE = "language"


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) >= 2**63:
        raise ValueError(text)
    return int(text)


def _draw(text: str) -> int:
    return (1, 3)[("1", "3").index(text)]


def _flag(text: str) -> bool:
    return bool(("0", "1").index(text))


def _day(text: str) -> date:
    day = date.fromisoformat(text)
    if not FIRST_DAILY <= day <= date(9000, 1, 1):
        raise ValueError(text)
    return day


def _optional(read: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: read(text) if text else None


_FIELDS: dict[Route, tuple[Callable[[str], Any], ...]] = {
    Route.TAP: (_number, _number, Verb, str),  # game, version, verb, detail
    Route.PLAY: (),
    # draw, passes, scoring, difficulty, deal
    Route.NEW: (_draw, _optional(_number), Scoring, _optional(Difficulty), str),
    Route.KEEP: (),
    Route.KEEP_GAME: (_number,),  # game
    Route.RESUME: (_number,),  # game
    Route.TRY: (_number,),  # game
    Route.PLAY_ON: (_number, _number),  # game, moves
    Route.REVIEW: (_number,),  # game
    Route.REVIEW_STEP: (_number, _number),  # game, step
    Route.REPLAY: (_number,),  # game
    Route.DAILY: (_draw, _day, _flag),  # draw, day, again
    Route.TODAY: (_draw,),
    Route.POST: (_draw, _day),  # as TODAY; the day tells one post from another
    Route.SHARE: (_number,),  # game
    Route.BOARD: (Leaderboard, Period, _draw, _optional(_day), _number, _number),  # …, page, asker
    Route.RACE: (_draw, Difficulty, _number),  # draw, difficulty, minutes
    Route.CHAT_RACE: (_draw, Difficulty, _number),  # as RACE
    Route.TABLE: (_flag,),  # the channel's co-op game
    Route.ACTIVITY: (),
    Route.SETUP: (Setup, str),  # what, value
    Route.LOG: (_optional(_number),),  # the entry that the page comes after
    Route.PING: (_optional(_flag),),  # take or drop; neither is the opposite of what they have
    Route.LOBBY: (_number, Lobby),  # race, action
    Route.COOP: (_draw, _optional(Difficulty), _flag),  # draw, difficulty, turns
    Route.EVENT: (_number, _number),  # event, page
    Route.EVENT_PLAY: (_number,),  # event
    Route.EVENT_POST: (_number, Owed),  # event, which of its posts
    Route.HALL: (_number,),  # page
    Route.HELP: (str,),  # topic
    Route.SETTING: (str, str),  # name, value
    Route.PRIVACY: (str,),  # action
}


class Action(NamedTuple):
    route: Route
    fields: tuple[Any, ...] = ()
    consent: int = 0
    private: bool = False  # what is consented to was asked for under a private message

    @property
    def id(self) -> str:
        text = f"k1:{self.route}"
        for field in self.fields:
            text += ":" if field is None else f":{int(field) if type(field) is bool else field}"
        mark = "p" if self.private else ""
        return f"{text}!{self.consent}{mark}" if self.consent else text


def action(route: Route, *fields: Any) -> Action:
    return Action(route, fields)


def read_id(text: str) -> Action:
    """Raises BadButton, and nothing else."""
    body, asked, consent = text.partition("!")
    try:
        prefix, name, *parts = body.split(":")
        if prefix != "k1" or len(text) > 100:
            raise ValueError(prefix)
        route = Route(name)
        fields = tuple(read(part) for read, part in zip(_FIELDS[route], parts, strict=True))
        agreed = _number(consent.removesuffix("p")) if asked else 0
        return Action(route, fields, agreed, consent.endswith("p"))
    except ValueError:
        raise BadButton from None
