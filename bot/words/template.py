"""The list of every message, taken from the source. `python -m bot.words.template` renews it."""

import io
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from bot.words.languages import CATALOGUES

TEMPLATE = CATALOGUES / "messages.pot"
_ROOT = Path(__file__).parents[2]
_KEYWORDS = {"say": (1,), "say_count": (1, 2), "say_as": ((1, "c"), 2), "translatable": (1,)}


@cache
def extracted() -> Catalog:
    catalogue = Catalog()
    for path in sorted([*_ROOT.glob("bot/**/*.py"), *_ROOT.glob("engine/**/*.py")]):
        found = extract_from_file("python", path, _KEYWORDS, ["Translators:"])
        for _, message, comments, context in found:
            place = (path.relative_to(_ROOT).as_posix(), 0)
            catalogue.add(message, locations=[place], auto_comments=comments, context=context)
    return catalogue


def template_text() -> str:
    text = io.BytesIO()
    write_po(text, extracted(), 100, omit_header=True, sort_output=True, include_lineno=False)
    return text.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    TEMPLATE.write_text(template_text(), encoding="utf-8")
