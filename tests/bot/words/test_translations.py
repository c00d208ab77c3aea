"""Each catalogue is whole, current, and fits Discord's limits."""

import re
from collections import Counter
from datetime import date

import pytest
from babel.dates import format_date

from bot.ui.core.language import CommandTranslator
from bot.words.languages import CATALOGUES, FOLDERS, NAMES
from bot.words.template import extracted
from tests.bot.words.pseudo import forms, length, translations

EVERY_FOLDER = pytest.mark.parametrize("folder", sorted(set(FOLDERS.values())))
FIELD = re.compile(r"\{(\w*)\}")
COMMAND = re.compile(r"`/solitaire[^`]*`")


@pytest.fixture(scope="module")
def english():
    return {(message.context, message.id) for message in extracted() if message.id}


@EVERY_FOLDER
def test_no_translation_is_missing_or_stale(folder, english):
    messages = [message for message in translations(folder) if message.id]
    done = {(m.context, m.id) for m in messages if all(forms(m.string)) and not m.fuzzy}
    assert {"missing": english - done, "stale": done - english} == {
        "missing": set(),
        "stale": set(),
    }
    assert (CATALOGUES / folder / "glossary.md").is_file()


@EVERY_FOLDER
def test_placeholders_markup_and_commands_are_the_englishs(folder):
    catalogue, faults = translations(folder), []
    for message in (message for message in catalogue if message.id):
        source = forms(message.id)[-1]
        if message.pluralizable and len(message.string) != catalogue.num_plurals:
            faults.append(("plural forms", source))
        for text in filter(None, forms(message.string)):
            if message.context == "date pattern":
                assert format_date(date(2026, 12, 24), text, folder)
            elif set(FIELD.findall(text)) != set(FIELD.findall(source)):
                faults.append(("placeholders", text))
            elif re.search("[{}]", FIELD.sub("", text)):
                faults.append(("braces", text))
            elif text.count("**") != source.count("**") or text.count("`") % 2:
                faults.append(("markup", text))
            elif Counter(COMMAND.findall(text)) != Counter(COMMAND.findall(source)):
                faults.append(("commands", text))
            elif length(text) > 2000:
                faults.append(("longer than a message", text))
    assert faults == []


def test_every_catalogue_can_be_chosen():
    assert set(NAMES) == {"en-US", *FOLDERS}


async def test_commands_are_described_in_every_language_within_the_limits(world):
    def size(part):
        """Discord counts the longest of each field's translations."""
        assert not part.get("name_localizations") or "value" in part, "names stay as they are"
        total = len(str(part.get("value", "")))
        for field in ("name", "description"):
            said = [part.get(field, ""), *(part.get(f"{field}_localizations") or {}).values()]
            assert max(map(length, said)) <= 100, said
            total += max(map(length, said))
        described = part.get("description_localizations") or part.get("name_localizations")
        assert set(described) == set(FOLDERS)
        return total + sum(map(size, [*part.get("options", ()), *part.get("choices", ())]))

    for command in world.bot.tree.get_commands():
        assert (
            size(await command.get_translated_payload(world.bot.tree, CommandTranslator())) <= 8000
        )
