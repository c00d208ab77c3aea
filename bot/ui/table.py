"""What chat does for the table: its links, its button, and checking members."""

import asyncio
from contextlib import suppress

import discord

from bot.pages.actions import TableLink
from bot.pages.help import no_table, table_button
from bot.pages.page import Button, notice
from bot.pages.request import Declined
from bot.play.accounts.players import Caller
from bot.play.accounts.sign_ins import BROWSER_DAYS, LINK_MINUTES
from bot.play.services import Services
from bot.ui.core.actions import OpenActivity
from bot.ui.core.controls import ROW, ROWS, Control, Link, Rows
from bot.ui.core.message import Message
from bot.ui.core.posting import UNREACHABLE
from bot.ui.request import ChatRequest
from bot.ui.servers.roll import find_member
from bot.words.saying import as_code, say, say_count

DISCORD_SECONDS = 10  # the tab's later moves wait for it


async def link(request: ChatRequest, action: TableLink) -> Message:
    host = request.services.host
    if host.table_url is None:
        raise Declined(no_table())
    secret = await request.services.sign_ins.new_link(request.who, action.coop)
    # After the #, the secret is in no request, and so in no log and no preview.
    address = f"{host.table_url}/#{secret}"
    buttons: list[Control] = [Link(say("Open the table"), address)]
    if host.activity:
        buttons.append(Button(say("Open inside Discord"), OpenActivity(action.coop)))
    told = [
        say("**The table** shows this same game in your browser, where you can drag the cards."),
        say_count(
            "The link works only once and expires in {n} minute. Don't share it.",
            "The link works only once and expires in {n} minutes. Don't share it.",
            LINK_MINUTES,
        ),
        say_count(
            "It signs that browser in as you for {n} day.",
            "It signs that browser in as you for {n} days.",
            BROWSER_DAYS,
        ),
    ]
    to_copy = say("To sign in on your home screen, copy this: {link}", link=as_code(address))
    return Message(notice(f"{' '.join(told)}\n{to_copy}"), [buttons])


async def activity(request: ChatRequest, action: OpenActivity) -> Message:
    request.services.sign_ins.expect_activity(request.who.id, action.coop)
    text = say("I couldn't open the table inside Discord. `/solitaire table` gives you a link.")
    return Message(notice(text), launches=request.services.host.activity)


def with_table_button(rows: Rows) -> Rows:
    """Add Table under a result, in its last row if there is room, which keeps it on a phone."""
    *above, last = rows
    if len(last) < ROW and all(isinstance(item, Button) for item in last):
        return [*above, [*last, table_button(False)]]
    return [*rows, [table_button(False)]] if len(rows) < ROWS else rows


async def member_roles(client: discord.Client, services: Services, who: Caller) -> list[int]:
    """Ask Discord for a player's roles in their link's server. Raises Declined if they left."""
    if guild := client.get_guild(who.server_id or 0):
        with suppress(*UNREACHABLE):
            async with asyncio.timeout(DISCORD_SECONDS):
                member = await find_member(guild, who.id)
            if member:
                return [role.id for role in member.roles]
            await services.members.note_left(guild.id, who.id)
            raise Declined(
                say(
                    "You are no longer in the server where you got your link, so you can't take "
                    "part in its games."
                )
            )
    raise Declined(
        say("I couldn't check with Discord that you are in the server. Try again in a moment.")
    )
