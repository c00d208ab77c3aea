"""Puzzles: the question, its answer, and a day's finished set. Only Share is public."""

from bot.pages import actions as do
from bot.pages.page import BLUE, GREEN, Audience, Button, Page, Row
from bot.pages.request import Request
from bot.pictures.board import board_picture
from bot.play.games.boards import Board
from bot.play.puzzles.puzzles import Answered, Finished, Question
from bot.words import puzzles as words
from bot.words.markup import CHAT
from bot.words.piles import board_text
from bot.words.saying import say, speaking
from engine.moves import Move
from engine.view import View


def puzzles_button() -> Button:
    return Button(say("Puzzles"), do.Puzzles())


async def todays(request: Request, _: do.Puzzles) -> Page:
    found = await request.services.puzzles.todays(request.who)
    return _set_page(found) if isinstance(found, Finished) else await _ask(request, found)


async def next_one(request: Request, action: do.NextPuzzle) -> Page:
    page = await _ask(request, await request.services.puzzles.next(request.who, action.after_own))
    page.in_place = True
    return page


async def answer(request: Request, action: do.AnswerPuzzle) -> Page:
    puzzles = request.services.puzzles
    return await _explain(request, await puzzles.answer(request.who, action.puzzle, action.choice))


async def look_back(request: Request, action: do.ShowPuzzleAnswer) -> Page:
    answered = await request.services.puzzles.look_back(request.who, action.puzzle)
    page = await _explain(request, answered)
    page.in_place = False  # the set's page stays, with the buttons for its other answers
    return page


async def play_on(request: Request, action: do.PlayPuzzle) -> Board:
    return await request.services.puzzles.play_on(request.who, action.puzzle)


async def share(request: Request, action: do.SharePuzzles) -> Page:
    await request.need_public_channel()
    finished = await request.services.puzzles.share(request.who, action.set_id)
    name = await request.services.players.name_of(request.who)
    with speaking(markup=CHAT):  # it is posted in Discord, whichever screen asked
        heading, *lines = words.share_lines(name, finished)
    page = Page(heading, lines, [[puzzles_button()]], audience=Audience.CHANNEL)
    return await request.publish(action, page)


async def _ask(request: Request, question: Question) -> Page:
    # Two to a row, as a stock move has a long label.
    buttons = [
        Button(words.choice_label(offer), do.AnswerPuzzle(question.id, number))
        for number, offer in enumerate(question.choices)
    ]
    lines = [say("This position is from one of your own games.")] * question.own
    lines.append(say("**Which move wins most often?**"))
    page = Page(words.heading(question, request.services.today), lines, [buttons[:2], buttons[2:]])
    await _illustrate(request, page, question.view)
    return page


async def _explain(request: Request, answered: Answered) -> Page:
    question, finished = answered.question, answered.finished
    lines = [*words.verdict(answered), words.votes_text(answered, request.who.server_id)]
    buttons = [Button(say("Next puzzle"), do.NextPuzzle(question.own), BLUE)]
    if finished is not None:
        lines += words.set_lines(finished)
        buttons = _set_buttons(finished)
    buttons.append(Button(say("Play on from here"), do.PlayPuzzle(question.id)))
    page = Page(words.heading(question, request.services.today), lines, [buttons], in_place=True)
    await _illustrate(request, page, question.view, question.choices[answered.answer].move)
    return page


def _set_page(finished: Finished) -> Page:
    answers = [
        Button(say("Answer {n}", n=number), do.ShowPuzzleAnswer(puzzle_id))
        for number, puzzle_id in enumerate(finished.correct, 1)
    ]
    lines = [*words.set_lines(finished), words.next_set_text(finished)]
    return Page(words.set_title(finished.day), lines, [_set_buttons(finished), answers])


def _set_buttons(finished: Finished) -> list[Button]:
    return [
        Button(say("Share"), do.SharePuzzles(finished.id), GREEN),
        Button(say("More puzzles"), do.NextPuzzle(), BLUE),
    ]


async def _illustrate(request: Request, page: Page, view: View, arrow: Move | None = None) -> None:
    """Add the cards. The tray is always there, since the best move can depend on the stock."""
    viewer = await request.services.players.settings_of(request.who)
    if viewer.text_only:
        page.rows = [*map(Row, board_text(view, tray=True).splitlines())]
    else:
        services = request.services
        page.picture = await board_picture(services, view, viewer.theme, arrow=arrow, tray=True)
        page.without_file = page.picture.alt
