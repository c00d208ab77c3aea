"""What can go wrong with the database."""


class StoreError(Exception):
    """A read or write failed and changed nothing. The message is one line for the host."""


class DamagedGame(Exception):
    """A stored game does not replay."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"game {game_id} does not replay")
        self.game_id = game_id
