"""Which language a message speaks: its player's, or its server's if it is for everyone."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.facts.errors import StoreError
from bot.play.services import Services
from bot.words.languages import ENGLISH, Language, language_of
from bot.words.saying import speak, speaking

# Names of commands and options are the same everywhere, since help and players quote them.
_TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}


async def players_language(services: Services, interaction: discord.Interaction) -> Language:
    """Find the language that a player has chosen, or else that of their Discord app."""
    with suppress(StoreError):  # the request will meet it too, and tell them
        player = await services.players.find(interaction.user.id)
        if player is not None and player.language:
            return language_of(player.language)
    return language_of(interaction.locale.value)


@asynccontextmanager
async def for_everyone(
    client: discord.Client, services: Services, server_id: int
) -> AsyncIterator[None]:
    """Speak the admins' choice, or else the language that Discord has for the server."""
    code, guild = await services.servers.language(server_id), client.get_guild(server_id)
    with speaking(language_of(code or (guild.preferred_locale.value if guild else ""))):
        yield


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale.value)
        if language is ENGLISH or context.location not in _TRANSLATED:
            return None
        return language.catalogue.gettext(string.message)


class SpeakingTree(app_commands.CommandTree):
    """A command tree that sets the language for autocomplete, which skips the dispatcher."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        super().__init__(client)
        self._services = services

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            speak(await players_language(self._services, interaction))
        return True
