"""Looking back at the finished game that is on the table."""

from bot.play.accounts.players import Caller
from bot.play.games.boards import Board
from bot.play.services import Services
from bot.web.asks import Fields
from bot.web.messages import Button, Panel, Tone, Update
from bot.words.reviews import verdict
from bot.words.saying import say


async def review(services: Services, who: Caller, board: Board, ask: Fields) -> Update:
    found = await services.reviews.review(who, board.game.id)
    buttons = []
    if steps := found.findings.steps:
        onward = {"do": "play on", "moves": str(steps[found.findings.first_step].moves)}
        buttons.append(Button(say("Play on from there"), onward, Tone.PRIMARY))
    return Update(panel=Panel(say("Review"), [verdict(found)], buttons))
