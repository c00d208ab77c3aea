import asyncio
import compileall
import gc
import os
import subprocess
import sys

import pytest

from bot.play.games.boards import Boards
from bot.workers.pool import Workers
from bot.workers.supervisor import Supervisor
from tests.browser import browser, open_page  # noqa: F401

# At the usual 700, looking for cycles takes nearly half of the time spent collecting tests.
gc.set_threshold(50_000)

_COMPILER = pytest.StashKey[subprocess.Popen]()


@pytest.fixture(scope="session")
def shared_workers():
    workers = Workers(1)
    # A test waits for it, and at low priority it would get little time beside the other tests.
    workers._workers[0].process = Supervisor("worker")
    yield workers
    asyncio.run(workers.close())


@pytest.fixture
def newcomers():
    """Ask for this, and each new player is a newcomer, as in the real bot."""


@pytest.fixture(autouse=True)
def _established_players(request, monkeypatch):
    """Most tests are about players past their first games, whose free games are ranked."""

    async def never(*_):
        return False

    if "newcomers" not in request.fixturenames:
        monkeypatch.setattr(Boards, "_is_newcomer", never)


def pytest_addoption(parser):
    parser.addoption("--monkey-steps", type=int, default=400, help="how long tests/monkey plays")
    parser.addoption("--monkey-seed", type=int, default=1, help="which way it plays")


def pytest_configure(config):
    """With PYTHONDONTWRITEBYTECODE set, each process that a test starts would compile it all."""
    if not hasattr(config, "workerinput"):
        for package in ("bot", "engine", "render"):
            compileall.compile_dir(config.rootpath / package, quiet=2)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config):
    """Fill numba's cache while the tests are collected, or many processes would each compile."""
    command = [sys.executable, "-c", "from engine.coach import speed; speed.load()"]
    config.stash[_COMPILER] = subprocess.Popen(command, cwd=config.rootpath)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_node_collection_finished(node):
    node.config.stash[_COMPILER].wait()


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector need not search it."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a test that skips there has gone unrun by mistake."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI. {report.longrepr[2]}"
    return report
