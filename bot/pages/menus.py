"""What can be done with an open game besides moving cards: its menu, and its ways out."""

from bot.facts.games import Kind
from bot.facts.ranking import Leaderboard, Period
from bot.pages import actions as do
from bot.pages.page import BLUE, GREEN, GREY, RED, Button, Page
from bot.pages.progress import progress_button
from bot.pages.puzzles import puzzles_button
from bot.pages.request import Request
from bot.play.games.boards import Board
from bot.play.games.news import Notice
from bot.play.games.summary import Summary
from bot.play.games.verbs import Verb
from bot.words.games import title
from bot.words.saying import say
from engine.rules import Difficulty, Scoring


def tap_on(game: Summary, verb: Verb, detail: object = "") -> do.TapBoard:
    return do.TapBoard(game.id, game.version, verb, str(detail))


def deal_again(game: Summary) -> do.NewGame:
    """Ask for a new free game with the same rules, and any difficulty that its player chose."""
    chosen = game.kind in (Kind.FREE, Kind.COOP) and not game.easy_unasked
    difficulty = game.difficulty if chosen else None
    return do.NewGame(game.rules.draw, game.rules.passes, game.rules.scoring, difficulty)


def leaderboard_button(game: Summary) -> Button:
    """Open the daily leaderboard for this game's draw, and for its day if it is a ranked daily."""
    day = game.day if game.contest else None
    board = do.ShowLeaderboard(Leaderboard.DAY, Period.WEEK, game.rules.draw, day)
    return Button(say("Leaderboard"), board)


def standings_buttons(game: Summary, style: int = GREY) -> list[Button]:
    """Make Standings for a game that counts in an event or a race, and nothing for another."""
    if game.event is not None:
        return [Button(say("Standings"), do.ShowEvent(game.event.id))]
    if game.contest and game.race_id is not None:
        return [Button(say("Standings"), do.InRace(game.race_id, do.Lobby.STANDINGS), style)]
    return []


def learn_button(style: int = GREY) -> Button:
    return Button(say("Learn to play"), do.Learn(), style)


def welcome_button(board: Board) -> Button | None:
    """Offer the lesson on a first board, or an easy deal to a player who is welcomed back."""
    game = board.game
    if Notice.FIRST_BOARD in board.answer.news:
        return learn_button(GREEN)
    if Notice.WELCOME_BACK not in board.answer.news:
        return None
    # A deal that was never touched is no loss, so it is replaced with no question.
    untouched = game.id if game.kind is Kind.FREE and not game.version else 0
    easy = do.NewGame(game.rules.draw, None, Scoring.STANDARD, Difficulty.EASY, consent=untouched)
    return Button(say("Easy deal"), easy, BLUE)


def game_buttons(board: Board, menu: bool, way_out: bool) -> list[Button]:
    """List an open game's buttons: those of More if `menu`, and the ways out if `way_out`."""
    game, choices, buttons = board.game, board.choices, []
    if choices is None:
        return []

    def offer(label: str, verb: Verb, style: int = GREY, enabled: bool = True) -> None:
        if verb not in choices.ruled_out:
            buttons.append(Button(label, tap_on(game, verb), style, enabled))

    if menu:
        offer(say("Redo"), Verb.REDO, enabled=choices.can_redo)
    if way_out:
        offer(say("Rewind"), Verb.REWIND, BLUE, choices.can_restart)
    if menu or way_out:
        offer(say("Restart"), Verb.RESTART, enabled=choices.can_restart)
        if menu:
            offer(say("Coach"), Verb.COACH)
            offer(say("Can I still win?"), Verb.CHECK)
        # A new deal would leave a race's game open, and the other racers waiting for it.
        if standings := standings_buttons(game):
            buttons += standings if menu else []
        elif board.team is None:
            label = say("Deal again") if way_out else say("New game")
            buttons.append(Button(label, deal_again(game)))
        buttons += [Button(say("Help"), do.Help())] if menu else []
        offer(say("Resign"), Verb.RESIGN, RED)
    buttons += filter(None, [welcome_button(board)])
    if board.team is not None and board.team.coop.turns:
        offer(say("Join"), Verb.JOIN)
        offer(say("Leave"), Verb.LEAVE)
    return buttons


async def ways_out(request: Request, action: do.WaysOut) -> Page:
    board = await request.services.in_play.look(request.who, action.game_id)
    buttons = game_buttons(board, menu=False, way_out=True)
    rewinds = any(one.enabled and one.action == tap_on(board.game, Verb.REWIND) for one in buttons)
    lines = [say("Rewind goes back to the last position that I know can be won.")] * rewinds
    return Page(say("What now?"), lines, [buttons])


async def menu(request: Request, action: do.Menu) -> Page:
    """Show the table's menu: the game's own buttons, and the pages that chat has commands for."""
    board = await request.services.in_play.look(request.who, action.game_id)
    pages = [
        Button(say("New game"), do.NewGameForm(), BLUE),
        Button(say("Daily"), do.DailyForm()),
        puzzles_button(),
        *await _other_games(request, board),
        leaderboard_button(board.game),
        Button(say("Events"), do.FindEvent()),
        Button(say("Stats"), do.ShowStats()),
        progress_button(),
        Button(say("Settings"), do.ShowSettings()),
        learn_button(),
    ]
    # The form above takes the place of New game, and the toolbar has Redo and Coach.
    game = board.game
    elsewhere = deal_again(game), tap_on(game, Verb.REDO), tap_on(game, Verb.COACH)
    own = game_buttons(board, menu=True, way_out=False) or [Button(say("Help"), do.Help())]
    return Page(title(game), [], [pages, [one for one in own if one.action not in elsewhere]])


async def _other_games(request: Request, board: Board) -> list[Button]:
    services, who = request.services, request.who
    buttons = [
        Button(say("Resume: {game}", game=title(game)), do.Resume(game.id))
        for game in await services.boards.waiting(who.id)
        if game.id != board.game.id
    ]
    if board.team is not None:
        buttons.append(Button(say("My own game"), do.Play()))
    if await services.coops.open_in(who.channel_id) not in (None, board.game.id):
        buttons.append(Button(say("Co-op game"), do.ShowCoop()))
    if race_id := await services.races.lobby_in(who.channel_id):
        if (await services.races.show(race_id)).racer(who.id):
            buttons.append(Button(say("Race"), do.InRace(race_id, do.Lobby.STANDINGS)))
        else:
            buttons.append(Button(say("Join the race"), do.InRace(race_id, do.Lobby.JOIN), BLUE))
    return buttons
