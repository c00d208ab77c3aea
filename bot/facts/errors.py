"""The database errors that a screen has to tell a player about."""


class StoreError(Exception):
    """A read or write failed and changed nothing. The message is one line for the host."""


class Damaged(StoreError):
    """What is stored can't be read, so trying again won't help."""
