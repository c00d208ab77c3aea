"""Why something a player asked for did not happen."""

from bot.store.games import SavedGame


class Refusal(Exception):
    """Nothing changed.

    `reason` is a member of a feature's `WhyNot`, or a small frozen value where there is more to
    tell. `bot.words.refusals` puts it into words.
    """

    def __init__(self, reason: object) -> None:
        super().__init__(reason)
        self.reason = reason


class NoGame(Refusal):
    """The player has no such game, and could start their own."""


class SlowDown(Refusal):
    """The player has asked for too much of something costly."""


class Interrupted(Exception):
    """Nothing changed, and the answer is about this game."""

    def __init__(self, saved: SavedGame) -> None:
        super().__init__(saved.id)
        self.saved = saved


class NeedsConsent(Interrupted):
    """Going on would end the player's unfinished game."""


class TappedLate(Interrupted):
    """In co-op, another tap got there first."""
