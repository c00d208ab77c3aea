"""The page's HTML, with its words and the map of the card sheet."""

import html
import json
from pathlib import Path
from string import Template

from bot.web.files import Files
from bot.web.wording import language_tag, wording
from bot.words import table as words
from engine.cards import RANK_LABELS, SUIT_SYMBOLS, SUITS, code, rank, suit
from render.art import BACKS, CardSheet

_TEMPLATE = Template((Path(__file__).parent / "page.html").read_text(encoding="utf-8"))
_NOT_AT_FIRST = ("types.js", "activity.js", "worker.js")
_CARDS = range(52)


def page_html(files: Files, sheet: CardSheet, application_id: int | None) -> str:
    folder = f"files/{files.version}"
    data = {
        **wording(),
        "indexes": [(RANK_LABELS[rank(card) - 1], SUIT_SYMBOLS[suit(card)]) for card in _CARDS],
        "sheet": _sheet_map(sheet),
        "application": application_id and str(application_id),
    }
    # Named at once, the modules load side by side and not one import after another.
    modules = [name for name in files.own if name.endswith(".js") and name not in _NOT_AT_FIRST]
    return _TEMPLATE.substitute(
        {name: html.escape(text) for name, text in words.page_words().items()},
        language=language_tag(),
        files=folder,
        preloads="\n".join(f'<link rel="modulepreload" href="{folder}/{m}">' for m in modules),
        page=json.dumps(data, ensure_ascii=False).replace("<", "\\u003c"),
    )


def _sheet_map(sheet: CardSheet) -> dict[str, object]:
    """In CSS's own terms, as percentages, so that it holds at any size."""
    (width, height), (across, down) = sheet.size, sheet.card_size

    def cell(name: str) -> str:
        x, y = sheet.cells[name]
        return f"{x / (width - across):.4%} {y / (height - down):.4%}"

    foundations = [f"foundation-{letter}" for letter in SUITS]
    return {
        "size": f"{width / across:.4%} {height / down:.4%}",
        "width": across,
        "ratio": down / across,
        "faces": [cell(code(card)) for card in _CARDS],
        "fanned": [cell(f"fan-{code(card)}") for card in _CARDS],
        "places": [cell(name) for name in ("spent", "waste", *foundations, *["column"] * 7)],
        "backs": [cell(name) for name in BACKS],
        "recycle": cell("recycle"),
    }
