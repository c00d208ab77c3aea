"""The command that opens a race, and the buttons on its message."""

from functools import partial

import discord

from bot.play.games.verbs import Tap, Verb
from bot.play.together.lineup import Lineup
from bot.play.together.races import StillRacing
from bot.ui.core.ids import Action, Lobby, Route, action
from bot.ui.core.messages import has_button
from bot.ui.core.request import Request
from bot.ui.core.screen import Screen
from bot.ui.games.playing import show
from bot.ui.servers.audience import need_public_channel
from bot.ui.together import live
from bot.ui.together.race_message import race_screen
from bot.words.saying import say
from engine.rules import Difficulty


async def command(
    request: Request, draw: int | None, difficulty: str | None, minutes: int, chat_only: bool
) -> Action:
    draw = await request.services.players.draw_of(request.who, draw)
    route = Route.CHAT_RACE if chat_only else Route.RACE
    return action(route, draw, Difficulty(difficulty or Difficulty.WINNABLE), minutes)


async def open_lobby(
    request: Request, draw: int, difficulty: Difficulty, minutes: int, chat_only: bool = False
) -> Screen:
    await need_public_channel(request)
    await request.need_to_post()
    races = request.services.races
    lineup, is_new = await races.open(request.who, draw, difficulty, minutes, chat_only)
    # However many tap Rematch, the channel gets one lobby.
    if not is_new and lineup.race.message_id is not None:
        screen = await race_screen(lineup, request.who.id)
        screen.text += "\n" + say("This channel already had a lobby, and you are in it.")
        return _counted_at_once(request, screen, lineup)
    async with request.for_everyone(lineup.race.server_id):
        screen = await race_screen(lineup)
    screen.on_sent = partial(races.shown_in, lineup.race.id)
    return screen


async def lobby(request: Request, race_id: int, what: Lobby) -> Screen:
    races, who = request.services.races, request.who
    if what in (Lobby.JOIN, Lobby.START) and await races.awaiting(who.id) == race_id:
        what = Lobby.BOARD  # tapped on a lobby that has started since
    match what:
        case Lobby.BOARD:
            return await show(request, await races.board(who, race_id))
        case Lobby.JOIN:
            lineup = await races.join(who, race_id)
            screen = await _answer(request, lineup)
            return _counted_at_once(request, screen, lineup) if screen.private else screen
        case Lobby.LEAVE:
            return await _leave(request, race_id)
        case Lobby.START:
            return await _answer(request, await races.start(who, race_id))
        case Lobby.STANDINGS:
            return await _answer(request, await races.show(race_id, who), asked_to_see=True)


async def _leave(request: Request, race_id: int) -> Screen:
    services, who = request.services, request.who
    try:
        return await _answer(request, await services.races.leave(who.id, race_id))
    except StillRacing:
        game = (await services.races.board(who, race_id)).game
        return await show(
            request, await services.taps.tap(who, Tap(game.id, game.version, Verb.RESIGN))
        )


async def _answer(request: Request, lineup: Lineup, asked_to_see: bool = False) -> Screen:
    """Any copy of a race's message follows its own taps. Standings never replace a board."""
    race, tapped = lineup.race, request.interaction.message
    on_board = asked_to_see and not (tapped and _is_race_message(tapped, race.id))
    is_live = tapped is not None and tapped.id == race.message_id and not race.is_over
    if tapped is None or tapped.flags.ephemeral or on_board or (asked_to_see and is_live):
        screen = await race_screen(lineup, request.who.id)
        screen.in_place = tapped is not None and tapped.flags.ephemeral and not on_board
        return screen
    async with request.for_everyone(race.server_id):
        screen = await race_screen(lineup)
        screen.in_place = True
        if race.message_id is None and not race.is_over:
            await request.keep_live(screen, partial(request.services.races.shown_in, race.id))
    return screen


def _is_race_message(message: discord.Message, race_id: int) -> bool:
    """Only a race's message has Standings and My board side by side."""
    return has_button(message, action(Route.LOBBY, race_id, Lobby.BOARD).id)


def _counted_at_once(request: Request, screen: Screen, lineup: Lineup) -> Screen:
    """Someone who joined in private shows in the public lobby without waiting for the timer."""

    async def update(_: int) -> None:
        await live.update_race(request.interaction.client, request.services, lineup.race.id)

    screen.on_sent = update
    return screen
