"""The engine's errors. Each message is fit to show a player and names no hidden card."""


class KlondikeError(ValueError):
    """Base of every refusal."""


class BadDeal(KlondikeError):
    """A deck, deal number or deal code that can't be dealt."""


class BadRules(KlondikeError):
    """Options that make no game."""


class MoveError(KlondikeError):
    """A refused move. In a typed list, `number` (from 1) and `typed` say which."""

    def __init__(self, reason: str, number: int | None = None, typed: str = "") -> None:
        super().__init__(reason, number, typed)
        self.reason = reason
        self.number = number
        self.typed = typed

    def __str__(self) -> str:
        if self.number is None:
            return self.reason
        return f"Move {self.number} ({excerpt(self.typed)}): {self.reason}"


class UnreadableMove(MoveError):
    """The text names no move."""


class IllegalMove(MoveError):
    """The rules forbid the move here."""


class AmbiguousMove(MoveError):
    """The text fits several moves; the message lists them."""


def excerpt(text: str, limit: int = 30) -> str:
    """Someone's input, cut short and quoted for an error message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:limit])
    return f'"{shown}{"…" if len(text) > limit else ""}"'
