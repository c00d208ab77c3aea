"""What a phone reads to put the table on its home screen."""

import json
from functools import cache

from bot.web.files import File
from bot.web.wording import language_tag
from bot.words import table as words
from render.icon import icon_png

ICON_SIZES = (180, 192, 512)  # an iPhone takes the first, and Android the others
_COLOUR = "#167046"


def manifest() -> File:
    """Write the manifest. Its addresses are relative, so it holds under any path prefix."""
    icons = [
        {"src": f"icons/{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in ICON_SIZES[1:]
        for use in ("any", "maskable")
    ]
    described = {
        "name": words.page_words()["name"],
        "lang": language_tag(),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _COLOUR,
        "theme_color": _COLOUR,
        "icons": icons,
    }
    return File(json.dumps(described).encode(), "application/manifest+json")


@cache
def icon(size: int) -> File:
    return File(icon_png(size), "image/png")
