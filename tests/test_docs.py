"""The manual stays true."""

import doctest
import re
from pathlib import Path

import pytest

import engine
from bot.ui.commands import Solitaire
from bot.ui.servers.admin import SolitaireAdmin

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs/architecture.md"), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_the_public_names_are_listed():
    public = [name for name in engine.__all__ if not issubclass(type(getattr(engine, name)), type)]
    assert [name for name in public if f"`{name}`" not in read("architecture.md")] == []


def test_every_command_is_listed_with_its_options():
    for command in Solitaire(None).commands:
        options = [p.name if p.required else f"[{p.name}]" for p in command.parameters]
        assert f"`{' '.join([command.name, *options])}`" in read("playing.md")
    for command in SolitaireAdmin(None).commands:
        assert re.search(rf"`(/solitaire-admin )?{command.name}\b", read("servers.md"))
