"""A message with its file, sent as one body.

aiohttp writes a form piece by piece, each with headers of its own and a write to the socket, which
costs more than all the rest of sending a board.
"""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

import aiohttp

_BOUNDARY = secrets.token_hex(16)  # no player ever sees it, so none can put it in a name
_HEADERS = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}


class FormSender:
    """Stands in for a session whose every request carries this form."""

    def __init__(self, session: aiohttp.ClientSession, fields: Iterable[Mapping[str, Any]]) -> None:
        """`fields` are as for `aiohttp.FormData.add_field`: each a text, or a BytesIO."""
        self._session = session
        self._body = b"".join([*map(_part, fields), f"--{_BOUNDARY}--\r\n".encode()])

    def request(self, method: str, url: str, **options: Any) -> Any:
        options |= {"data": self._body, "headers": _HEADERS}
        return self._session.request(method, url, **options)


def _part(field: Mapping[str, Any]) -> bytes:
    head = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{field["name"]}"'
    if "filename" in field:
        head += f'; filename="{field["filename"]}"\r\nContent-Type: {field["content_type"]}'
        content = field["value"].getvalue()
    else:
        head += "\r\nContent-Type: text/plain; charset=utf-8"
        content = field["value"].encode()
    return b"%s\r\n\r\n%s\r\n" % (head.encode(), content)
