#!/usr/bin/env python3
"""Run Klondike for Discord from a fresh clone. What it needs is installed into .venv.

python3 start.py demo            play in your browser, with no token
python3 start.py run             run the bot (also doctor, backup and restore)
python3 start.py puzzles N       print N new puzzles (also replay, solve and coach, for games)
python3 start.py test [ARGS]     run the tests; ARGS go to pytest
python3 start.py lint            check style, types and imports; with npm, JavaScript's too
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "installed.txt"

EXTRAS = {
    "demo": {"demo"},
    "run": {"fast"},
    "doctor": {"fast"},
    "solve": {"fast"},
    "coach": {"fast"},
    "puzzles": {"fast"},
    "replay": set(),
    "backup": set(),
    "restore": set(),
    "test": {"demo", "test", "fast"},
    "lint": {"demo", "test", "fast", "lint"},
}
# Two processes for a core, since a test of a browser or a bot spends half its time waiting.
# With worksteal a process runs neighbouring tests, which share that browser or bot.
IN_PARALLEL = ["-n", str(min(4, 2 * (os.cpu_count() or 1))), "--dist", "worksteal"]
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]


def main(arguments):
    if arguments[:1] in ([], ["-h"], ["--help"]):
        print(__doc__)
        return 0
    command, *rest = arguments
    if command not in EXTRAS:
        sys.exit(f"There is no command {command!r}. Choose from: {', '.join(EXTRAS)}.")
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may run this file
        sys.exit(f"Klondike needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    install(EXTRAS[command])
    if command == "lint":
        codes = [subprocess.call([TOOLS / tool, *options], cwd=ROOT) for tool, *options in CHECKS]
        return int(any([*codes, lint_javascript()]))
    if command == "test":
        os.chdir(ROOT)
        return become(["-m", "pytest", *(rest or IN_PARALLEL)])
    return become(["-P", "-m", "bot", *arguments])


def lint_javascript():
    """The exit code of package.json's checks. Without npm they are skipped, except in CI."""
    npm = shutil.which("npm")
    if npm is None:
        say("The JavaScript was not checked: that needs Node.js and npm.")
        return int(bool(os.environ.get("CI")))
    if not quietly(npm, "install", "--no-audit", "--no-fund", "--loglevel=error"):
        return 1
    return subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT)


def install(extras):
    """Bring .venv up to date, and do nothing if it is."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    key = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    have = set(stamp[1:]) if stamp[:1] == [key] else None
    if have is not None and extras <= have:
        return
    say("Installing into .venv. This takes a minute or two, once.")
    if not stamp and not quietly(sys.executable, "-m", "venv", VENV):
        sys.exit("Can't make .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv")
    if not pip(extras - {"fast"}):
        sys.exit(
            "The install failed, as pip says above. Mend that, or delete .venv, and try again."
        )
    if "fast" in extras and not pip({"fast"}, "--only-binary", "numba,llvmlite,numpy"):
        say("numba did not install, so the solver will be slower. To try again, delete .venv.")
    STAMP.write_text(" ".join([key, *sorted(extras | (have or set()))]))


def pip(extras, *options):
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    command = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", *options]
    if quietly(*command, "-c", "constraints.txt", "-e", project):
        return True
    # The pinned versions may be older than this Python.
    return sys.version_info >= (3, 14) and quietly(*command, "-e", project)


def quietly(*command):
    """Standard input and output are left to the command that the user asked for."""
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def become(arguments):
    """Hand over to .venv's Python, so that Ctrl-C and SIGTERM reach it."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows tells the child itself
    return subprocess.call([PYTHON, *arguments])


def say(text):
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
