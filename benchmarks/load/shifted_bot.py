"""`klondike run` in the last hour of the day given as its argument. SIGUSR1 makes it midnight."""

import signal
import sys
import time
from datetime import date
from functools import partialmethod

from bot.cli import main
from bot.facts.clock import ONE_DAY, start_of
from bot.play.services import Services


class Clock:
    def set(self, now):
        self._ahead = now - time.time()

    def __call__(self):
        return time.time() + self._ahead


if __name__ == "__main__":
    midnight, clock = start_of(date.fromisoformat(sys.argv[1]) + ONE_DAY), Clock()
    clock.set(midnight - 3600)
    signal.signal(signal.SIGUSR1, lambda *_: clock.set(midnight))
    Services.__init__ = partialmethod(Services.__init__, clock=clock)
    main(["run"])
