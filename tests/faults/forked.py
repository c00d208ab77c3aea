"""`klondike run` in a fork of a process that has done its imports, which are half of a start."""

import multiprocessing
import os
import signal
import threading

from bot.words.languages import NAMES, language_of
from tests.on_demand import main_on_demand
from tests.standin import BotProcess

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "bot.ui.client", "bot.ui.connection", "bot.web.server"])
for _code in NAMES:
    language_of(_code)  # compiles its catalogue


class ForkedBot(BotProcess):
    """It opens the database, and starts its own children, only after the fork."""

    def spawn(self, environment, log):
        process = _Fork(target=_run, args=(self.folder, environment, log))
        process.start()
        return process


class _Fork(_FORKS.Process):
    """With the parts of `subprocess.Popen` that a BotProcess uses."""

    @property
    def returncode(self):
        return self.exitcode

    def poll(self):
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    threading.Thread(target=_end_with_the_tests, daemon=True).start()
    main_on_demand(["run"])


def _end_with_the_tests():
    multiprocessing.parent_process().join()
    os.kill(os.getpid(), signal.SIGTERM)
