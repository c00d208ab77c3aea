"""An admin's commands that change the boards, and what has been changed."""

from itertools import islice

import discord
from discord.app_commands import Choice

from bot.pages.page import BLUE, RED, Button, Page, notice
from bot.play.servers.moderation import Decisions
from bot.play.services import Services
from bot.ui.core.actions import RemoveResult
from bot.ui.core.controls import MOST_OPTIONS
from bot.ui.request import ChatRequest
from bot.ui.servers.mentions import listed
from bot.ui.servers.permission import need_admin
from bot.words.markup import PLAIN, visible_name
from bot.words.saying import say, say_count, shortened, speaking, verbatim
from bot.words.servers import result_text

_NAMES_SHOWN = 15
_LONGEST_CHOICE = 100


async def offered_results(
    services: Services, interaction: discord.Interaction, typed: str, removed: bool | None
) -> list[Choice[str]]:
    player = interaction.namespace.player
    if player is None or interaction.guild_id is None:
        return []
    found = await services.moderation.results(interaction.guild_id, player.id, removed)
    with speaking(markup=PLAIN):
        lines = ((result_text(one, marked=removed is None), one.game_id) for one in found)
        fitting = islice((one for one in lines if typed.lower() in one[0].lower()), MOST_OPTIONS)
        return [Choice(name=shortened(line, _LONGEST_CHOICE), value=str(n)) for line, n in fitting]


async def remove(request: ChatRequest, player: discord.User, which: str) -> Page:
    """Remove the result that was named. With none, ask about the one that ended last."""
    if which.strip():
        return await set_removed(request, player.id, which, True)
    result = await request.services.moderation.pick(request.need_server(), player.id, "", False)
    asked = say(
        "Remove **{name}**'s result {result}? It is the one that they finished last. To remove "
        "another, run the command again and fill in `result`.",
        name=verbatim(result.player),
        result=result_text(result),
    )
    yes = Button(say("Remove it"), RemoveResult(player.id, result.game_id, True), RED)
    no = Button(say("Keep it"), RemoveResult(player.id, result.game_id, False), BLUE)
    return notice(asked, yes, no)


async def answer_removal(request: ChatRequest, action: RemoveResult) -> Page:
    if not action.yes:
        return notice(say("Nothing was removed."), in_place=True)
    need_admin(request)
    page = await set_removed(request, action.player_id, str(action.game_id), True)
    page.in_place = True
    return page


async def set_removed(request: ChatRequest, player_id: int, which: str, on: bool) -> Page:
    moderation = request.services.moderation
    result = await moderation.set_removed(request.need_server(), player_id, which, on, request.who)
    name, which = verbatim(result.player), result_text(result)
    if on:
        text = say(
            "Removed **{name}**'s result {result}. This affects only this server's leaderboards. "
            "To undo it, use `/solitaire-admin restore`.",
            name=name,
            result=which,
        )
    else:
        text = say(
            "Restored **{name}**'s result {result}. This affects only this server's "
            "leaderboards. To undo it, use `/solitaire-admin remove`.",
            name=name,
            result=which,
        )
    return notice(text)


async def set_barred(request: ChatRequest, player: discord.User, on: bool) -> Page:
    moderation = request.services.moderation
    await moderation.set_barred(request.need_server(), player.id, _name(player), on, request.who)
    name = verbatim(_name(player))
    if on:
        text = say(
            "**{name}** is now barred from this server's leaderboards and events, but can still "
            "play other games. To undo this, use `/solitaire-admin unbar`.",
            name=name,
        )
    else:
        text = say(
            "**{name}** is no longer barred from this server's leaderboards and events. To undo "
            "this, use `/solitaire-admin bar`.",
            name=name,
        )
    return notice(text)


def summary(decisions: Decisions) -> list[str]:
    barred = listed([verbatim(name) for name in decisions.barred], _NAMES_SHOWN)
    removed = sum(results for _, results in decisions.removed)
    lines = [say("Barred: {names}.", names=barred)] if barred else []
    if decisions.barred_and_erased:
        lines.append(
            say_count(
                "{n} barred player has erased their data, so I can't show their name.",
                "{n} barred players have erased their data, so I can't show their names.",
                decisions.barred_and_erased,
            )
        )
    lines = lines or [say("Barred: nobody.")]
    return [
        *lines,
        say_count(
            "Removed from the leaderboards: {n} result.",
            "Removed from the leaderboards: {n} results.",
            removed,
        ),
    ]


def whose_removed(decisions: Decisions) -> str:
    whose = [say("{name} ({n})", name=verbatim(name), n=n) for name, n in decisions.removed]
    return (
        say("Players with removed results: {names}.", names=listed(whose, _NAMES_SHOWN))
        if whose
        else ""
    )


def _name(player: discord.User) -> str:
    return visible_name(player.display_name, player.name)
