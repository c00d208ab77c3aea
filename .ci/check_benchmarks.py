"""Runs every benchmark at a tiny size, and fails if one breaks. It judges no figure."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import coach
from benchmarks.load.__main__ import PARTS

ROOT = Path(__file__).parents[1]
AT_ONCE = 3  # the load benchmarks spend much of their time waiting
HUNG_SECONDS = 600


def commands(scratch):
    """List the runs. A benchmark that isn't named here is run with no arguments."""
    arguments = {
        "load": [[part, "--scale", "0.05"] for part in PARTS],
        "coach": [
            [part, "--deals", "4", "--work", "300", "--fillings", "2"] for part in coach.PARTS
        ],
        "coach_training": [["--draw", "3", "--games", "1", "--out", Path(scratch, "weights")]],
        "lookahead_training": [["--draw", "3", "--games", "1", "--out", Path(scratch, "ahead")]],
        "event_formats": [["2"]],
        "migration": [["200"]],
        "solver": [["--deals", "3", "--games", "5", "--graded", "1"]],
    }
    sources = sorted((ROOT / "benchmarks").glob("*.py"))
    names = ["load", *(path.stem for path in sources if '"__main__"' in path.read_text())]
    return [[f"benchmarks.{name}", *each] for name in names for each in arguments.get(name, [[]])]


def works(command):
    began = time.monotonic()
    run = subprocess.run(
        [sys.executable, "-m", *command],
        cwd=ROOT,
        env=os.environ | {"BENCHMARKS_TINY": "1"},
        capture_output=True,
        text=True,
        timeout=HUNG_SECONDS,
        check=False,
    )
    verdict = f"FAILED\n{run.stdout}{run.stderr}" if run.returncode else "ok"
    print(*command[:2], f"({time.monotonic() - began:.0f} s):", verdict, flush=True)
    return run.returncode == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(AT_ONCE) as pool:
        sys.exit(not all([*pool.map(works, commands(folder))]))
