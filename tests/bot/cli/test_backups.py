import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.facts.errors import Damaged
from bot.store.backup import copy_database
from bot.store.lock import sole_use
from tests.bot.cli import databases
from tests.bot.cli.databases import connect, notes_in, sound

ROOT = Path(__file__).parents[3]
DB, BACKUP = Path("klondike.db"), Path("saved.bak")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.suffix != ".lock"}


def assert_refused(run, cause):
    assert (run.exit_code, run.stdout, len(run.stderr.splitlines())) == (1, "", 1)
    assert cause in run.stderr


def test_a_backup_holds_all_that_is_committed_and_nothing_else(klondike):
    with connect(sound(DB, "old")) as writer:
        writer.execute("INSERT INTO notes VALUES ('only in the log')")
        writer.execute("BEGIN")
        writer.execute("INSERT INTO notes VALUES ('not committed')")
        assert klondike("backup", BACKUP).exit_code == 0
    assert files().keys() == {DB.name, BACKUP.name}
    assert notes_in(BACKUP) == ["old", "only in the log"]


def test_dated_backups_never_replace_each_other(klondike):
    sound(Path("odd #name%20.db"), "note")
    Path("copies").mkdir()
    for target in ([], [], ["copies"]):
        assert klondike("backup", *target, KLONDIKE_DB="odd #name%20.db").exit_code == 0
    assert [notes_in(path) for path in Path().rglob("*.bak")] == [["note"]] * 3
    assert len(list(Path("copies").iterdir())) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([BACKUP], "exists"),
        ([DB, "--force"], "own files"),
        ([f"{DB}-wal"], "own files"),
        (["nowhere/a.bak"], "no folder"),
        (["nowhere/"], "no folder"),
    ],
)
def test_a_backup_overwrites_nothing(klondike, arguments, cause):
    sound(DB, "now")
    sound(BACKUP, "then")
    before = files()
    assert_refused(klondike("backup", *arguments), cause)
    assert files() == before


def test_force_replaces_a_backup_but_only_with_a_sound_one(klondike):
    sound(DB, "now")
    sound(BACKUP, "then")
    assert klondike("backup", BACKUP, "--force").exit_code == 0
    DB.unlink()
    databases.damaged(DB)
    assert_refused(klondike("backup", BACKUP, "--force"), "No backup was made")
    assert notes_in(BACKUP) == ["now"]


def test_a_missing_database_is_not_created(klondike):
    assert_refused(klondike("backup"), "there is no database")
    assert files() == {}


@pytest.mark.parametrize("arguments", [[], [BACKUP, "--force"]])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Path.touch, "is empty"),
        (databases.unused, "is empty"),
        (databases.damaged, "is damaged"),
        (databases.without_games, "is damaged"),
        (databases.cut_short, "is damaged"),
        (databases.incomplete, "is damaged"),
        (databases.text, "is damaged"),
        (databases.foreign, "belongs to another program"),
    ],
)
def test_an_empty_or_damaged_database_makes_and_replaces_no_backup(
    klondike, make, cause, arguments
):
    sound(BACKUP, "then")
    make(DB)
    before = files()
    assert_refused(klondike("backup", *arguments), f"No backup was made: {DB} {cause}")
    assert files() == before


def test_a_failed_copy_leaves_no_file(tmp_path):
    databases.text(tmp_path / "source")
    with pytest.raises(Damaged, match="not a database"):
        copy_database(tmp_path / "source", tmp_path / "target")
    assert [path.name for path in tmp_path.iterdir()] == ["source"]


def test_a_restore_after_a_crash_keeps_the_old_log_with_the_old_database(klondike):
    live = sound(Path("live.db"), "then")
    klondike("backup", BACKUP, KLONDIKE_DB="live.db")
    with connect(live) as writer:
        writer.execute("INSERT INTO notes VALUES ('only in the log')")
        for suffix in ("", "-wal"):
            shutil.copy(f"{live}{suffix}", f"{DB}{suffix}")
    run = klondike("restore", BACKUP)
    (kept,) = Path().glob("*.replaced")
    assert (run.exit_code, kept.name in run.stdout) == (0, True)
    assert notes_in(DB) == notes_in(BACKUP) == ["then"]
    assert klondike("restore", kept).exit_code == 0
    assert notes_in(DB) == ["then", "only in the log"]


@pytest.mark.parametrize("old", [databases.text, databases.damaged, lambda path: None])
def test_a_restore_needs_no_sound_database_to_replace(klondike, old):
    old(DB)
    before = list(files().values())
    assert klondike("restore", sound(BACKUP, "then")).exit_code == 0
    assert notes_in(DB) == ["then"]
    assert [path.read_bytes() for path in Path().glob("*.replaced")] == before


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (databases.newer, "newer release"),
        (databases.foreign, "another program"),
        (databases.text, "not a database"),
        (databases.damaged, BACKUP.name),
        (databases.cut_short, BACKUP.name),
        (databases.incomplete, "lacks table attempts"),
        (databases.misnumbered, "claims format -1"),
        (Path.touch, "is empty"),
        (databases.unused, "is empty"),
        (lambda path: None, "not a file"),
    ],
)
def test_a_bad_backup_changes_nothing(klondike, make, cause):
    sound(DB, "now")
    make(BACKUP)
    before = files()
    assert_refused(klondike("restore", BACKUP), cause)
    assert files() == before


def test_a_restore_respects_the_bots_lock(klondike):
    with sole_use(sound(DB, "now")):
        assert_refused(klondike("restore", sound(BACKUP, "then")), "Stop that one first")
    assert notes_in(DB) == ["now"]


def test_a_backup_can_be_piped_in(klondike):
    sound(DB, "now")
    content = sound(BACKUP, "then").read_bytes()
    before = files()
    for bad, cause in ((b"", "is empty"), (content[:-8192], "is damaged")):
        assert_refused(klondike("restore", "-", stdin=bad), cause)
        assert files() == before
    assert "from standard input" in klondike("restore", "-", stdin=content).stdout
    assert notes_in(DB) == ["then"]
    assert {Path(name).suffix for name in files()} == {".db", ".bak", ".replaced"}


@pytest.mark.skipif(os.name != "posix", reason="needs sh and find")
@pytest.mark.parametrize("emptied", [False, True])
def test_the_manuals_cron_line_deletes_old_copies_only_after_a_good_one(tmp_path, emptied):
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    (line,) = re.findall(r"^0 4 \* \* \* (.*)", manual, re.MULTILINE)
    line = line.replace("/var/lib/klondike", ".").replace("/backups", "backups")
    line = line.replace("/opt/klondike/bin/klondike", '"$0" -m bot')
    (tmp_path / "backups").mkdir()
    os.utime(sound(tmp_path / "backups/klondike.db.old.bak", "then"), (0, 0))
    sound(tmp_path / DB, "now")
    if emptied:
        (tmp_path / DB).write_bytes(b"")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "KLONDIKE_DB": DB.name}
    run = subprocess.run(["sh", "-c", line, sys.executable], cwd=tmp_path, env=environment)
    kept = [notes_in(path) for path in (tmp_path / "backups").iterdir()]
    assert (run.returncode, kept) == ((1, [["then"]]) if emptied else (0, [["now"]]))
