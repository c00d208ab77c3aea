"""An admin's commands that change the boards, and what has been changed."""

from itertools import islice

import discord
from discord.app_commands import Choice

from bot.play.servers.moderation import Decisions
from bot.play.services import Services
from bot.ui.core.request import Request
from bot.ui.core.screen import MOST_OPTIONS, Screen
from bot.ui.servers.mentions import listed
from bot.words.markup import visible_name
from bot.words.saying import say, say_count, verbatim
from bot.words.servers import result_text

_NAMES_SHOWN = 15


async def offered_results(
    services: Services, interaction: discord.Interaction, typed: str, removed: bool
) -> list[Choice[str]]:
    player = interaction.namespace.player
    if player is None or interaction.guild_id is None:
        return []
    found = await services.moderation.results(interaction.guild_id, player.id, removed)
    choices = (Choice(name=result_text(result), value=str(result.game_id)) for result in found)
    return list(islice((one for one in choices if typed.lower() in one.name.lower()), MOST_OPTIONS))


async def set_removed(request: Request, player: discord.User, which: str, on: bool) -> Screen:
    moderation = request.services.moderation
    result = await moderation.set_removed(request.need_server(), player.id, which, on, request.who)
    name, which = verbatim(_name(player)), result_text(result)
    if on:
        text = say(
            "Removed **{name}**'s result {result}. "
            "This holds in this server only, and `/solitaire-admin restore` undoes it.",
            name=name,
            result=which,
        )
    else:
        text = say(
            "Restored **{name}**'s result {result}. "
            "This holds in this server only, and `/solitaire-admin remove` undoes it.",
            name=name,
            result=which,
        )
    return Screen(text)


async def set_barred(request: Request, player: discord.User, on: bool) -> Screen:
    moderation = request.services.moderation
    await moderation.set_barred(request.need_server(), player.id, _name(player), on, request.who)
    name = verbatim(_name(player))
    if on:
        text = say(
            "**{name}** is off this server's boards. `/solitaire-admin unbar` undoes that.",
            name=name,
        )
    else:
        text = say(
            "**{name}** is back on this server's boards. `/solitaire-admin bar` undoes that.",
            name=name,
        )
    return Screen(text)


def summary(decisions: Decisions) -> list[str]:
    barred = listed([verbatim(name) for name in decisions.barred], _NAMES_SHOWN)
    removed = sum(results for _, results in decisions.removed)
    lines = [say("Barred: {names}.", names=barred)] if barred else []
    if decisions.barred_and_erased:
        lines.append(
            say_count(
                "Barred, and has since erased their data: {n} player.",
                "Barred, and have since erased their data: {n} players.",
                decisions.barred_and_erased,
            )
        )
    lines = lines or [say("Barred: nobody.")]
    return [*lines, say_count("Removed: {n} result.", "Removed: {n} results.", removed)]


def whose_removed(decisions: Decisions) -> str:
    whose = [say("{name} ({n})", name=verbatim(name), n=n) for name, n in decisions.removed]
    return say("Removed results: {names}.", names=listed(whose, _NAMES_SHOWN)) if whose else ""


def _name(player: discord.User) -> str:
    return visible_name(player.display_name, player.name)
