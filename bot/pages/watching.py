"""Watching another player's daily. Both pages are always private."""

from dataclasses import replace

from bot.pages import actions as do
from bot.pages.page import Button, Page, Row, paging
from bot.pages.request import Request
from bot.pictures.replay import replay_job, replay_picture
from bot.words.figures import dotted, ordinal
from bot.words.games import result, title
from bot.words.markup import PLAIN
from bot.words.ranking import heading
from bot.words.saying import as_code, say, verbatim

_MOST_MOVES = 500  # written out, so that they fit a message
_NAMES_IN_A_ROW = 3


async def choose(request: Request, action: do.ChooseWatched) -> Page:
    request.need_server()
    day, draw = action.day, action.draw
    shown = await request.services.watching.players(request.who, day, draw, action.page)
    names = [
        Button(f"{ordinal(place)} {PLAIN.verbatim(name)}", do.Watch(draw, day, line.player_id))
        for place, name, line in shown.entries
    ]
    turn = paging(
        shown.number, shown.number < shown.pages, lambda n: replace(action, page=n, turned=True)
    )
    return Page(
        say("**{name}**", name=heading(shown.query)),
        [say("Whose game would you like to watch?")],
        [*(names[at : at + _NAMES_IN_A_ROW] for at in range(0, len(names), _NAMES_IN_A_ROW)), turn],
        in_place=action.turned,
    )


async def watch(request: Request, action: do.Watch) -> Page:
    request.need_server()
    services, who = request.services, request.who
    viewer = await services.players.settings_of(who)
    animator = None if viewer.text_only else replay_job(viewer.theme)
    name, game, moves, animation = await services.watching.game(
        who, action.day, action.draw, action.player_id, animator
    )
    page = Page(
        dotted(say("**Replay**"), say("**{name}**", name=verbatim(name))),
        [dotted(title(game), result(game))],
        [[Button(say("Watch a game"), do.ChooseWatched(action.draw, action.day))]],
    )
    if animation is None:
        cut = ["…"] if len(moves) > _MOST_MOVES else []
        page.rows = [Row(as_code(", ".join([*moves[:_MOST_MOVES], *cut])))]
    else:
        page.picture = replay_picture(animation, game)
    return page
