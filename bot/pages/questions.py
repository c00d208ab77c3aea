"""The questions that come before a player loses a game or a ranked result."""

from dataclasses import replace

from bot.pages import actions as do
from bot.pages.menus import tap_on
from bot.pages.page import BLUE, GREEN, RED, Button, Page, notice
from bot.pages.request import Request
from bot.play.games.boards import Board
from bot.play.games.refusals import NeedsConsent
from bot.play.games.verbs import Tap, Verb
from bot.words import boards
from bot.words.games import title
from bot.words.saying import say


class ReplaceQuestion(Page):
    """The page that asks whether a new game may end an open one."""


def before_tap(board: Board, asked: Tap) -> Page:
    """Ask before resigning, or before the help that would stop a contest's count."""
    label = say("Resign") if asked.verb is Verb.RESIGN else say("Yes, go on")
    yes = Button(label, replace(tap_on(board.game, asked.verb, asked.detail), consent=1), RED)
    no = Button(say("No, keep playing"), tap_on(board.game, Verb.SHOW), BLUE)
    return Page(title(board.game), [boards.latest(board)], [[yes], [no]])


def before_replacing(wanted: do.Action, needed: NeedsConsent) -> Page:
    """Ask before a new game ends an open one. No comes last, where a second tap would land."""
    joins = isinstance(wanted, do.InRace) and wanted.what is do.Lobby.JOIN
    later = joins or isinstance(wanted, do.OpenRace)
    asked = say("**Replace it when the race starts?**") if later else say("**Replace it?**")
    yes = Button(say("Replace it"), replace(wanted, consent=needed.game.id), RED)
    no = Button(say("Keep it"), do.KeepGame(needed.game.id), BLUE)
    which, cost = boards.unfinished_game(needed)
    return ReplaceQuestion(say("**Unfinished game**"), [which, f"{asked} {cost}"], [[yes], [no]])


async def keep(request: Request, action: do.KeepGame) -> Page:
    """Confirm that a game was kept, unless it has ended since the question was asked."""
    if not action.game_id:  # an old message's button, which doesn't name its game
        return notice(say("Nothing has changed. `/solitaire play` shows your game."), in_place=True)
    for game in await request.services.in_play.open_games(request.who.id):
        if game.id == action.game_id:
            resume = Button(say("Resume"), do.Resume(game.id), GREEN)
            return notice(
                say("You kept your game: {game}.", game=title(game)), resume, in_place=True
            )
    text = say("That game has already ended. Use `/solitaire play` to carry on playing.")
    return notice(text, in_place=True)
