"""Starting a server for a test, so that it can't outlive a test run that is killed."""

import ctypes
import signal
import subprocess
import sys
from functools import partial

_PR_SET_PDEATHSIG = 1


def start(command, **options):
    """As `subprocess.Popen`. On Linux, it gets SIGTERM when the thread that started it ends."""
    if sys.platform == "linux":
        options["preexec_fn"] = partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, signal.SIGTERM)
    return subprocess.Popen(command, **options)
