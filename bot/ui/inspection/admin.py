"""`/solitaire-admin inspect` and `copies`.

They have no buttons: Discord decides who may send a command, and a button's id proves nothing.
"""

import discord

from bot.pages.page import Page, Row
from bot.pictures.replay import replay_job, replay_picture
from bot.ui.request import ChatRequest
from bot.words import inspection
from bot.words.figures import dotted, moment
from bot.words.games import result, title
from bot.words.markup import visible_name
from bot.words.saying import say, verbatim


async def inspect(request: ChatRequest, player: discord.User, which: str) -> Page:
    services, who, server_id = request.services, request.who, request.need_server()
    draw = replay_job((await services.players.settings_of(who)).theme)
    found = await services.inspections.inspect(who, server_id, player.id, which, draw)
    whose = say("**{name}**", name=verbatim(visible_name(player.display_name, player.name)))
    lines = [
        dotted(f"`#{found.game.id}`", whose, title(found.game), result(found.game)),
        say("**Discord account created:** {when}", when=moment(player.created_at.timestamp())),
        *inspection.facts(found),
    ]
    note = say(
        "None of this proves cheating. Honest players can be fast or accurate, and they often "
        "make the same moves."
    )
    picture = replay_picture(found.animation, found.game) if found.animation else None
    return Page("", lines, picture=picture, notes=[note, inspection.unusual_choices()])


async def copies(request: ChatRequest, page: int) -> Page:
    found = await request.services.copies.page(request.who, request.need_server(), page)
    caution = say(
        "Being on this list doesn't prove that a player copied, and it doesn't affect their "
        "result. Before you remove a result, look at it with `/solitaire-admin inspect` and talk "
        "to the player."
    )
    rows = [Row(f"{inspection.entry_text(entry)}\n") for entry in found.entries]
    return Page("", inspection.list_heading(found), rows=rows, notes=[caution] if rows else [])
