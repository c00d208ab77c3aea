"""What the table says by itself as cards are handled, and the names of a device's settings."""

from bot.words.piles import rank_names
from bot.words.saying import say, say_as
from engine.cards import ACE, KING, Card, card_of, is_red, label, rank, suit


def felt_words() -> dict[str, str]:
    return {
        "onlyKing": say("Only a King can go in an empty column."),
        "oneHome": say("Cards go home one at a time."),
        "notYet": say("That card can't be played yet."),
        "thisDevice": say("On this device"),
        "leftHanded": say("Left-handed"),
        "sound": say("Sound"),
        "vibration": say("Vibration"),
        "showClock": say("Show the clock"),
        "cardBack": say("Card back"),
        "homeTip": say("Double-tap the felt, or press A, to send home every card that is safe."),
    }


def back_names() -> list[str]:
    """Name the card backs, in the order of `render.art.BACKS`."""
    return [
        say_as("a card back", "Standard"),
        say_as("a card back", "Red"),
        say_as("a card back", "Orange"),
        say_as("a card back", "Black"),
    ]


def needs(card: Card) -> dict[str, str]:
    """Say why a column that has cards refuses this card, and why the foundations do."""
    return {"column": _needs_in_column(card), "home": _needs_at_home(card)}


def _needs_in_column(card: Card) -> str:
    if rank(card) == KING:
        return say("A King needs an empty column.")
    own, higher = rank_names()[rank(card) - 1 : rank(card) + 1]
    if is_red(card):
        return say("A red {rank} needs a black {higher}.", rank=own, higher=higher)
    return say("A black {rank} needs a red {higher}.", rank=own, higher=higher)


def _needs_at_home(card: Card) -> str:
    if rank(card) == ACE:
        return ""
    below = card_of(rank(card) - 1, suit(card))
    return say("{card} can't go home before {wanted}.", card=label(card), wanted=label(below))
