"""The lesson: its actions, and what both screens show at a step and at its end."""

from bot.pages import actions as do
from bot.pages.menus import tap_on
from bot.pages.page import BLUE, GREEN, Button, Page
from bot.pages.request import Request
from bot.play.games.boards import Board
from bot.play.games.news import Played, WrongMove
from bot.play.games.verbs import Verb
from bot.play.lesson.steps import STEPS
from bot.words import lesson as words
from bot.words.figures import dotted
from bot.words.games import score_figures, title
from bot.words.moves import offer_label
from bot.words.news import news_text
from bot.words.saying import say
from engine.moves import Move


async def learn(request: Request, _: do.Learn) -> Board:
    return await request.services.lessons.open(request.who)


async def skip(request: Request, _: do.SkipLesson) -> Board:
    return await request.services.lessons.skip(request.who)


async def easy_game(request: Request, _: do.EasyGame) -> Board:
    return await request.services.lessons.easy_game(request.who)


def step_page(board: Board) -> Page:
    """Show an open lesson's step, with a button for each choice, and Skip in a group of its own."""
    game, step = board.game, STEPS[board.game.taps]
    choices = [
        Button(offer_label(offer), tap_on(game, Verb.MOVE, offer.move), BLUE)
        for offer in step.choices
    ] or [Button(say("Finish"), tap_on(game, Verb.FINISH), GREEN)]
    heading = dotted(title(game), words.progress(game.taps), *score_figures(game))
    lines = [remark(board), words.instruction(step)]
    return Page(heading, lines, [choices, [Button(say("Skip the lesson"), do.SkipLesson())]])


def remark(board: Board) -> str:
    """Tell any news besides a right move, which the next step's own words follow up."""
    return " ".join(news_text(one) for one in board.answer.news if not isinstance(one, Played))


def arrow(board: Board) -> Move | None:
    """Point to an open lesson's move. A step with several choices waits for a wrong one."""
    step = STEPS[board.game.taps]
    shown = was_wrong(board) or len(step.choices) == 1
    return step.wanted.move if step.wanted and shown else None


def was_wrong(board: Board) -> bool:
    return any(isinstance(one, WrongMove) for one in board.answer.news)


def last_page(board: Board) -> Page:
    """Close a lesson that is over, with an easy game and the player's own game to go on to."""
    buttons = [Button(say("Play an easy game"), do.EasyGame(), GREEN)]
    lines = [say("In a real game, **Hint** shows you a good move, and **Undo** takes one back.")]
    for other in board.waiting[:1]:
        resume = Button(say("Back to my game"), do.Resume(other.id), BLUE)
        if not other.is_easy:
            buttons.append(resume)
        elif other.version:  # their own game is the easy one, and they have begun it
            buttons = [resume]
    heading = say("🏆 **You won, and now you know the rules!**")
    return Page(heading if board.game.won else title(board.game), lines, [buttons])
