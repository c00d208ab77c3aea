"""The button with which a member takes or drops the role that the daily post pings."""

import discord

from bot.facts.servers import Purpose
from bot.pages.page import Button, Page, notice
from bot.pages.request import Declined
from bot.ui.core.actions import SetPing
from bot.ui.request import ChatRequest
from bot.ui.servers.mentions import role_mention
from bot.ui.servers.roles import set_role, why_not_set
from bot.words.saying import say


async def set_ping(request: ChatRequest, action: SetPing) -> Page:
    role_id = (await request.services.roles.of(request.need_server())).get(Purpose.PING)
    member = request.interaction.user
    assert isinstance(member, discord.Member)
    role = member.guild.get_role(role_id or 0)
    if role is None:
        raise Declined(say("This server no longer has a role to ping with the daily post."))
    wanted = member.get_role(role.id) is None if action.wanted is None else action.wanted
    failed = say(
        "I can't add or remove the {role} role for you. Please tell an admin.",
        role=role_mention(role.id),
    )
    if await why_not_set(request.services, role, wanted):
        raise Declined(failed)
    try:
        await set_role(request.services, member, role, wanted)
    except (discord.Forbidden, discord.NotFound):
        raise Declined(failed) from None
    if wanted:
        text = say("You have {role}, so the daily post will ping you.", role=role_mention(role.id))
    else:
        text = say("The daily post won't ping you.")
    undo = Button(say("Stop pinging me") if wanted else say("Ping me"), SetPing(not wanted))
    return notice(text, undo, in_place=True)
