"""The dialogs that a page asks for by name."""

from bot.play.accounts.players import Caller
from bot.play.games.boards import Board
from bot.play.services import Services
from bot.web import events, forms, menus, standings
from bot.web.asks import BadAsk, Fields
from bot.web.messages import Panel
from bot.words.saying import say
from bot.words.table import how_to_play


async def panel(services: Services, who: Caller, board: Board, ask: Fields) -> Panel | None:
    """None if it is about a game that has left the table since it was asked for."""
    match ask.text("name"):
        case "new":
            return forms.new_game(await services.players.settings_of(who))
        case "daily":
            return forms.daily(await services.players.settings_of(who))
        case "settings":
            return forms.settings(await services.players.settings_of(who))
        case "help":
            return Panel(say("How to play"), how_to_play())
        case "leaderboard":
            return await standings.leaderboard(services, who, ask)
        case "standings":
            race_id = board.game.race_id
            return standings.race(await services.races.show(race_id), who.id) if race_id else None
        case "event":
            return await events.panel(services, who, ask)
        case "ways out":
            return menus.ways_out(board)
        case "stock":
            return menus.stock_choice(board, ask.number("card", 52))
        case "result":
            return menus.result(board, board.ending) if board.ending else None
    raise BadAsk
