"""Reaching Discord through the host's HTTPS_PROXY.

aiohttp's `trust_env` can't be set on discord.py's session, and discord.py's own `proxy` is one for
all hosts. So the choice is made in the connector, which every request and socket passes through.
"""

from base64 import b64encode
from typing import Any
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from yarl import URL

from bot.config import Settings


def proxy_for(address: URL, settings: Settings) -> URL | None:
    """The proxy that leads to `address`, without its password, or None if there is none."""
    if settings.proxy is None or address.scheme not in ("https", "wss"):
        return None
    if proxy_bypass_environment(f"{address.host}:{address.port}", {"no": settings.no_proxy}):
        return None
    return URL(settings.proxy).origin()


class Connector(aiohttp.TCPConnector):
    """Connects directly or through the proxy. Give one to every session that leaves the machine."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(limit=0)
        self._settings = settings

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **options: Any) -> Any:
        if proxy := proxy_for(req.url, self._settings):
            # The password goes in a header, since aiohttp's errors quote the proxy's address.
            whole = URL(self._settings.proxy or "")
            login = b64encode(f"{whole.user}:{whole.password or ''}".encode()).decode()
            headers = {"Proxy-Authorization": f"Basic {login}"} if whole.user else None
            req.update_proxy(proxy, None, headers)
        return await super().connect(req, *args, **options)
