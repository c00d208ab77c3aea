"""How much one page, one player and everyone together may ask of the table."""

from bot.facts.clock import Clock

MOST_BYTES = 2048  # of a message or a request's body
MOST_SOCKETS = 2000  # that have signed in
MOST_STRANGERS = 512  # silent connections, and as many again that have yet to sign in
MOST_FOR_ONE_PLAYER = 5
GREETING_SECONDS = 10.0  # for a new socket to say whose it is
SEND_SECONDS = 10.0  # for a page to take what it is sent
BEAT_SECONDS = 10.0
BUSY_BEAT_SECONDS = 1.0  # while an answer is awaited, so that a page can tell slow from dead
MEMBER_SECONDS = 300  # between checks that a co-op player is still in the server
ASKS_AT_ONCE, ASKS_A_SECOND = 80, 15
MOVES_AT_ONCE, HINTS_AT_ONCE = 40, 2  # being answered, for all tables together
SIGN_INS_AT_ONCE, SIGN_INS_A_SECOND = 100, 20  # with links that were not just given out
# Each costs calls to Discord, which bans an address that makes many bad ones.
ACTIVITIES_AT_ONCE, ACTIVITIES_A_SECOND = 30, 3


class Rate:
    """Allows a burst, and then a steady pace."""

    def __init__(self, at_once: int, a_second: float, clock: Clock) -> None:
        self._at_once, self._each = at_once, 1 / a_second
        self._clock = clock
        self._booked_until = 0.0

    def allows(self) -> bool:
        now = self._clock()
        booked = max(self._booked_until - now, 0) + self._each
        if booked > self._at_once * self._each:
            return False
        self._booked_until = now + booked
        return True
