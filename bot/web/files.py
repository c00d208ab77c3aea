"""What the page loads: its own modules, the cards' art, and Discord's SDK if it is installed."""

import asyncio
import gzip
import hashlib
import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from aiohttp import web

from render.art import CardSheet, card_sheet, theme_colours
from render.themes import THEMES

SDK_PACKAGE = "@discord/embedded-app-sdk"
SDK_VERSION = "2.5.0"

_STATIC = Path(__file__).parent / "static"
# Python's own table asks the system, and Windows may call a script plain text.
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class File:
    def __init__(self, data: bytes, media_type: str) -> None:
        self.data = data
        self.media_type = media_type
        self.digest = hashlib.sha256(data).hexdigest()[:16]

    def response(self, request: web.Request, lasting: bool = False) -> web.Response:
        """`lasting` is for an address that changes whenever the file does."""
        headers = {
            "ETag": f'W/"{self.digest}"',
            "Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache",
            "Vary": "Accept-Encoding",
        }
        if any(tag.value == self.digest for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        body, is_text = self.data, self.media_type.startswith("text/")
        if is_text and "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._packed, "gzip"
        charset = "utf-8" if is_text else None
        return web.Response(
            body=body, headers=headers, content_type=self.media_type, charset=charset
        )

    @cached_property
    def _packed(self) -> bytes:
        return gzip.compress(self.data)


class Files:
    """All are held in memory by name, so no request can name a path on the disk."""

    def __init__(self, sdk: Path | None) -> None:
        self._sheets: dict[str, tuple[CardSheet, File]] = {}
        self._drawing = asyncio.Lock()
        self.own = _read(_STATIC, _STATIC.iterdir())
        self.own["themes.css"] = File(_themes().encode(), "text/css")
        self.sdk = _read(sdk, sdk.rglob("*.mjs")) if sdk else {}
        self.version = File("".join(f.digest for f in self.own.values()).encode(), "").digest

    async def sheet(self, theme: str) -> tuple[CardSheet, File]:
        if theme not in self._sheets:
            async with self._drawing:
                if theme not in self._sheets:
                    # Not by the painter, which would keep boards waiting and be taken for hung.
                    sheet = await asyncio.to_thread(card_sheet, theme)
                    self._sheets[theme] = sheet, File(sheet.data, sheet.media_type)
        return self._sheets[theme]


def find_sdk() -> Path | None:
    """Where npm has put the SDK's modules: in or above the working folder, or the program's."""
    for start in (Path.cwd(), _STATIC):
        for folder in (start, *start.parents):
            modules = folder / "node_modules" / SDK_PACKAGE / "output"
            if os.path.isfile(modules / "index.mjs"):
                return modules
    return None


def _read(root: Path, paths: Iterable[Path]) -> dict[str, File]:
    return {
        path.relative_to(root).as_posix(): File(path.read_bytes(), _TYPES[path.suffix])
        for path in sorted(paths)
        if path.suffix in _TYPES
    }


def _themes() -> str:
    rules = []
    for name, theme in THEMES.items():
        colours = "".join(f"--{part}:{colour};" for part, colour in theme_colours(theme).items())
        rules.append(f'[data-theme="{name}"]{{{colours}}}')
        rules.append(f'[data-cards="{name}"]{{--sheet:url("../../cards/{name}.webp")}}')
    return "\n".join(rules)
