"""How large a benchmark is. With BENCHMARKS_TINY set, each only shows that it still runs."""

import os
import sys

TINY = bool(os.environ.get("BENCHMARKS_TINY"))


def size(full, tiny):
    return tiny if TINY else full


def finish(missed):
    """Exit with 1 if a target was missed. A tiny run's figures mean nothing, so it never is."""
    sys.exit(0 if TINY else missed or 0)
