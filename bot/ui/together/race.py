"""The command that opens a race, and the buttons on its message."""

from functools import partial

import discord

from bot.pages import races as shared
from bot.pages.actions import InRace, Lobby, OpenChatRace, OpenRace
from bot.pages.page import Page
from bot.play.games.boards import Board
from bot.play.together.lineup import Lineup
from bot.ui.core.ids import id_of
from bot.ui.core.message import Message
from bot.ui.core.sent import has_button
from bot.ui.request import ChatRequest
from bot.ui.together import live
from bot.ui.together.race_message import race_message
from bot.words.saying import say
from engine.rules import Difficulty


async def command(
    request: ChatRequest, draw: int | None, difficulty: str | None, minutes: int, chat_only: bool
) -> OpenRace:
    draw = await request.services.players.draw_of(request.who, draw)
    kind = OpenChatRace if chat_only else OpenRace
    return kind(draw, Difficulty(difficulty or Difficulty.WINNABLE), minutes)


async def open_lobby(request: ChatRequest, action: OpenRace) -> Message:
    await request.need_public_channel()
    await request.need_to_post()
    races, chat_only = request.services.races, isinstance(action, OpenChatRace)
    lineup, is_new = await races.open(
        request.who, action.draw, action.difficulty, action.minutes, chat_only
    )
    # However many tap Rematch, the channel gets one lobby.
    if not is_new and lineup.race.message_id is not None:
        message = await race_message(lineup, request.who.id)
        message.page.lines.append(
            say("A race was already waiting to start in this channel, and you are in it.")
        )
        return _counted_at_once(request, message, lineup)
    async with request.for_everyone(lineup.race.server_id):
        message = await race_message(lineup)
    message.on_sent = partial(races.shown_in, lineup.race.id)
    return message


async def act(request: ChatRequest, action: InRace) -> Message | Board | Page:
    found = await shared.act(request, action)
    if not isinstance(found, Lineup):
        return found
    message = await _answer(request, found, asked_to_see=action.what is Lobby.STANDINGS)
    joined_in_private = action.what is Lobby.JOIN and message.private
    return _counted_at_once(request, message, found) if joined_in_private else message


async def _answer(request: ChatRequest, lineup: Lineup, asked_to_see: bool = False) -> Message:
    """Update the race's message that was tapped, or send a private copy. No board is replaced."""
    race, tapped = lineup.race, request.interaction.message
    on_board = asked_to_see and not (tapped and _is_race_message(tapped, race.id))
    is_live = tapped is not None and tapped.id == race.message_id and not race.is_over
    if tapped is None or tapped.flags.ephemeral or on_board or (asked_to_see and is_live):
        message = await race_message(lineup, request.who.id)
        message.page.in_place = tapped is not None and tapped.flags.ephemeral and not on_board
        return message
    async with request.for_everyone(race.server_id):
        message = await race_message(lineup)
        message.page.in_place = True
        if race.message_id is None and not race.is_over:
            await request.keep_live(message, partial(request.services.races.shown_in, race.id))
    return message


def _is_race_message(message: discord.Message, race_id: int) -> bool:
    """Tell a race's message or question from a board, which has Standings too."""
    own = InRace(race_id, Lobby.BOARD), InRace(race_id, Lobby.LEAVE, consent=1)
    return any(has_button(message, id_of(action)) for action in own)


def _counted_at_once(request: ChatRequest, message: Message, lineup: Lineup) -> Message:
    """Make the public lobby show someone who joined in private, without waiting for the timer."""

    async def update(_: int) -> None:
        await live.update_race(request.interaction.client, request.services, lineup.race.id)

    message.on_sent = update
    return message
