"""Why something did not happen. Each feature words its own reasons."""

from bot.play.accounts import refusals as of_accounts
from bot.play.allowances import UsedUp
from bot.play.dailies import refusals as of_dailies
from bot.play.events import refusals as of_events
from bot.play.games import refusals as of_games
from bot.play.inspection import refusals as of_inspection
from bot.play.puzzles.refusals import PuzzleRefusal
from bot.play.ranking import refusals as of_ranking
from bot.play.refusals import Refusal
from bot.play.servers import refusals as of_servers
from bot.play.together import refusals as of_together
from bot.words import (
    accounts,
    allowances,
    dailies,
    events,
    games,
    inspection,
    puzzles,
    ranking,
    servers,
    together,
)


def refusal_text(refusal: Refusal) -> str:
    reason = refusal.reason
    if isinstance(reason, of_games.Reason):
        return games.refusal(reason)
    if isinstance(reason, of_dailies.Reason):
        return dailies.refusal(reason)
    if isinstance(reason, of_together.Reason):
        return together.refusal(reason)
    if isinstance(reason, of_events.Reason):
        return events.refusal(reason)
    if isinstance(reason, PuzzleRefusal):
        return puzzles.refusal(reason)
    if isinstance(reason, UsedUp):
        return allowances.refusal(reason)
    if isinstance(reason, of_accounts.Reason):
        return accounts.refusal(reason)
    if isinstance(reason, of_ranking.Reason):
        return ranking.refusal(reason)
    if isinstance(reason, of_servers.Reason):
        return servers.refusal(reason)
    if isinstance(reason, of_inspection.Reason):
        return inspection.refusal(reason)
    raise TypeError(f"There are no words for {reason!r}.")
