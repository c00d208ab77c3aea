"""The engine's errors. Each message is fit to show a player and names no hidden card."""

from engine.faults import TypingFault
from engine.phrases import Phrase, Quoted, Template


class KlondikeError(ValueError):
    """Base of every refusal. The engine makes each from a Phrase, and `str()` is its English."""

    @property
    def phrase(self) -> Phrase | None:
        """The whole message as a code and fields. None for an error made from plain text."""
        return self.args[0] if self.args and isinstance(self.args[0], Phrase) else None

    @property
    def code(self) -> Template | None:
        """The cause."""
        return self.args[0].code if self.args and isinstance(self.args[0], Phrase) else None


class BadDeal(KlondikeError):
    """A deck, deal number or deal code that can't be dealt."""


class BadRules(KlondikeError):
    """Options that make no game."""


class MoveError(KlondikeError):
    """A refused move. In a typed list, `number` (from 1) and `typed` say which."""

    def __init__(self, reason: str | Phrase, number: int | None = None, typed: str = "") -> None:
        super().__init__(reason, number, typed)
        self.cause = reason
        self.reason = str(reason)
        self.number = number
        self.typed = typed

    @property
    def phrase(self) -> Phrase | None:
        if self.number is None:
            return super().phrase
        reason, typed = self.cause, Quoted(self.typed)
        return TypingFault.IN_LIST.of(n=str(self.number), typed=typed, reason=reason)

    def __str__(self) -> str:
        return str(self.phrase or self.reason)


class UnreadableMove(MoveError):
    """The text names no move."""


class IllegalMove(MoveError):
    """The rules forbid the move here."""


class AmbiguousMove(MoveError):
    """The text fits several moves; the message lists them."""


def excerpt(text: str) -> str:
    """Someone's input, cut short and quoted for an error message."""
    return str(Quoted(text))
