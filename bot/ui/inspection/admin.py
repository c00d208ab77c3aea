"""`/solitaire-admin inspect` and `copies`.

They have no buttons: Discord decides who may send a command, and a button's id proves nothing.
"""

import discord

from bot.pictures.replay import REPLAY_NAME, replay_job
from bot.ui.core.request import Request
from bot.ui.core.screen import Attachment, Screen
from bot.words import inspection
from bot.words.figures import dotted, moment
from bot.words.games import result, title
from bot.words.markup import visible_name
from bot.words.saying import say, verbatim


async def inspect(request: Request, player: discord.User, which: str) -> Screen:
    services, who, server_id = request.services, request.who, request.need_server()
    draw = replay_job((await services.players.settings_of(who)).theme)
    found = await services.inspections.inspect(who, server_id, player.id, which, draw)
    whose = say("**{name}**", name=verbatim(visible_name(player.display_name, player.name)))
    lines = [
        dotted(f"`#{found.game.id}`", whose, title(found.game), result(found.game)),
        say("**Account made:** {when}", when=moment(player.created_at.timestamp())),
        *inspection.facts(found),
        "-# " + say("These are facts, not a verdict. Honest players can be quick, good or alike."),
    ]
    screen = Screen("\n".join(lines))
    if found.animation:
        alt = say("An animation of the game, move by move. {result}.", result=result(found.game))
        screen.attachment = Attachment(found.animation, REPLAY_NAME, alt)
    return screen


async def copies(request: Request, page: int) -> Screen:
    found = await request.services.copies.page(request.who, request.need_server(), page)
    caution = say(
        "Being listed is no proof, and changes nothing. Look with `/solitaire-admin inspect`, and "
        "ask the player, before you remove a result."
    )
    lines = [*inspection.list_heading(found), *(["-# " + caution] if found.entries else [])]
    return Screen("\n".join(lines), details="\n\n".join(map(inspection.entry_text, found.entries)))
