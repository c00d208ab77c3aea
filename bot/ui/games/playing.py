"""Starting and playing games."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

from bot.play.dailies.days import closes_at, read_day
from bot.play.games.starts import short_deal
from bot.play.games.verbs import Tap, Verb
from bot.play.refusals import Refusal, TappedLate
from bot.store.games import SavedGame
from bot.ui.core.errors import Declined
from bot.ui.core.ids import Action, Lobby, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import Screen
from bot.ui.core.words import plain, relative
from bot.ui.games import status
from bot.ui.games.board import board_screen
from engine.rules import Difficulty, Rules, Scoring


async def show(request: Request, saved: SavedGame, note: str = "") -> Screen:
    return await board_screen(
        request.services.painter, await request.services.tables.lay(saved, note)
    )


async def tap(request: Request, game_id: int, version: int, verb: Verb, detail: str) -> Screen:
    services = request.services
    try:
        table = await services.taps.tap(request.who, Tap(game_id, version, verb, detail))
    except TappedLate as outrun:
        table = await services.tables.lay(outrun.saved)
        assert table.coop is not None
        name = table.coop.names.get(table.coop.last_mover or 0)
        screen = await board_screen(services.painter, table, in_place=True)
        last = f" The last move is **{plain(name)}**'s." if name else ""
        screen.then = Screen(f"Another tap got there first, so yours made no move.{last}")
        return screen
    screen = await board_screen(services.painter, table, in_place=True)
    coop = table.coop
    if coop and coop.turns and coop.message_id is None and not table.saved.outcome:
        await keep_live(request, screen, partial(services.coops.shown_in, game_id))
    return screen


async def keep_live(
    request: Request, screen: Screen, shown_in: Callable[[int], Awaitable[None]]
) -> None:
    """For a public message that the bot could no longer edit: resume, or say what is lacking."""
    try:
        await request.need_to_post()
    except Declined as lack:
        screen.text += f"\n{lack} Play goes on, and a tap here shows how it stands."
    else:
        screen.on_sent = shown_in


async def command(request: Request, verb: Verb, detail: str = "") -> Screen:
    return await board_screen(
        request.services.painter, await request.services.taps.command(request.who, verb, detail)
    )


async def play(request: Request) -> Screen | Action:
    services, who = request.services, request.who
    if race_id := await services.races.awaiting(who.id):
        return action(Route.LOBBY, race_id, Lobby.BOARD)
    saved = await services.games.current(who.id)
    if saved is None:
        draw = (await services.players.settings_of(who)).draw
        return action(Route.NEW, draw, None, Scoring.STANDARD, None, "")
    await services.players.enter(who)
    return await show(request, saved)


async def new_command(
    request: Request,
    draw: int | None,
    scoring: str | None,
    passes: int | None,
    difficulty: str | None,
    deal: str | None,
) -> Action:
    draw = draw or (await request.services.players.settings_of(request.who)).draw
    rules = Rules.of(draw, passes, scoring or Scoring.STANDARD)
    if deal is not None and difficulty is not None:
        raise Refusal("A chosen deal is as hard as it is: give `deal` or `difficulty`, not both.")
    grade = Difficulty(difficulty) if difficulty else None
    chosen = "" if deal is None else short_deal(deal)
    return action(Route.NEW, rules.draw, rules.passes, rules.scoring, grade, chosen)


async def new(
    request: Request,
    draw: int,
    passes: int | None,
    scoring: Scoring,
    difficulty: Difficulty | None,
    deal: str,
) -> Screen:
    starts, rules = request.services.starts, Rules.of(draw, passes, scoring)
    if deal:
        saved = await starts.chosen(request.who, rules, short_deal(deal))
    else:
        saved = await starts.fresh(request.who, rules, difficulty)
    return await show(request, saved, dealt_note(saved))


def dealt_note(saved: SavedGame) -> str:
    if saved.difficulty is None:
        return "Your chosen deal." if saved.deal_number is None else f"Deal {saved.deal_number}."
    if saved.difficulty is Difficulty.RANDOM:
        return "A plain shuffle: it may or may not be winnable."
    grade = "new" if saved.difficulty is Difficulty.WINNABLE else saved.difficulty
    return f"{'An' if grade is Difficulty.EASY else 'A'} {grade} deal, and it can be won."


async def keep(request: Request) -> Screen:
    return Screen("Kept. `/solitaire play` shows your game.", in_place=True)


async def try_deal(request: Request, game_id: int) -> Screen:
    saved = await request.services.starts.challenge(request.who, game_id)
    rival = await request.services.games.get(game_id)
    return await show(request, saved, f"The same deal. To beat: {status.result(rival)}.")


async def play_on(request: Request, game_id: int, moves: int) -> Screen:
    saved = await request.services.starts.play_on(request.who, game_id, moves)
    return await show(request, saved, f"Playing on from move {saved.game.moves}, unranked.")


async def daily_command(request: Request, draw: int, day: str | None) -> Action:
    today = request.services.today
    return action(Route.DAILY, draw, today if day is None else read_day(day, today), False)


async def todays_daily(request: Request, draw: int, _posted: date | None = None) -> Action:
    return action(Route.DAILY, draw, request.services.today, False)


async def daily(request: Request, draw: int, day: date, again: bool) -> Screen:
    saved = await request.services.dailies.open(request.who, draw, day, again)
    note = ""
    if not saved.version:
        note = f"{dealt_note(saved)} " + (
            f"This is your ranked attempt, and it ends {relative(closes_at(day))}."
            if saved.ranked
            else "This is practice: only a first attempt on the day itself is ranked."
        )
    return await show(request, saved, note)


async def coop(request: Request, draw: int, difficulty: Difficulty | None, turns: bool) -> Screen:
    await request.need_to_post()
    coops = request.services.coops
    saved, is_new = await coops.open(request.who, draw, difficulty, turns)
    # However many tap New co-op game, the channel gets one board.
    if not is_new and request.interaction.message is not None:
        return Screen("This channel already has a new co-op game. `/solitaire coop` shows it.")
    note = "This channel already has a co-op game, and here it is."
    if is_new:
        how = "Join, and take turns." if turns else "Anyone may move."
        note = f"**{plain(request.who.nick)}** dealt for the whole channel. {how}"
    screen = await show(request, saved, note)
    screen.on_sent = lambda message_id: coops.shown_in(saved.id, message_id)
    return screen
