"""How a request is turned down. Each feature has its reasons in a module of this name."""


class Refusal(Exception):
    """Nothing changed.

    `reason` is a member of a feature's enum, such as `GameRefusal`, or a small frozen value where
    there is more to tell. `bot.words.refusals` puts it into words.
    """

    def __init__(self, reason: object) -> None:
        super().__init__(reason)
        self.reason = reason


class NoGame(Refusal):
    """The player has no such game, and could start their own."""


class SlowDown(Refusal):
    """The player has asked for too much of something costly."""
