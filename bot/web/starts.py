"""The asks that put another game on the table."""

from bot.play.accounts.players import Caller
from bot.play.dailies.days import read_day
from bot.play.games.boards import Board
from bot.play.games.refusals import WhyNot
from bot.play.games.starts import short_deal
from bot.play.refusals import Refusal
from bot.play.services import Services
from bot.web.asks import Fields
from bot.words.typed import phrasebook
from engine.rules import Difficulty, Rules, Scoring


async def start(services: Services, who: Caller, ask: Fields, shown_id: int) -> Board | None:
    """None if the ask is not one of these. Raises NeedsConsent."""
    match ask.text("do"):
        case "new":
            passes = ask.number("passes") if ask.text("passes", "") else None
            rules = Rules.of(ask.number("draw"), passes, ask.choice("scoring", Scoring))
            grade = ask.choice("difficulty", Difficulty) if ask.text("difficulty", "") else None
            deal = ask.text("deal", "").strip()
            return await services.starts.new(
                who, rules, grade, deal and short_deal(deal, phrasebook())
            )
        case "daily":
            today, written = services.today, ask.text("day", "").strip()
            day = read_day(written, today, phrasebook()) if written else today
            return await services.dailies.open(who, ask.number("draw"), day, ask.flag("again"))
        case "own":
            return await services.in_play.show(who)
        case "resume":
            return await services.in_play.resume(who, ask.number("id"))
        case "race":
            if race_id := await services.races.awaiting(who.id):
                return await services.races.board(who, race_id)
            raise Refusal(WhyNot.GONE)
        case "event":
            return await services.entries.play(who, ask.number("id"))
        case "try":
            return await services.starts.challenge(who, shown_id)
        case "play on":
            return await services.starts.play_on(who, shown_id, ask.number("moves"))
    return None
