"""Public messages that change with nobody tapping them: race standings and co-op turns.

They are edited with the bot's own token, which outlasts an interaction's 15 minutes.
"""

from contextlib import suppress

import discord

from bot.play.refusals import Refusal
from bot.play.services import Services
from bot.store.games import SavedGame
from bot.ui.core.posting import ChannelShut, put
from bot.ui.games.board import board_screen
from bot.ui.together.race import race_screen


async def update_race(client: discord.Client, services: Services, race_id: int) -> None:
    try:
        field = await services.races.show(race_id)
    except Refusal:
        return
    race = field.race
    if race.announced or (race.message_id is None and not race.is_over):
        return
    changes: dict[str, object] = {"announced": True} if race.is_over else {}
    # A deleted message is posted again once, and the result is always tried.
    repost = race.is_over or not race.reposted
    try:
        screen = await race_screen(field)
        message_id = await put(client, race.channel_id, race.message_id, screen, repost)
        if message_id != race.message_id:
            changes |= {"message_id": message_id, "reposted": True}
    except ChannelShut:
        if not race.is_over:
            changes["message_id"] = None  # until a tap finds that the bot may post again
    if changes:
        await services.races.note(race_id, **changes)


async def update_coop(client: discord.Client, services: Services, game_id: int) -> None:
    with suppress(Refusal):
        shown = await services.games.get(game_id)
        if not shown.outcome:
            await _show_coop(client, services, shown, "An idle turn passed on.")
        # A move made meanwhile may have been drawn first, and then covered by this edit.
        while _differs(saved := await services.games.get(game_id), shown):
            await _show_coop(client, services, shown := saved, "")


def _differs(saved: SavedGame, shown: SavedGame) -> bool:
    return (saved.version, saved.outcome) != (shown.version, shown.outcome)


async def _show_coop(
    client: discord.Client, services: Services, saved: SavedGame, note: str
) -> None:
    table = await services.tables.lay(saved, note)
    coop = table.coop
    if coop is None or coop.message_id is None:
        return
    message_id: int | None
    try:
        screen = await board_screen(services.painter, table)
        message_id = await put(client, coop.channel_id, coop.message_id, screen, repost=True)
    except ChannelShut:
        message_id = None
    if message_id != coop.message_id:
        await services.coops.shown_in(saved.id, message_id)
