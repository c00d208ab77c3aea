"""Asking Discord who has opened the Activity, and where. The page is not trusted on either."""

import asyncio
import logging
import re
import time
from dataclasses import replace
from typing import Any

import aiohttp

from bot.config import Settings
from bot.play.accounts.players import Caller
from bot.proxy import Connector
from bot.web.request import Connection
from bot.words.markup import visible_name

_log = logging.getLogger(__name__)
_API = "https://discord.com/api/v10"
# Discord may block a call whose user agent is not in this form.
_USER_AGENT = f"DiscordBot (https://docs.aiohttp.org, {aiohttp.__version__})"
_SECONDS = 20  # for a whole sign-in
_LONGEST_WAIT = 10


class NotVouched(Exception):
    """Discord did not confirm the player."""


class Activity:
    def __init__(self, settings: Settings, connection: Connection) -> None:
        self._settings = settings
        self.connection = connection
        self._not_before = 0.0

    @property
    def origin(self) -> str:
        return f"https://{self.connection.application_id()}.discordsays.com"

    async def caller(self, code: str, instance: str) -> Caller:
        """Ask Discord whose code this is, and where they are. Raises NotVouched."""
        if not re.fullmatch(r"[\w-]{1,200}", instance, re.ASCII):
            raise NotVouched
        try:
            user, found = await self._ask(code, instance)
            name = visible_name(user.get("global_name") or "", user["username"])
            who = Caller(
                int(user["id"]),
                name,
                name,
                username=user["username"],
                locale=user.get("locale", ""),
            )
            # Discord may not list someone who has only just come in. They get their own games.
            place = found["location"] if user["id"] in found["users"] else {}
            server_id = int(place.get("guild_id") or 0)
            if not self.connection.is_in_server(server_id):
                return who
            return replace(who, server_id=server_id, channel_id=int(place["channel_id"]))
        except aiohttp.ClientResponseError as error:
            # Not the error itself, which quotes the request's headers.
            advice = " Check DISCORD_CLIENT_SECRET." if error.status == 401 else ""
            _log.warning("Discord refused an Activity's sign-in with %d.%s", error.status, advice)
        except (aiohttp.ClientError, OSError, LookupError, TypeError, ValueError) as error:
            _log.warning("An Activity's sign-in failed: %s", type(error).__name__)
        raise NotVouched

    async def _ask(self, code: str, instance: str) -> tuple[Any, Any]:
        settings, application = self._settings, self.connection.application_id()
        grant = {
            "client_id": str(application),
            "client_secret": settings.client_secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        async with (
            asyncio.timeout(_SECONDS),
            aiohttp.ClientSession(
                f"{settings.api_url or _API}/",
                connector=Connector(settings),
                headers={"User-Agent": _USER_AGENT},
            ) as discord,
        ):
            access = (await self._call(discord, "oauth2/token", form=grant))["access_token"]
            user = await self._call(discord, "users/@me", f"Bearer {access}")
            path = f"applications/{application}/activity-instances/{instance}"
            return user, await self._call(discord, path, f"Bot {settings.token}")

    async def _call(
        self, discord: aiohttp.ClientSession, path: str, login: str = "", form: object = None
    ) -> Any:
        """Get a path, or post a form to it. A rate limit holds back every sign-in until it ends."""
        method, headers = ("POST", {}) if form else ("GET", {"Authorization": login})
        while True:
            while (wait := self._not_before - time.monotonic()) > 0:
                if wait > _LONGEST_WAIT:
                    raise NotVouched
                await asyncio.sleep(wait)
            async with discord.request(method, path, data=form, headers=headers) as answer:
                if answer.status != 429:
                    answer.raise_for_status()
                    return await answer.json()
                # Cloudflare's refusal is a page, with only the header.
                told = await answer.json() if answer.content_type == "application/json" else {}
                wait = float(told.get("retry_after") or answer.headers.get("Retry-After", 1))
                self._not_before = max(self._not_before, time.monotonic() + wait)
                _log.warning("Discord holds back the Activity's sign-ins for %.1f s.", wait)
