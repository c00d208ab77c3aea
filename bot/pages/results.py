"""A finished game's result, and the challenge that passes its deal on."""

from bot.facts.games import Kind
from bot.facts.ranking import Excluded
from bot.pages import actions as do
from bot.pages import lesson
from bot.pages.menus import deal_again, leaderboard_button, standings_buttons
from bot.pages.page import BLUE, GREEN, Button, Page, Row
from bot.pages.progress import progress_button
from bot.pages.puzzles import puzzles_button
from bot.pages.request import Request
from bot.play.games.boards import Board, Ending
from bot.words import boards, dailies, ranking, together
from bot.words.games import rules_name, waiting_title
from bot.words.progress import earned_lines
from bot.words.saying import as_code, say
from engine.rules import Rules, Scoring


def result_page(board: Board, ending: Ending, at_table: bool = False) -> Page:
    """Say what happened first, then the figures and how they compare, then what to do next."""
    game = board.game
    if game.kind is Kind.LESSON:
        return lesson.last_page(board)
    lines = [boards.heading(board), dailies.standing_text(game, ending.daily)]
    if ending.excluded and (board.private or at_table):
        lines.append(ranking.excluded_text(ending.excluded))
    lines += boards.comparison(board, ending)
    lines += earned_lines(ending.earned)
    if game.kind is Kind.RACE and game.contest:
        lines.append(say("Tap **Standings** for your place in the race."))
    if board.waiting:
        lines.append(
            say(
                "You have another game waiting: {game}. Tap **Resume** to continue it.",
                game=waiting_title(board.waiting[0]),
            )
        )
    rows = [*map(Row, together.contributions(board.team.coop))] if board.team else []
    buttons = _buttons(board, ending)
    if at_table and board.team:  # a new co-op game can only be opened in chat
        buttons.insert(0, Button(say("My own game"), do.Play(), BLUE))
    return Page(boards.how_it_ended(board), lines, [buttons], rows=rows)


def _buttons(board: Board, ending: Ending) -> list[Button]:
    game, event, draw, buttons = board.game, board.game.event, board.game.rules.draw, []
    if game.kind is Kind.DAILY and game.contest:
        buttons += [Button(say("Share"), do.Share(game.id), GREEN), leaderboard_button(game)]
    may_go_on = ending.sealed and ending.excluded is not Excluded.BARRED
    if event is not None and may_go_on and event.number < event.deals:
        buttons.append(Button(say("Next deal"), do.PlayEvent(event.id), GREEN))
    buttons += standings_buttons(game, GREEN)
    buttons += [Button(say("Resume"), do.Resume(other.id), GREEN) for other in board.waiting[:1]]
    if board.team is not None:
        again = do.OpenCoop(draw, game.difficulty, board.team.coop.turns)
        buttons.append(Button(say("New co-op game"), again, BLUE))
    else:
        buttons.append(Button(say("New game"), deal_again(game), BLUE))
    if game.kind is Kind.DAILY:
        buttons.append(progress_button())
    if game.moves and not ending.sealed:
        buttons.append(Button(say("Review"), do.Review(game.id)))
        buttons.append(Button(say("Replay"), do.Replay(game.id)))
    if not ending.secret:
        buttons.append(Button(say("Try this deal"), do.TryDeal(game.id)))
        buttons.append(Button(say("Challenge a friend"), do.Challenge(game.id)))
    elif game.kind is Kind.DAILY and game.day is not None:
        buttons.append(Button(say("Practise"), do.Daily(draw, game.day, again=True)))
    if ending.secret and game.kind in (Kind.DAILY, Kind.PUZZLE):
        buttons.append(puzzles_button())
    return buttons


async def show(request: Request, action: do.ShowResult) -> Page | Board:
    board = await request.services.in_play.look(request.who, action.game_id)
    return result_page(board, board.ending, request.who.at_table) if board.ending else board


async def challenge(request: Request, action: do.Challenge) -> Page:
    """Give a command that deals the same cards under the same rules."""
    deal, rules = await request.services.starts.deal_of(action.game_id)
    command = f"/solitaire new deal:{deal} draw:{rules.draw}"
    if rules.scoring is not Scoring.STANDARD:
        command += f" scoring:{rules.scoring}"
    if rules != Rules.of(rules.draw, None, rules.scoring):
        command += f" passes:{rules.passes or 0}"
    how = say(
        "Send a friend this command. It deals them the same cards, with the same rules ({rules}):",
        rules=rules_name(rules),
    )
    return Page(say("**Challenge a friend**"), [how, as_code(command)])
