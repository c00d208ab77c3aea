"""Asking Discord who has opened the Activity, and where. The page's word counts for nothing."""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import aiohttp

from bot.config import Settings
from bot.play.accounts.players import Caller
from bot.words.markup import visible_name

_log = logging.getLogger(__name__)
_API = "https://discord.com/api/v10"
_SECONDS = 10


class NotVouched(Exception):
    """Discord did not confirm the player."""


@dataclass(frozen=True, slots=True)
class Connection:
    """What only the bot's connection to Discord knows."""

    application_id: Callable[[], int | None]  # None until it has logged in
    is_in_server: Callable[[int], bool]


class Activity:
    def __init__(self, settings: Settings, connection: Connection) -> None:
        self._settings = settings
        self.connection = connection

    @property
    def origin(self) -> str:
        return f"https://{self.connection.application_id()}.discordsays.com"

    async def caller(self, code: str, instance: str) -> Caller:
        """Raises NotVouched."""
        if not re.fullmatch(r"[\w-]{1,200}", instance, re.ASCII):
            raise NotVouched
        try:
            user, found = await self._ask(code, instance)
            name = visible_name(user.get("global_name") or "", user["username"])
            # Discord may not list someone who has only just come in. They get their own games.
            place = found["location"] if user["id"] in found["users"] else {}
            server_id = int(place.get("guild_id") or 0)
            if not self.connection.is_in_server(server_id):
                return Caller(int(user["id"]), name, name)
            return Caller(int(user["id"]), name, name, server_id, int(place["channel_id"]))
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
        async with aiohttp.ClientSession(
            f"{settings.api_url or _API}/",
            timeout=aiohttp.ClientTimeout(_SECONDS),
            raise_for_status=True,
        ) as discord:

            async def get(path: str, authorization: str) -> Any:
                async with discord.get(path, headers={"Authorization": authorization}) as answer:
                    return await answer.json()

            async with discord.post("oauth2/token", data=grant) as answer:
                access = (await answer.json())["access_token"]
            path = f"applications/{application}/activity-instances/{instance}"
            return await get("users/@me", f"Bearer {access}"), await get(
                path, f"Bot {settings.token}"
            )
