"""After a game: its review, its replay, and sharing a daily's result."""

import asyncio

from bot.pictures.board import Order, paint
from bot.play.allowances import Cost
from bot.play.refusals import NoGame, Refusal
from bot.store.games import SavedGame
from bot.store.ranking.periods import ONE_DAY
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, Attachment, Button, Screen
from bot.ui.core.words import count, plain
from bot.ui.games import status
from bot.ui.games.board import theme_of, with_painting
from bot.ui.games.buttons import deal_again
from engine.choices import move_label
from engine.position import Position
from engine.solver import Verdict
from engine.solver.review import Review
from render.animation import EXTENSION


async def review(request: Request, game_id: int) -> Screen:
    services, who = request.services, request.who
    saved = await services.adviser.ended_game(who.id, game_id)
    if saved.player_id not in (who.id, None):
        raise NoGame("That is someone else's game, but you can have your own.")
    if saved.game.position.won:
        replay_it = Button("Replay", action(Route.REPLAY, saved.id))
        return Screen(f"{_heading(saved)}\nThat game was won: no move lost it.", [[replay_it]])
    found = await services.adviser.review(who.id, saved)
    screen, position = await asyncio.to_thread(_review, saved, found)
    if position is not None:
        theme = theme_of(await services.players.settings_of(who))
        with_painting(
            screen, await services.painter.run(paint, Order(position, theme, arrow=found.better))
        )
    screen.private = await services.games.is_secret(saved)
    return screen


def _heading(saved: SavedGame) -> str:
    return f"**Review** · {status.title(saved)} · {status.result(saved)}"


def _review(saved: SavedGame, found: Review) -> tuple[Screen, Position | None]:
    """The words, and the position to show beside them."""
    if found.last_win is None:
        if found.deal is Verdict.LOSS:
            told = "This deal could never be won, however it was played."
        else:
            told = "I couldn't tell in time whether this deal could be won."
            if found.first_loss is not None:
                told += f" It was lost by move {found.first_loss} at the latest."
        again = Button("New game", deal_again(saved), BLUE)
        return Screen(f"{_heading(saved)}\n{told}", [[again]]), None
    position, moves = saved.game.up_to(found.last_win).position, saved.game.all_moves()
    number = found.last_win + 1
    if found.last_win == len(moves):
        told = "It could still be won when it ended"
    elif found.first_loss == number:
        told = f"Winnable until move {number}, {move_label(position, moves[found.last_win])}"
    elif found.first_loss is None:
        told = f"Winnable at least until move {number}; after that I couldn't tell in time"
    else:
        told = f"It was lost somewhere in moves {number} to {found.first_loss}"
    if found.better is not None:
        told += f"; this would have won: **{move_label(position, found.better)}**"
    onward = Button("Play on from here", action(Route.PLAY_ON, saved.id, found.last_win), BLUE)
    screen = Screen(f"{_heading(saved)}\n{told}.\n-# Playing on is unranked.", [[onward]])
    return screen, position


async def replay(request: Request, game_id: int) -> Screen:
    services, who = request.services, request.who
    saved = await services.adviser.ended_game(who.id, game_id)
    theme = (await services.players.settings_of(who)).theme
    animation = await services.adviser.replay(who.id, saved, theme)
    table = await services.tables.lay(saved)
    player = "Co-op" if saved.is_coop else plain(table.owner.name)
    alt = f"An animation of the game, move by move. {status.result(saved)}."
    return Screen(
        f"**Replay** · **{player}** · {status.title(saved)} · {status.result(saved)}",
        [] if table.secret else [[Button("Try this deal", action(Route.TRY, saved.id))]],
        Attachment(animation, f"replay.{EXTENSION.lstrip('.')}", alt),
        private=table.secret,
    )


async def share(request: Request, game_id: int) -> Screen:
    """A daily's result for the channel: figures only, and not one card."""
    services, who = request.services, request.who
    saved = await services.games.get(game_id)
    if saved.player_id != who.id or not (saved.outcome and saved.ranked and saved.day):
        raise Refusal("Only your own finished daily can be shared.")
    services.allowances.take(who.id, Cost.SHARE)
    await services.players.enter(who)
    # The streak is today's, so it would mislead beside an old result.
    recent = saved.day >= services.today - ONE_DAY
    streak = (await services.tables.lay(saved)).streak if recent else 0
    filled = saved.game.position.home // 4
    lines = [
        f"**{plain(who.nick)}** · {status.title(saved)}",
        "🟩" * filled + "⬛" * (13 - filled),
        status.result(saved) + (f" · 🔥 {count(streak, 'day')} in a row" if streak else ""),
    ]
    buttons = [
        Button("Play", action(Route.TODAY, saved.game.rules.draw), BLUE),
        Button("Try this deal", action(Route.TRY, saved.id)),
    ]
    return Screen("\n".join(lines), [buttons], private=False)
