"""What a page sends. It is input like any other: each field is checked as it is read."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.pages.actions import Action, KeepGame, TapBoard
from bot.pages.reading import as_text, read_action
from bot.play.games.verbs import Verb
from bot.web.messages import Ask
from bot.web.piles import FIRST_FOUNDATION, PILES, move_to
from bot.web.request import TABLE_HANDLERS
from engine.moves import Move

# The table sends a tap as its verb, and any other action as the name of its class.
_CHAT_ONLY = {Verb.TYPE, Verb.MORE, Verb.LESS, Verb.SHOW}
_VERBS = {verb.value: verb for verb in Verb if verb not in _CHAT_ONLY} | {"stock": Verb.MOVE}
_ACTIONS = {kind.__name__: kind for kind in TABLE_HANDLERS if kind is not TapBoard}


class BadAsk(Exception):
    """Our own page would never send this."""


@dataclass(frozen=True, slots=True)
class Fields:
    _values: Mapping[str, object]

    @classmethod
    def read(cls, data: str | bytes) -> Self:
        try:
            return cls._of(json.loads(data))
        except (ValueError, RecursionError):
            raise BadAsk from None

    @classmethod
    def _of(cls, values: object) -> Self:
        if not isinstance(values, dict):
            raise BadAsk
        return cls(values)

    def __repr__(self) -> str:
        return "Fields(…)"  # they may hold a token

    def texts(self) -> dict[str, str]:
        """Give every field as text, as an action's fields are read."""
        return {
            name: as_text(value) if isinstance(value, int) else self.text(name).strip()
            for name, value in self._values.items()
        }

    def part(self, name: str) -> Self:
        return self._of(self._values.get(name))

    def text(self, name: str, default: str | None = None) -> str:
        value = self._values.get(name, default)
        if not isinstance(value, str):
            raise BadAsk
        return value.encode(errors="replace").decode()  # JSON allows half a character

    def number(self, name: str, below: int = 2**53, default: int | None = None) -> int:
        value = self._values.get(name, default)
        if type(value) is not int or not 0 <= value < below:
            raise BadAsk
        return value


class TableTap(NamedTuple):
    game_id: int
    version: int  # that the page was showing
    verb: Verb
    consent: int
    move: Move | None


def read_ask(message: Fields) -> TableTap | Action:
    """Read what a page's message asks for. Raises BadAsk."""
    ask = message.part("ask")
    if verb := _VERBS.get(ask.text("do")):
        move = None
        if verb is Verb.MOVE:
            if (pile := ask.number("pile", PILES)) < FIRST_FOUNDATION:
                raise BadAsk
            move = move_to(ask.number("card", 52), pile)
        game_id, version = message.number("game"), message.number("version")
        return TableTap(game_id, version, verb, ask.number("consent", default=0), move)
    texts = ask.texts()
    try:
        return read_action(_ACTIONS[texts.pop("do")], texts)
    except (KeyError, ValueError):
        raise BadAsk from None


def ask_for(action: Action) -> Ask | None:
    """Write an action as the table sends it back, or return None if only chat can do it."""
    if isinstance(action, KeepGame) or (isinstance(action, TapBoard) and action.verb is Verb.SHOW):
        return {"do": "close"}  # the No of a question, which needs no answer
    if isinstance(action, TapBoard):
        return {"do": action.verb, "consent": action.consent}
    name, fields = type(action).__name__, vars(action).items()
    return {"do": name, **{key: as_text(one) for key, one in fields}} if name in _ACTIONS else None
