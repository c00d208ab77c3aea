import os

import pytest

from tests.browser import browser, open_page  # noqa: F401


def pytest_addoption(parser):
    parser.addoption("--monkey-steps", type=int, default=400, help="how long tests/monkey plays")
    parser.addoption("--monkey-seed", type=int, default=1, help="which way it plays")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a test that skips there has gone unrun by mistake."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI. {report.longrepr[2]}"
    return report
