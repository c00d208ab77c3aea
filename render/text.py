"""The visible position in words."""

from engine.cards import RANK_NAMES, SUIT_NAMES, spoken
from engine.view import View

MAX_ALT_TEXT = 1024

_SPOKEN = tuple(spoken(card) for card in range(52))
_TERSE = tuple(name.replace(" of ", " ") for name in _SPOKEN)
_WON = "The game is won: all 52 cards are on the foundations."


def board_text(view: View) -> str:
    """A line for each pile, for screen readers. At most 1,300 characters."""
    return _WON if view.won else "\n".join(_lines(view, _SPOKEN))


def alt_text(view: View) -> str:
    """The whole visible position in at most 1,024 characters."""
    if view.won:
        return _WON
    text = " ".join(_lines(view, _SPOKEN))
    return text if len(text) <= MAX_ALT_TEXT else " ".join(_lines(view, _TERSE))


def _lines(view: View, names: tuple[str, ...]) -> list[str]:
    lines = [_stock(view), _waste(view, names), _foundations(view)]
    for n, (down, pile) in enumerate(zip(view.hidden, view.face_up, strict=True), 1):
        cards = [f"{down} face down"] if down else []
        cards += [names[card] for card in pile]
        lines.append(f"Column {n}: {', '.join(cards) or 'empty'}.")
    return lines


def _stock(view: View) -> str:
    left = view.recycles_left
    passes = "" if left is None else f", {left or 'no'} recycle{'s' * (left != 1)} left"
    return f"Stock: {_count(view.stock)}{passes}."


def _waste(view: View, names: tuple[str, ...]) -> str:
    if not view.fan:
        return "Waste: empty."
    top, *under = (names[card] for card in reversed(view.fan))
    rest = f", over {' and '.join(under)}" if under else ""
    return f"Waste: {_count(view.waste)}, {top} on top{rest}."


def _foundations(view: View) -> str:
    piles = [
        f"{name} to {RANK_NAMES[height - 1]}"
        for name, height in zip(SUIT_NAMES, view.foundations, strict=True)
        if height
    ]
    return f"Foundations: {', '.join(piles) or 'empty'}."


def _count(cards: int) -> str:
    return f"{cards} card{'s' * (cards != 1)}" if cards else "empty"
