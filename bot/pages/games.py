"""Starting, resuming and playing a game."""

from bot.pages import actions as do
from bot.pages.page import BLUE, Button, Field, Page
from bot.pages.request import Declined, Request
from bot.play.games.boards import Board
from bot.play.games.starts import short_deal
from bot.play.games.verbs import Tap
from bot.words.games import DRAW_NAMES, GRADE_NAMES, PASS_NAMES, SCORING_NAMES
from bot.words.saying import said, say, say_as
from bot.words.typed import phrasebook
from engine.rules import Difficulty, Rules, Scoring


async def tap(request: Request, action: do.TapBoard) -> Board:
    tapped = Tap(action.game_id, action.version, action.verb, action.detail)
    return await request.services.taps.tap(request.who, tapped)


async def play(request: Request, _: do.Play) -> Board:
    return await request.services.in_play.show(request.who)


async def show_coop(request: Request, _: do.ShowCoop) -> Board:
    game_id = await request.services.coops.open_in(request.who.channel_id)
    if game_id is None:
        raise Declined(say("There is no co-op game in your channel now."))
    return await request.services.in_play.look(request.who, game_id)


async def resume(request: Request, action: do.Resume) -> Board:
    return await request.services.in_play.resume(request.who, action.game_id)


def draw_field(draw: int) -> Field:
    return Field("draw", say("Cards per draw"), draw, said(DRAW_NAMES))


async def form(request: Request, _: do.NewGameForm) -> Page:
    passes = {None: say_as("passes: those that the scoring sets", "Default")} | said(PASS_NAMES)
    grades = {None: say_as("difficulty", "Any")} | said(GRADE_NAMES)
    grades[Difficulty.RANDOM] = say("Random shuffle")
    fields = [
        draw_field(await request.services.players.draw_of(request.who, None)),
        Field("scoring", say("Scoring"), Scoring.STANDARD, said(SCORING_NAMES)),
        Field("passes", say("Passes"), None, passes),
        Field("difficulty", say("Difficulty"), None, grades),
        Field("deal", say("Deal number or code")),
    ]
    about = say(
        "A game counts for the leaderboards if it has Standard scoring, unlimited passes through "
        "the stock, and a newly shuffled deal that wasn't picked to be easy."
    )
    deal = Button(say_as("button: start a game", "Deal"), do.ChooseGame(), BLUE)
    return Page(say("New game"), [about], [[deal]], fields=fields)


async def choose(request: Request, action: do.ChooseGame) -> do.NewGame:
    draw = await request.services.players.draw_of(request.who, action.draw)
    rules = Rules.of(draw, action.passes, action.scoring or Scoring.STANDARD)
    deal = short_deal(action.deal, phrasebook()) if action.deal else ""
    return do.NewGame(rules.draw, rules.passes, rules.scoring, action.difficulty, deal)


async def new(request: Request, action: do.NewGame) -> Board:
    rules = Rules.of(action.draw, action.passes, action.scoring)
    return await request.services.starts.new(request.who, rules, action.difficulty, action.deal)


async def try_deal(request: Request, action: do.TryDeal) -> Board:
    return await request.services.starts.challenge(request.who, action.game_id)


async def play_on(request: Request, action: do.PlayOn) -> Board:
    return await request.services.starts.play_on(request.who, action.game_id, action.moves)
