"""Headless Chromium for tests, through Playwright. tests/conftest.py offers the fixtures to all.

def test_the_page(open_page):
    page = open_page(url, PHONE)
    assert serious_faults(page) == []
"""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 844}}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}

# Describing every element that passes would take longer than the checks.
RUN_AXE = "axe.run({resultTypes: ['violations']})"

_PATIENCE_MS = 30_000
# Every new window would load its address bar's popups, which takes a second.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
# Only the last --disable-features counts, so this repeats those of Playwright's that matter here.
_OFF_IN_PLAYWRIGHT = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
_FLAGS = [
    f"--disable-features={_UNUSED},{_OFF_IN_PLAYWRIGHT}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=_PATIENCE_MS)


def needed(found, what):
    """`found`, or else the test is skipped, saying for want of what. In CI it fails instead."""
    if not found:
        assert not os.environ.get("CI"), f"CI needs {what}"
        pytest.skip(f"needs {what}")
    return found


def node_package(name):
    """The folder of a package from package.json, looked for as Node would."""
    folders = (parent / "node_modules" / name for parent in Path(__file__).resolve().parents)
    return needed(next(filter(Path.is_dir, folders), None), f"{name}, from `npm install`")


def launch_options(whole=False):
    """For `chromium.launch`, in Playwright's async API too.

    The headless shell takes a quarter less CPU time, but only a `whole` browser installs apps.
    """
    names = ["chromium", "chromium-browser", "google-chrome"]
    names = names if whole else ["chromium-headless-shell", *names]
    path = needed(next(filter(None, map(shutil.which, names)), None), "Chromium on PATH")
    fonts = {"FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf"))}
    return {"executable_path": path, "args": _FLAGS, "env": os.environ | fonts}


def serious_faults(page):
    """What axe-core rates serious or critical on the page as it stands."""
    # Evaluated, since a content security policy would refuse a script tag.
    page.evaluate((node_package("axe-core") / "axe.min.js").read_text(encoding="utf-8"))
    return [
        f"{fault['id']}: {node['html']} {node['failureSummary']}"
        for fault in page.evaluate(RUN_AXE)["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


def note_errors(context, errors):
    """Uncaught exceptions, and breaches of the content security policy."""

    def heard(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    context.on("weberror", lambda thrown: errors.append(thrown.error.stack))
    context.on("console", heard)


# Playwright's sync API holds the thread's event loop, so it must end before a module of async
# tests begins, and a module that uses it can have none.
@pytest.fixture(scope="module")
def browser():
    options = launch_options()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**options)


@pytest.fixture
def open_page(browser):
    """`open_page(url, device, **context_options)`: a page with storage of its own.

    An uncaught exception or a breach of the content security policy fails the test.
    """
    contexts, errors = [], []

    def open_page(url, device=DESKTOP, **options):
        context = browser.new_context(**device | options)
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        note_errors(context, errors)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
