"""Public messages that change with nobody tapping them: race standings and co-op boards."""

from contextlib import suppress

import discord

from bot.facts.together import Coop
from bot.pages.page import Audience, notice
from bot.play.games.boards import Board
from bot.play.games.news import Notice
from bot.play.locks import Locks
from bot.play.refusals import Refusal
from bot.play.services import Services
from bot.ui.core.language import for_everyone
from bot.ui.core.message import Message
from bot.ui.core.posting import UNREACHABLE, ChannelShut, put
from bot.ui.games.board import board_message
from bot.ui.together.race_message import race_message
from bot.words.saying import say

# Two edits of one message at once could arrive in the wrong order, or post it twice.
_editing = Locks()


async def update_race(client: discord.Client, services: Services, race_id: int) -> None:
    races = services.races
    async with _editing(("race", race_id)):
        try:
            lineup = await races.show(race_id)
        except Refusal:
            return
        race = lineup.race
        if race.announced or (race.message_id is None and not race.is_over):
            return
        # A deleted message is posted again once, and the result is always tried.
        repost = race.is_over or not race.reposted
        try:
            async with for_everyone(client, services, race.server_id):
                message = await race_message(lineup)
                message_id = await put(client, race.channel_id, race.message_id, message, repost)
            if message_id != race.message_id:
                await races.shown_in(race_id, message_id, reposted=True)
        except ChannelShut:
            await races.shown_in(race_id, None)  # until a tap finds that the bot may post again
        if race.is_over:
            await races.announced(race_id)


async def update_coop(
    client: discord.Client, services: Services, game_id: int, *notices: Notice
) -> None:
    async with _editing(("co-op", game_id)):
        with suppress(Refusal):
            shown = await services.boards.show(game_id, *notices)
            await _show_coop(client, services, shown)
            # A move made meanwhile may have been drawn first, and then covered by this edit.
            while _differs(board := await services.boards.show(game_id), shown):
                await _show_coop(client, services, shown := board)


async def move_coop(
    client: discord.Client, services: Services, game_id: int, message_id: int
) -> None:
    """Make a new message a co-op game's board, and turn the other one into a link to it."""
    async with _editing(("co-op", game_id)):
        team = (await services.boards.show(game_id)).team
        assert team is not None
        coop = team.coop
        # Two commands at once may get here in either order. A newer message has a higher id.
        older, newer = sorted((coop.message_id or 0, message_id))
        await services.coops.shown_in(game_id, newer)
        if older:
            async with for_everyone(client, services, coop.server_id):
                pointer = pointer_to(coop, newer)
            channel = client.get_partial_messageable(coop.channel_id)
            with suppress(*UNREACHABLE):  # a tap on it makes the same edit
                await channel.get_partial_message(older).edit(**pointer.as_edit())


def pointer_to(coop: Coop, message_id: int) -> Message:
    """Make what an earlier board of a co-op game turns into."""
    link = f"https://discord.com/channels/{coop.server_id}/{coop.channel_id}/{message_id}"
    page = notice(say("This co-op game has moved to a newer message: {link}", link=link))
    page.audience, page.in_place = Audience.CHANNEL, True
    return Message(page)


def _differs(board: Board, shown: Board) -> bool:
    return (board.game.version, board.game.outcome) != (shown.game.version, shown.game.outcome)


async def _show_coop(client: discord.Client, services: Services, board: Board) -> None:
    assert board.team is not None
    coop = board.team.coop
    if coop.message_id is None:
        return
    message_id: int | None
    try:
        async with for_everyone(client, services, coop.server_id):
            message = await board_message(services, board)
            message_id = await put(client, coop.channel_id, coop.message_id, message, repost=True)
    except ChannelShut:
        message_id = None
    if message_id != coop.message_id:
        await services.coops.shown_in(board.game.id, message_id)
