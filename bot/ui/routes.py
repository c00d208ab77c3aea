"""From an action to the message that answers it in chat."""

from bot.pages import actions as do
from bot.pages import dailies
from bot.pages.entry import follow
from bot.pages.handlers import HANDLERS
from bot.pages.page import Audience, Page, notice
from bot.pages.questions import ReplaceQuestion
from bot.pages.request import Handler
from bot.play.games.boards import Board
from bot.ui import table
from bot.ui.core import actions as chat
from bot.ui.core.message import Message
from bot.ui.dailies import sharing
from bot.ui.dailies.offer import offer_post, starts_playing
from bot.ui.events import entering
from bot.ui.games import playing
from bot.ui.request import ChatRequest
from bot.ui.servers import log, moderation, ping, setup
from bot.ui.together import coop, race
from bot.words.saying import say

CHAT_HANDLERS: dict[type[do.Action], Handler] = {
    **HANDLERS,
    # These call the shared handler, and add what only Discord has.
    do.TapBoard: playing.tap,
    do.InRace: race.act,
    do.Share: sharing.share,
    do.SharePuzzles: sharing.share,
    do.PlayEvent: entering.play,
    do.OpenRace: race.open_lobby,
    do.OpenChatRace: race.open_lobby,
    do.OpenCoop: coop.open_game,
    do.TableLink: table.link,
    chat.OpenActivity: table.activity,
    chat.PlayFromPost: dailies.todays,
    chat.EventPostButton: entering.from_post,
    chat.Setup: setup.setup,
    chat.ShowLog: log.page,
    chat.RemoveResult: moderation.answer_removal,
    chat.SetPing: ping.set_ping,
}


async def answer(
    request: ChatRequest, step: do.Action | Page | Message, in_private: bool
) -> Message:
    """Carry out an action, and decide where its answer goes and who sees it.

    `in_private` is whether the player began with a tap on a private message.
    """
    found = await follow(request, step, CHAT_HANDLERS)
    shown = await playing.show(request, found) if isinstance(found, Board) else found
    message = shown if isinstance(shown, Message) else Message(shown)
    if starts_playing(step, found) and not message.then:
        message.then = await offer_post(request)
    page = message.page
    if isinstance(page, ReplaceQuestion):
        message.in_private = in_private
        outdated = say("That question was about a different game, so nothing was replaced.")
        return _after(outdated, message) if request.who.confirmed else message
    if page.audience is Audience.PUBLIC and not (page.in_place and request.under_private):
        await _apply_privacy(request, page, in_private)
    if request.who.confirmed and not page.in_place:
        # The tap was the Yes of a private question, which the answer now replaces.
        if not message.private:
            return _after(say("Done."), message)
        page.in_place = True
    return message


def _after(text: str, message: Message) -> Message:
    return Message(notice(text, in_place=True), then=message)


async def _apply_privacy(request: ChatRequest, page: Page, in_private: bool) -> None:
    """Make a public page private if the tapped message, the player or the server calls for that."""
    # A DM with the bot is private already, and there an ordinary message lasts.
    in_dm = request.interaction.context.dm_channel
    if in_private or (
        not in_dm and (await request.services.players.settings_of(request.who)).private_boards
    ):
        page.audience = Audience.PLAYER
    elif pointer := await request.where_boards_are_public():
        page.audience = Audience.PLAYER
        page.notes.append(pointer)
