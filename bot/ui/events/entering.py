"""Entering an event from chat, where the role that it asks for can be named."""

from bot.facts.events import EventPost
from bot.pages import events
from bot.pages.actions import PlayEvent, ShowEvent
from bot.pages.request import Declined
from bot.play.events.refusals import NeedsRole
from bot.play.games.boards import Board
from bot.play.refusals import Refusal
from bot.ui.core.actions import EventPostButton
from bot.ui.request import ChatRequest
from bot.words.saying import say


async def from_post(_: ChatRequest, action: EventPostButton) -> PlayEvent | ShowEvent:
    kind = ShowEvent if action.post is EventPost.ENDING else PlayEvent
    return kind(action.event_id)


async def play(request: ChatRequest, action: PlayEvent) -> Board | ShowEvent:
    try:
        return await events.play(request, action)
    except Refusal as refusal:
        guild = request.interaction.guild
        if not isinstance(refusal.reason, NeedsRole) or guild is None:
            raise
        role = guild.get_role(refusal.reason.role_id)
        if role is None:
            raise Declined(role_deleted()) from None
        raise Declined(say("That event is for members with {role}.", role=role.mention)) from None


def role_deleted() -> str:
    return say(
        "The role needed to enter that event was deleted, so no new players can enter. Players "
        "who have already entered can keep playing. An admin can cancel the event and create a "
        "new one."
    )
