"""Build the sdist and from it the wheel, install that away from the checkout, and run it."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("bot/", "engine/", "render/")
SECRETS = (".env", "klondike.db", "klondike.db-wal", "bot/.env", "docs/klondike.db")


def output(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, **options)
    if done.returncode:
        sys.exit(f"{done.stdout}\nThis failed: {' '.join(map(str, command))}")
    return done.stdout


def build(scratch):
    """The wheel, built from a copy of the checkout that holds what a host's would."""
    source, dist = scratch / "source", scratch / "dist"
    listing = ("git", "-c", f"safe.directory={ROOT}", "ls-files", "-z")
    tracked = output(*listing, cwd=ROOT).strip("\0").split("\0")
    for name in (*tracked, *SECRETS):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        if name in SECRETS:
            (source / name).write_text("secret")
        else:
            shutil.copy(ROOT / name, source / name)
    output(sys.executable, "-m", "build", "--outdir", dist, source, stderr=subprocess.STDOUT)
    (sdist,), (wheel,) = dist.glob("*.tar.gz"), dist.glob("*.whl")
    with tarfile.open(sdist) as archive:
        leaked = {name.partition("/")[2] for name in archive.getnames()} & set(SECRETS)
    assert not leaked, f"The sdist holds {leaked}"
    with zipfile.ZipFile(wheel) as archive:
        missing = {name for name in tracked if name.startswith(PACKAGES)} - set(archive.namelist())
    assert not missing, f"The wheel lacks {missing}"
    return wheel


def use(wheel, scratch):
    """With no extra installed, so that a missing dependency shows."""
    venv.create(scratch / "venv", with_pip=True)
    tools = scratch / "venv" / "bin"
    pins = ROOT / "constraints.txt"
    output(tools / "pip", "install", "-q", "--disable-pip-version-check", "-c", pins, wheel)
    environment = {"PATH": os.defpath, "DISCORD_TOKEN": "never.sent.anywhere"}

    def klondike(*arguments, stdin=""):
        return output(tools / "klondike", *arguments, input=stdin, cwd=scratch, env=environment)

    win = json.loads((ROOT / "tests/data/wins.jsonl").read_text().splitlines()[0])
    replayed = json.loads(klondike("replay", "--image", "board.png", stdin=json.dumps(win)))
    assert (replayed["won"], replayed["score"]) == (True, win["score"])
    assert (scratch / "board.png").read_bytes().startswith(b"\x89PNG")
    nearly_won = json.dumps(win | {"moves": win["moves"][:-20]})
    assert json.loads(klondike("solve", stdin=nearly_won))["verdict"] == "win"
    print(klondike("doctor"), end="")  # it runs the migrations and loads the bot


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        use(build(Path(folder)), Path(folder))
    print("The wheel installs and runs.")
